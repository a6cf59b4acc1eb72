/* `instances`: one block, made many times in a pattern. */
#include "scene/variation.h"

#include "base/random.h"

#define COPIES(field) offsetof(skl_copies, field)
#define BOUNDS 6
#define UNSAID_COUNT UINT32_MAX

static const skl_choice layouts[] = {{"grid", SKL_LAYOUT_GRID},
                                     {"random", SKL_LAYOUT_RANDOM},
                                     {"ring circle", SKL_LAYOUT_RING},
                                     {0}};

static const skl_copies copies_defaults = {
    .count = UNSAID_COUNT, .spacing = {1, 1, 1}, .radius = 1, .to = {NAN}, .height = 1};

static const skl_row copies_rows[] = {
    {"count", SKL_WHOLE, COPIES(count), "Without it, as many as the `grid` has.", 0,
     SKIRL_MAX_BODIES, .flags = SKL_NO_DEFAULT},
    {"pattern", SKL_CHOICE, COPIES(layout), "A ring lies in XZ, and turns each of them.",
     .choices = layouts},
    {"grid", SKL_VECTOR, COPIES(grid),
     "How many along each axis. It fills x, then z, then y. Without it, about a cube.", 1,
     SKIRL_MAX_BODIES, .flags = SKL_NO_DEFAULT},
    {"spacing", SKL_VECTOR, COPIES(spacing), "Of a grid.", -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"},
    {"stagger", SKL_VECTOR, COPIES(stagger), "Moves every other layer, as in a brick wall.",
     -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"},
    {"radius", SKL_NUMBER, COPIES(radius), "Of a ring, or of random ones with no `bounds`.", 0,
     SKL_MAX_LENGTH, "m"},
    {"bounds", SKL_NUMBERS, COPIES(bounds), "Of random ones: the least x, y and z, then the most.",
     -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m", .count_offset = COPIES(bound_count)},
    {"origin", SKL_VECTOR, COPIES(origin), "Moves them all.", SKL_COORDINATE},
    {"seed", SKL_WHOLE, COPIES(seed), "Of random ones, and of their formulas.", 0, UINT32_MAX},
    {"to", SKL_VECTOR, COPIES(to),
     "Lays them end to end from `origin` to here, each with its y along the line.", SKL_COORDINATE},
    {"sag", SKL_NUMBER, COPIES(sag), "How far that line hangs at its middle.", SKL_COORDINATE},
    {"text", SKL_NODE, COPIES(text), "Lays one along each stroke of this lettering, in XY."},
    {"height", SKL_NUMBER, COPIES(height), "Of its letters.", 0, SKL_MAX_LENGTH, "m"},
    {"vertical", SKL_BOOL, COPIES(is_vertical), "Writes them one under another."},
    {0}};

static const skl_row holder_rows[] = {
    {"instances", SKL_MODULE,
     .help = "Makes an object, a group or a light many times. Each is moved within its parent.",
     .rows = copies_rows, .defaults = &copies_defaults},
    {0}};

void skl_describe_instances(skl_page *page) {
    skl_describe(page, holder_rows, &copies_defaults);
}

static void shape_grid(skl_copies *copies) {
    skirl_vec3 *grid = &copies->grid;
    if (copies->count == UNSAID_COUNT) {
        float cells = skl_max(grid->x, 1) * skl_max(grid->y, 1) * skl_max(grid->z, 1);
        copies->count = (uint32_t)skl_min(cells, (float)SKL_MAX_BLOCKS + 2);
    }
    const skirl_vec3 *spacing = &copies->spacing;
    int axes = (spacing->x != 0) + (spacing->y != 0) + (spacing->z != 0);
    uint32_t side = 1;
    while ((axes > 2 ? side : 1) * (axes > 1 ? side : 1) * side < copies->count) {
        side++;
    }
    grid->x = grid->x > 0 ? grid->x : (float)(spacing->x != 0 ? side : 1);
    grid->z = grid->z > 0 ? grid->z : (float)(spacing->z != 0 ? side : 1);
}

skl_copies skl_read_copies(skl_reader *reader, skl_block *block) {
    static const skl_row holder = {"object", SKL_MODULE, .rows = holder_rows};
    skl_copies copies = copies_defaults;
    for (uint32_t i = 0; i < block->count; i++) {
        copies.is_said |= skl_node_is(block->items[i].node, "instances");
    }
    if (copies.is_said) {
        skl_define_variables(reader, block);
        skl_vary_items(reader, block, "instances");
    }
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        if (copies.is_said && skl_node_is(item->node, "instances")) {
            item->is_read = skl_read_key(reader->document, (skl_target[]){{&holder, &copies}, {0}},
                                         "instances", item->node);
        }
    }
    if (copies.text && copies.text->kind != SKL_NODE_TEXT) {
        skl_note(reader->document, copies.text->value_place, "wrong-type", "`text` needs a string");
    } else if (copies.text) {
        copies.strokes = skl_write_text(reader, copies.text, copies.is_vertical, &copies.count);
    }
    if (copies.bound_count != 0 && copies.bound_count != BOUNDS) {
        skl_reject(reader->document, skl_place_of_key(block, "instances", "bounds", 0),
                   "out-of-range", "`bounds` has %u numbers; it needs %d", copies.bound_count,
                   BOUNDS);
    }
    shape_grid(&copies);
    return copies;
}

static skirl_vec3 place_in_grid(const skl_copies *copies, uint32_t index) {
    uint32_t columns = (uint32_t)copies->grid.x;
    uint32_t rows = (uint32_t)copies->grid.z;
    uint32_t layer = index / columns / rows;
    skirl_vec3 cell = {(float)(index % columns), (float)layer, (float)(index / columns % rows)};
    return skl_add_scaled(skl_mul(cell, copies->spacing), copies->stagger, (float)(layer % 2));
}

static skirl_vec3 place_at_random(const skl_copies *copies, uint32_t index) {
    float place[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        float low = copies->bound_count ? copies->bounds[axis] : -copies->radius;
        float high = copies->bound_count ? copies->bounds[axis + 3] : copies->radius;
        place[axis] = skl_mix(low, high, skl_random(skl_hash_pair(copies->seed, index), axis));
    }
    return (skirl_vec3){place[0], place[1], place[2]};
}

/* A parabola, which is near enough to how a cable hangs. */
static skirl_vec3 place_on_line(const skl_copies *copies, uint32_t index) {
    float share = (float)index / (float)copies->count;
    skirl_vec3 point = skl_scale(skl_sub(copies->to, copies->origin), share);
    point.y -= 4 * copies->sag * share * (1 - share);
    return point;
}

static skirl_vec3 lay_along(skl_reader *reader, const skl_copies *copies, skl_block *block,
                            skl_frame *frame) {
    skl_stroke stroke;
    if (copies->strokes) {
        stroke.from = skl_scale(copies->strokes[block->copy].from, copies->height);
        stroke.to = skl_scale(copies->strokes[block->copy].to, copies->height);
    } else {
        stroke = (skl_stroke){place_on_line(copies, block->copy),
                              place_on_line(copies, block->copy + 1)};
    }
    frame->direction = skl_sub(stroke.to, stroke.from);
    frame->rotation = (skirl_vec3){(float)(-SKL_PI / 2), 0, 0};
    skl_define_number(reader, block, "length", skl_length(frame->direction));
    return skl_mix3(stroke.from, stroke.to, 0.5F);
}

void skl_place_copy(skl_reader *reader, const skl_copies *copies, skl_block *block) {
    skl_node node = {SKL_NODE_BLOCK, .place = block->node->place};
    skl_block place = {.node = &node, .name = block->name, .parent = block->parent};
    if (!copies->is_said || !skl_start_frame(reader, &place)) {
        return;
    }
    skl_define_number(reader, block, "count", copies->count);
    skl_define_number(reader, block, "index", block->copy);
    skirl_vec3 offset;
    if (copies->strokes || skl_is_said(copies->to)) {
        offset = lay_along(reader, copies, block, place.frame);
    } else if (copies->layout == SKL_LAYOUT_RING) {
        place.frame->rotation =
            (skirl_vec3){0, (float)(2 * SKL_PI * block->copy / copies->count), 0};
        offset = skl_rotate(skl_euler_rotation(place.frame->rotation),
                            (skirl_vec3){0, 0, copies->radius});
    } else {
        offset = copies->layout == SKL_LAYOUT_GRID ? place_in_grid(copies, block->copy)
                                                   : place_at_random(copies, block->copy);
    }
    place.frame->position = skl_add(copies->origin, offset);
    skl_settle_frame(reader, &place);
    block->frame->parent = place.frame;
}
