/* `@path`: points become keys, timed by their distance along it. */
#include "scene/reader.h"

#include "effects/definition_rows.h"

#define PATH(field) offsetof(path_keys, field)
#define CURVE_PIECES 16U /* Straight pieces between two points of a smooth path. */

typedef struct path_keys {
    const skl_node *points;
    float speed;
    bool loops;
    bool is_closed;
    bool is_smooth;
    bool faces;
    float delay;
    float period;
    bool vanishes;
} path_keys;

typedef struct point_list {
    skirl_vec3 *items;
    uint32_t count;
    bool is_closed;
} point_list;

static const path_keys path_defaults = {.speed = 1};

static const skl_row path_rows[] = {
    {"points waypoints", SKL_NODE, PATH(points), "A list of positions, in place of `position`."},
    {"speed", SKL_NUMBER, PATH(speed), "Along it.", 0, SKL_MAX_SPEED, "m/s"},
    {"loop", SKL_BOOL, PATH(loops), "Start again at the end: a jump, unless it is closed."},
    {"closed", SKL_BOOL, PATH(is_closed), "Go on from the last point to the first."},
    {"smooth", SKL_BOOL, PATH(is_smooth), "A Catmull-Rom curve through the points."},
    {"face", SKL_BOOL, PATH(faces), "Turn -Z along the path, before `rotation`."},
    {"delay", SKL_NUMBER, PATH(delay), "Before it sets off; if negative, it already has.",
     SKL_DELAY},
    {"period", SKL_NUMBER, PATH(period), "From one start of a loop to the next, if that is longer.",
     SKL_SECONDS},
    {"vanish", SKL_BOOL, PATH(vanishes), "Show and emit only while on the way."},
    {0}};

const skl_row skl_path_module = {"@path", SKL_MODULE, .help = "Moves a block at a steady speed.",
                                 .rows = path_rows, .defaults = &path_defaults};

static bool is_same(skirl_vec3 a, skirl_vec3 b) {
    return skl_length(skl_sub(a, b)) == 0;
}

/* Repeated points are dropped, and a last one that is also the first closes the path. */
static point_list read_points(skl_reader *reader, const path_keys *keys) {
    static const skl_row point = {"points", SKL_VECTOR, 0, NULL, SKL_COORDINATE};
    point_list points = {.is_closed = keys->is_closed};
    if (!keys->points || keys->points->kind != SKL_NODE_LIST) {
        return points;
    }
    points.items =
        skl_store_take(reader->store, skl_count_children(keys->points), sizeof(skirl_vec3));
    for (const skl_node *node = keys->points->first; node && points.items; node = node->next) {
        skirl_vec3 position = {0};
        if (node->kind == SKL_NODE_TEXT) {
            skl_note(reader->document, keys->points->value_place, "wrong-type",
                     "each of `points` must be [x, y, z]; others are skipped");
        } else if (skl_read_value(reader->document, &point, node, &position) &&
                   (points.count == 0 || !is_same(position, points.items[points.count - 1]))) {
            points.items[points.count++] = position;
        }
    }
    if (points.count > 2 && is_same(points.items[0], points.items[points.count - 1])) {
        points.count--;
        points.is_closed = true;
    }
    return points;
}

/* Past the end of an open path, the points go straight on. */
static skirl_vec3 point_at(const point_list *points, int64_t index) {
    int64_t count = points->count;
    if (points->is_closed) {
        return points->items[(index + count) % count];
    }
    if (index < 0 || index >= count) {
        int64_t end = index < 0 ? 0 : count - 1;
        return skl_mix3(points->items[index < 0 ? 1 : count - 2], points->items[end], 2);
    }
    return points->items[index];
}

static skirl_vec3 curve_at(const point_list *points, int64_t index, float share) {
    skirl_vec3 from = point_at(points, index);
    if (share == 0) {
        return from;
    }
    skirl_vec3 to = point_at(points, index + 1);
    skirl_vec3 leaving = skl_scale(skl_sub(to, point_at(points, index - 1)), 0.5F);
    skirl_vec3 arriving = skl_scale(skl_sub(point_at(points, index + 2), from), 0.5F);
    float rest = 1 - share;
    skirl_vec3 point = skl_mix3(from, to, share * share * (3 - 2 * share));
    point = skl_add_scaled(point, leaving, share * rest * rest);
    return skl_add_scaled(point, arriving, -share * share * rest);
}

static void lay_positions(const point_list *points, uint32_t pieces, float speed,
                          skl_track *track) {
    double distance = 0;
    for (uint32_t i = 0; i < track->count; i++) {
        skl_key *key = &track->keys[i];
        key->value = curve_at(points, i / pieces, (float)(i % pieces) / (float)pieces);
        distance += i > 0 ? skl_length(skl_sub(key->value, key[-1].value)) : 0;
        key->time = distance / speed;
    }
}

/* On a curve it turns evenly; at a corner, at once. */
static void lay_headings(const skl_track *positions, bool is_smooth, bool is_closed,
                         skl_track *headings) {
    uint32_t last = positions->count - 1;
    for (uint32_t i = 0; i <= last; i++) {
        uint32_t ahead = i < last ? i + 1 : last;
        uint32_t behind = i > 0 && (is_smooth || i == last) ? i - 1 : i;
        if (is_smooth && is_closed && (i == 0 || i == last)) {
            ahead = 1;
            behind = last - 1;
        }
        skirl_vec3 along = skl_sub(positions->keys[ahead].value, positions->keys[behind].value);
        headings->keys[i] = (skl_key){positions->keys[i].time, skl_normalize(along, SKL_FORWARD),
                                      is_smooth ? SKL_EASE_LINEAR : SKL_EASE_STEP};
    }
}

static const skl_animation *build(skl_reader *reader, const path_keys *keys,
                                  const point_list *points) {
    uint32_t pieces = keys->is_smooth ? CURVE_PIECES : 1;
    uint32_t count = keys->speed > 0 ? (points->count - !points->is_closed) * pieces + 1 : 1;
    if (!skl_afford(reader, count, keys->points->place)) {
        return NULL;
    }
    bool faces = keys->faces && count > 1;
    skl_animation *path = skl_store_take(reader->store, 1, sizeof *path);
    skl_key *laid = skl_store_take(reader->store, faces ? count * 2 : count, sizeof *laid);
    if (!path || !laid) {
        return NULL;
    }
    skl_track *positions = &path->tracks[SKL_CHANNEL_POSITION];
    *positions = (skl_track){laid, count};
    lay_positions(points, pieces, count > 1 ? keys->speed : 1, positions);
    if (faces) {
        path->tracks[SKL_CHANNEL_HEADING] = (skl_track){laid + count, count};
        lay_headings(positions, keys->is_smooth, points->is_closed,
                     &path->tracks[SKL_CHANNEL_HEADING]);
    }
    path->delay = keys->delay;
    path->duration = laid[count - 1].time;
    path->period = keys->loops ? fmax(fmax(path->duration, keys->period), SKL_MIN_SECONDS) : 0;
    path->vanishes = keys->vanishes;
    return path;
}

const skl_animation *skl_read_path(skl_reader *reader, skl_block *block) {
    static const skl_trait trait = {"path", "path_"};
    const skl_node *node = skl_find_trait(block, trait.names);
    if (!node) {
        return NULL;
    }
    path_keys keys = path_defaults;
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_path_module, &keys}, {0}});
    point_list points = read_points(reader, &keys);
    if (points.count == 0) {
        skl_note(reader->document, node->place, "missing-key",
                 "`@path` needs a list of `points`; it is skipped");
        return NULL;
    }
    points.is_closed = points.is_closed && points.count > 1;
    return build(reader, &keys, &points);
}
