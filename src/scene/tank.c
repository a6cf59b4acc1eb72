/* `show_tank`: panes of glass in a metal frame, just outside a fluid's walls. */
#include "scene/reader.h"

#include "base/alloc.h"

#define PANE_SHARE 0.002F /* Thicknesses, as shares of the tank's diagonal. */
#define ROD_SHARE 0.005F

/* Along each axis a part lies against the lower wall, against the upper one, or between them. */
typedef enum lie { LOW, HIGH, SPAN } lie;

typedef struct tank_material {
    float thickness;
    skirl_color color;
    float roughness;
    float metallic;
} tank_material;

static const tank_material glass = {PANE_SHARE, {0.6F, 0.85F, 0.9F, 0.015F}, 0.04F};
static const tank_material steel = {ROD_SHARE, {0.3F, 0.32F, 0.35F, 1}, 0.35F, 0.6F};

static const struct {
    const tank_material *material;
    lie x, y, z;
} parts[] = {{&glass, LOW, SPAN, SPAN},  {&glass, HIGH, SPAN, SPAN}, {&glass, SPAN, SPAN, LOW},
             {&glass, SPAN, SPAN, HIGH}, {&glass, SPAN, LOW, SPAN},  {&steel, LOW, SPAN, LOW},
             {&steel, LOW, SPAN, HIGH},  {&steel, HIGH, SPAN, LOW},  {&steel, HIGH, SPAN, HIGH},
             {&steel, SPAN, LOW, LOW},   {&steel, SPAN, LOW, HIGH},  {&steel, SPAN, HIGH, LOW},
             {&steel, SPAN, HIGH, HIGH}, {&steel, LOW, LOW, SPAN},   {&steel, LOW, HIGH, SPAN},
             {&steel, HIGH, LOW, SPAN},  {&steel, HIGH, HIGH, SPAN}};

/* There is a gap to the wall, so that no face lies in the plane of a floor. */
static skirl_range extent(lie where, float low, float high, float thickness) {
    float gap = thickness / 8;
    const skirl_range extents[] = {[LOW] = {low - gap - thickness, low - gap},
                                   [HIGH] = {high + gap, high + gap + thickness},
                                   [SPAN] = {low - gap - thickness, high + gap + thickness}};
    return extents[where];
}

static void add_part(skl_reader *reader, const char *name, const tank_material *material,
                     skl_box box) {
    skl_frame *frame = skl_store_take(reader->store, 1, sizeof *frame);
    skl_object *object =
        frame ? skl_list_add(reader->store, &reader->scene->objects, sizeof *object) : NULL;
    if (!object) {
        return;
    }
    frame->world = (skl_placement){skl_mix3(box.min, box.max, 0.5F), SKL_NO_ROTATION, {1, 1, 1}};
    *object = (skl_object){.frame = frame,
                           .shown = {.name = name,
                                     .visible = true,
                                     .is_copy = true,
                                     .shape = SKIRL_PRIMITIVE_BOX,
                                     .rotation = SKL_NO_ROTATION,
                                     .scale = skl_sub(box.max, box.min),
                                     .color = material->color,
                                     .roughness = material->roughness,
                                     .metallic = material->metallic},
                           .finish = {.pattern_size = 1, .cast_shadows = true}};
}

void skl_show_tank(skl_reader *reader, const char *name, skl_box walls) {
    float diagonal = skl_length(skl_sub(walls.max, walls.min));
    for (size_t i = 0; i < SKL_COUNT(parts); i++) {
        float thickness = parts[i].material->thickness * diagonal;
        skirl_range x = extent(parts[i].x, walls.min.x, walls.max.x, thickness);
        skirl_range y = extent(parts[i].y, walls.min.y, walls.max.y, thickness);
        skirl_range z = extent(parts[i].z, walls.min.z, walls.max.z, thickness);
        add_part(reader, name, parts[i].material,
                 (skl_box){{x.min, y.min, z.min}, {x.max, y.max, z.max}});
    }
}
