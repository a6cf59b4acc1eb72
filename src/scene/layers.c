/* The keys that shape and colour a layer such as `@rain`. */
#include "scene/reader.h"

#define LAYER(field) offsetof(skl_layer_keys, field)
#define OFFSET -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"
#define THINNEST 0.001F /* Metres. */
#define MOST_BOUNDS 6

static const skl_layer_keys layer_defaults = {NAN, {NAN, NAN},   {.a = NAN},
                                              NAN, .min = {NAN}, .max = {NAN}};

static const skl_row layer_rows[] = {
    {"count particle_count", SKL_NUMBER, LAYER(count), "In place of the tier's budget.", 0,
     SKIRL_MAX_PARTICLES},
    {"height", SKL_RANGE, LAYER(height), "Its bottom and top above the object, or only its top.",
     OFFSET, .said_offset = LAYER(said_height)},
    {"bounds area extent", SKL_NODE, LAYER(bounds),
     "A width, `[width, depth]` or `[width, height, depth]` that stands on the object; or two "
     "corners in the world, as `{ min, max }`, two vectors or six numbers."},
    {"boundary_min bounds_min", SKL_VECTOR, LAYER(min), "One corner, in the world.", OFFSET,
     .said_offset = LAYER(said_corner)},
    {"boundary_max bounds_max", SKL_VECTOR, LAYER(max), "The other.", OFFSET,
     .said_offset = LAYER(said_corner)},
    {"size", SKL_NODE, LAYER(size), "Three numbers are `bounds`; fewer, a particle's diameter."},
    {"color", SKL_COLOR, LAYER(color), "In place of the built-in one's."},
    {"opacity", SKL_NUMBER, LAYER(opacity), "In place of the built-in one's.", SKL_SHARE},
    {"follow_camera", SKL_BOOL, LAYER(follows_camera), "Keep round the camera, in x and z."},
    {0}};

const skl_row skl_layer_module = {
    "@rain @fog", SKL_MODULE,
    .help = "The built-in layers, round an object. Each is the widest upright cylinder that fits "
            "its bounds. They also take `radius`, `seed` and the other keys of "
            "`particles.ambient`, and those of `particles`.",
    .rows = layer_rows, .defaults = &layer_defaults};

static bool is_size(const skl_node *node) {
    return node->first &&
           (node->kind == SKL_NODE_LIST ? skl_count_children(node) == 3
                                        : skl_node_is(node->first, "x y z width height depth"));
}

static bool read_numbers(skl_document *document, const skl_node *list, float *values) {
    static const skl_row row = {"bounds", SKL_NUMBER, 0, NULL, OFFSET};
    bool is_read = true;
    for (const skl_node *child = list->first; child; child = child->next) {
        is_read = skl_read_value(document, &row, child, values++) && is_read;
    }
    return is_read;
}

/* Returns the size that it gives, with 0 where it gives none. Corners go into the keys. */
static skirl_vec3 read_bounds(skl_document *document, const skl_node *node, skl_layer_keys *keys) {
    static const skl_row size_row = {"bounds", SKL_VECTOR, 0, NULL, THINNEST, SKL_MAX_LENGTH, "m"};
    uint32_t count = skl_count_children(node);
    bool is_list = node->kind == SKL_NODE_LIST;
    float values[MOST_BOUNDS] = {0};
    skirl_vec3 size = {0};
    if (count == 2 && node->first->first) {
        skl_read_value(document, skl_find_row(layer_rows, "bounds_min"), node->first, keys);
        skl_read_value(document, skl_find_row(layer_rows, "bounds_max"), node->first->next, keys);
    } else if (is_list && count == MOST_BOUNDS) {
        keys->said_corner = read_numbers(document, node, values) ? node : NULL;
        keys->min = (skirl_vec3){values[0], values[1], values[2]};
        keys->max = (skirl_vec3){values[3], values[4], values[5]};
    } else if (skl_read_value(document, &size_row, node, &size)) {
        size.z = is_list && count == 2 ? size.y : size.z;
        size.y = count == 0 || (is_list && count == 2) ? 0 : size.y;
    }
    return size;
}

static void fit_corners(skl_document *document, skl_layer_keys *keys, skirl_ambient *layer) {
    const skl_node *said = keys->said_corner;
    if (!skl_is_said(keys->min) || !skl_is_said(keys->max)) {
        skl_note(document, said->place, "missing-key",
                 "a layer's bounds need both `boundary_min` and `boundary_max`");
        keys->said_corner = NULL;
        return;
    }
    skirl_vec3 size = skl_sub(keys->max, keys->min);
    skirl_range height = {skl_min(keys->min.y, keys->max.y), skl_max(keys->min.y, keys->max.y)};
    float radius = skl_min(fabsf(size.x), fabsf(size.z)) / 2;
    if (radius < THINNEST || height.max - height.min < THINNEST) {
        skl_reject(document, said->place, "out-of-range",
                   "a layer's corners must be apart along x, y and z");
        return;
    }
    layer->radius = radius;
    layer->height = height;
}

static void fit_bounds(skl_document *document, skl_layer_keys *keys, skirl_ambient *layer) {
    skirl_vec3 size = keys->bounds ? read_bounds(document, keys->bounds, keys) : (skirl_vec3){0};
    float width = size.x > 0 && size.z > 0 ? skl_min(size.x, size.z) : skl_max(size.x, size.z);
    layer->radius = width > 0 ? skl_max(width / 2, THINNEST) : layer->radius;
    layer->height = size.y > 0 ? (skirl_range){0, size.y} : layer->height;
    if (keys->said_corner) {
        fit_corners(document, keys, layer);
    }
    if (!keys->said_height) {
        return;
    }
    float bottom = keys->height.min < keys->height.max ? keys->height.min : layer->height.min;
    if (keys->height.max - bottom < THINNEST) {
        skl_reject(document, keys->said_height->value_place, "out-of-range",
                   "`height` is %g; it must be above the layer's bottom, which is at %g m. Write "
                   "[bottom, top] to move both",
                   keys->height.max, bottom);
        return;
    }
    layer->height = (skirl_range){bottom, keys->height.max};
}

void skl_apply_layer(skl_reader *reader, skl_layer_keys *keys, skl_particles_draft *draft) {
    skirl_particles_desc *desc = &draft->desc;
    if (keys->size && is_size(keys->size)) {
        keys->bounds = keys->size;
    } else if (keys->size) {
        skl_read_key(reader->document, (skl_target[]){{&skl_particles_module, draft}, {0}}, "size",
                     keys->size);
    }
    fit_bounds(reader->document, keys, &desc->ambient);
    if (!isnan(keys->count)) {
        desc->ambient.count = (uint32_t)keys->count;
        desc->ambient.enabled = desc->ambient.count > 0;
        desc->emission.rate = 0;
    }
    if (!isnan(keys->color.a)) {
        float opacity = desc->start_color.a * keys->color.a;
        desc->start_color = keys->color;
        desc->start_color.a = opacity;
    }
    if (!isnan(keys->opacity)) {
        desc->start_color.a = keys->opacity;
    }
}

void skl_place_layer(const skl_layer_keys *keys, skl_emitter *emitter) {
    skl_source *source = &emitter->source;
    emitter->follows_camera = keys->follows_camera;
    if (!keys->said_corner) {
        return;
    }
    while (source->frame->parent) {
        source->frame = source->frame->parent;
    }
    source->play.position = skl_mix3(keys->min, keys->max, 0.5F);
    source->play.position.y = 0;
}
