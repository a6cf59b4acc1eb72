/* Where a rope's two ends are, and what holds them. */
#include "scene/reader.h"

#include "base/alloc.h"

#define USUAL_LENGTH 5.0F /* Metres. */
#define LINK_RADIUS 0.25F /* Of a link's length. */
#define NEAR_SHARE 0.1F   /* Of its length: a rope that starts so near its holder starts there. */
#define STRETCHED 1.01F   /* Ends this much too far apart get a note, and this much slack. */
#define LOAD_DROP 0.1F    /* Of its span: a body so far below the other end hangs from it. */
#define TIE_PREFERENCE 0.99F
#define DOWN ((skirl_vec3){0, -1, 0})

typedef struct rope_end {
    bool is_pinned;
    bool is_written;  /* By `start` or `end`. */
    skirl_vec3 point; /* May be unsaid. */
    skl_holder holder;
} rope_end;

static rope_end read_end(skl_reader *reader, const skl_scene_body *body, const skl_node *node) {
    rope_end end = {.point = SKL_UNSAID_VECTOR};
    if (!node || (node->kind == SKL_NODE_TEXT &&
                  (!*node->text || skl_names_have("false none null", node->text)))) {
        return end;
    }
    if (node->kind != SKL_NODE_TEXT) {
        end.is_pinned = skl_read_point(reader, body->object->frame->parent, node, &end.point);
        return end;
    }
    end.is_pinned = true;
    if (!skl_names_have("true", node->text)) {
        end.holder = skl_find_holder(reader, body, node);
        end.point = end.holder.object ? end.holder.object->frame->world.position : end.point;
    }
    return end;
}

/* An attachment that is itself a point comes first. */
static void take_written(rope_end *end, const skl_frame *group, skirl_vec3 point) {
    end->is_written = skl_is_said(point) && (end->holder.object || !skl_is_said(end->point));
    end->point = end->is_written ? skl_frame_point(group, point) : end->point;
}

static void size_rope(skl_body_keys *keys) {
    const skl_rope_keys *line = &keys->line;
    skirl_rope_desc *desc = &keys->rope;
    float radius = skl_said_or(line->link_length * LINK_RADIUS, desc->radius);
    desc->radius = skl_said_or(line->radius, skl_said_or(line->thickness / 2, radius));
    desc->length = skl_said_or(line->link_length * (float)desc->segments, USUAL_LENGTH);
    desc->length = skl_said_or(line->length, desc->length);
}

static bool is_near(const rope_end *end, skirl_vec3 point, float length) {
    const skl_object *holder = end->holder.object;
    return holder && holder->has_shape && skl_gap_to_object(holder, point) <= NEAR_SHARE * length;
}

/* A rope that stands on its first holder is tied there, and to the same part of its second. */
static void take_position(const skl_frame *frame, float length, rope_end ends[2]) {
    skirl_vec3 position = frame->world.position;
    if (frame->has_position && !ends[0].is_written && is_near(&ends[0], position, length)) {
        skirl_vec3 across = skl_add(ends[1].point, skl_sub(position, ends[0].point));
        ends[1].point = !ends[1].is_written && skl_is_said(across) &&
                                is_near(&ends[1], across, length) &&
                                !(ends[1].holder.body && !ends[0].holder.body)
                            ? across
                            : ends[1].point;
        ends[0].point = position;
    }
    if (!skl_is_said(ends[0].point) && (frame->has_position || !skl_is_said(ends[1].point))) {
        ends[0].point = position;
    }
}

/* The shortest way out. Of equals it takes down, and then toward the usual view. */
static skirl_vec3 nearest_side(const skl_object *holder, skirl_vec3 point, float clearance) {
    static const skirl_vec3 sides[] = {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}};
    skirl_vec3 best = sides[0];
    float least = INFINITY;
    for (size_t i = 0; i < SKL_COUNT(sides); i++) {
        float distance = skl_way_out(holder, point, sides[i], clearance);
        if (distance < least * TIE_PREFERENCE) {
            least = distance;
            best = sides[i];
        }
    }
    return best;
}

/* Moves an end out of a holder that it would collide with. Returns the length that this saves. */
static float clear_holder(rope_end *end, skirl_vec3 other, float radius) {
    const skl_object *holder = end->holder.object;
    if (!holder || !(holder->solid || holder->body)) {
        return 0;
    }
    bool is_hanging = !skl_is_said(other);
    skirl_vec3 along = is_hanging ? DOWN : skl_normalize(skl_sub(other, end->point), DOWN);
    skirl_vec3 way = is_hanging ? nearest_side(holder, end->point, radius) : along;
    float distance = skl_way_out(holder, end->point, way, radius);
    end->point = skl_add_scaled(end->point, way, distance);
    return distance * skl_dot(way, along);
}

/* Straight down its own axis, or at a slant if that would go through the floor. */
static skirl_vec3 free_end(const skirl_scene *scene, const skl_scene_body *body, skirl_vec3 from) {
    const skirl_rope_desc *desc = &body->keys.rope;
    skirl_vec3 along = skl_rotate(body->object->frame->world.rotation, DOWN);
    float room = skl_fall_to_collider(scene, (skl_box){from, from});
    if (room > 0 && -along.y * desc->length > room - desc->radius) {
        float drop = skl_max(room - desc->radius, 0) / desc->length;
        skirl_vec3 level = skl_normalize((skirl_vec3){along.x, 0, along.z}, (skirl_vec3){1, 0, 0});
        along = skl_add_scaled(skl_scale(DOWN, drop), level, sqrtf(1 - drop * drop));
    }
    return skl_add_scaled(from, along, desc->length);
}

static bool carries_load(const rope_end ends[2], float span) {
    float rise = ends[1].point.y - ends[0].point.y;
    return ends[rise < 0].holder.body && fabsf(rise) > LOAD_DROP * span;
}

static void pin_ends(skl_reader *reader, skl_scene_body *body, const rope_end ends[2]) {
    body->pins = skl_store_take(reader->store, 2, sizeof *body->pins);
    for (uint32_t side = 0; body->pins && side < 2; side++) {
        if (ends[side].is_pinned) {
            body->holders[body->pin_count] = ends[side].holder;
            body->pins[body->pin_count++].vertex = side * body->keys.rope.segments;
        }
    }
}

void skl_lay_rope(skl_reader *reader, skl_scene_body *body) {
    const skl_frame *frame = body->object->frame;
    const skl_rope_keys *line = &body->keys.line;
    skirl_rope_desc *desc = &body->keys.rope;
    size_rope(&body->keys);
    rope_end ends[] = {read_end(reader, body, line->holders[0]),
                       read_end(reader, body, line->holders[1])};
    take_written(&ends[0], frame->parent, line->points[0]);
    take_written(&ends[1], frame->parent, line->points[1]);
    take_position(frame, desc->length, ends);
    float span = skl_length(skl_sub(ends[1].point, ends[0].point));
    if (span > desc->length * STRETCHED) {
        skl_note(reader->document, body->keys.place, "rope-lengthened",
                 "\"%.60s\" is %.3g m long and its ends are %.3g m apart, so it is made longer",
                 body->block->name, desc->length, span);
        /* A load would fall through any slack, and pull with several times its weight. */
        desc->length = carries_load(ends, span) ? span : span * STRETCHED;
    }
    skirl_vec3 start = ends[0].point;
    float saved = clear_holder(&ends[0], ends[1].point, desc->radius) +
                  clear_holder(&ends[1], start, desc->radius);
    desc->length = skl_max(desc->length - saved, desc->length * NEAR_SHARE);
    for (int side = 0; side < 2; side++) {
        if (!skl_is_said(ends[side].point)) {
            ends[side].point = free_end(reader->scene, body, ends[!side].point);
        }
    }
    desc->start = ends[0].point;
    desc->end = ends[1].point;
    pin_ends(reader, body, ends);
}
