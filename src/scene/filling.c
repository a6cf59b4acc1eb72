/* A fluid in its scene: where it stands, the room that it gets, and what the solver makes of it. */
#include "scene/reader.h"

#include <stdio.h>
#include <string.h>

#define PLANE_DEPTH 0.1F        /* Of the water under a plane, as a share of its shorter side. */
#define EMPTY_CAPACITY 50000U   /* Of a fluid that starts with no particles. */
#define MOST_GROWTH 4.0         /* Inflows may multiply a fluid by this... */
#define AMPLE_CAPACITY 250000.0 /* ...or bring it to this. */
#define HEADROOM_CELLS 2        /* Between a tap and a boundary that is widened for it. */
#define HIGHEST_JET_CELLS 250   /* It is raised no more for what an inflow throws up. */
#define WALL_CELLS 0.5F         /* That an inflow may be set back in a wall. */
#define HANGING_SHARE 0.5F      /* Of its height. A tank with less under it stands on the ground. */
#define THINNEST_SPACINGS 0.9F
#define CLEAREST 0.99F
#define MURKIEST 0.01F

/* The taps of one fluid, at the start. */
typedef struct tap_survey {
    skl_box inflows;
    skl_box all;
    float apex; /* The greatest height that an inflow throws a liquid to. */
} tap_survey;

static skl_box tap_box(const skl_scene_tap *tap) {
    skirl_scene_object object = skl_object_in_world(tap->object);
    return skl_object_box(&object);
}

static float apex_of(const skirl_scene *scene, const skl_scene_tap *tap) {
    float rise = skl_tap_in_world(tap).velocity.y;
    float pull = -scene->environment.gravity.y;
    bool rises = tap->target.fluid->desc.type == SKIRL_FLUID_LIQUID && rise > 0 && pull > 0;
    return tap_box(tap).max.y + (rises ? rise * rise / (2 * pull) : 0);
}

static tap_survey survey_taps(skl_reader *reader, const skl_scene_fluid *fluid) {
    tap_survey survey = {skl_empty_box(), skl_empty_box(), -INFINITY};
    uint32_t count = 0;
    for (uint32_t i = 0; i < reader->scene->taps.count; i++) {
        const skl_scene_tap *tap = reader->scene->taps.items[i];
        if (tap->target.fluid != fluid) {
            continue;
        }
        survey.all = skl_box_union(survey.all, tap_box(tap));
        if (tap->desc.type == SKIRL_TAP_INFLOW) {
            survey.inflows = skl_box_union(survey.inflows, tap_box(tap));
            survey.apex = skl_max(survey.apex, apex_of(reader->scene, tap));
        }
        if (++count == SKIRL_MAX_TAPS + 1) {
            skl_reject(reader->document, tap->place, "too-many",
                       "\"%.60s\" has more inflows and drains than the limit of %d", fluid->name,
                       SKIRL_MAX_TAPS);
        }
    }
    return survey;
}

/* The shape that it fills. A plane has no volume, so it is taken for the surface. */
static skirl_scene_object filled_shape(skl_reader *reader, const skl_scene_fluid *fluid) {
    skirl_scene_object shape = skl_object_in_world(fluid->object);
    if (shape.shape == SKIRL_PRIMITIVE_PLANE) {
        shape.shape = SKIRL_PRIMITIVE_BOX;
        shape.scale.y = PLANE_DEPTH * skl_min(shape.scale.x, shape.scale.z);
        skirl_vec3 up = skl_rotate(shape.rotation, (skirl_vec3){0, 1, 0});
        shape.position = skl_add_scaled(shape.position, up, -shape.scale.y / 2);
        skl_note(reader->document, fluid->place, "stand-in",
                 "a plane has no volume, so this fluid fills %.3g m under it; make it a box to "
                 "choose its depth",
                 shape.scale.y);
    }
    return shape;
}

static void place_fluid(skl_reader *reader, skl_scene_fluid *fluid,
                        const skirl_scene_object *shape) {
    const skl_frame *frame = fluid->object->frame;
    skirl_fluid_desc *desc = &fluid->desc;
    desc->shape = shape->shape;
    desc->position = shape->position;
    desc->rotation = shape->rotation;
    desc->scale = shape->scale;
    desc->velocity = skl_rotate(frame->parent->world.rotation, desc->velocity);
    if (frame->moves) {
        skl_note(reader->document, fluid->place, "skipped-key",
                 "a fluid does not follow its object's motion; to carry it, move colliders");
    }
}

static uint32_t place_of(const skl_scene_fluid *fluid, const char *key) {
    const skl_row *row = skl_find_row(skl_fluid_module.rows, key);
    return skl_place_of_key(fluid->block, SKL_FLUID_TRAIT, row ? row->names : key, fluid->place);
}

/* A note on an override would be an error, and these say only how it is followed. */
static uint32_t note_place(const skl_reader *reader, const skl_scene_fluid *fluid,
                           const char *key) {
    uint32_t place = place_of(fluid, key);
    return skl_is_override(reader->document, place) ? fluid->place : place;
}

/* The solver's message begins with the field at fault, and the error points at that key. */
static bool check(skl_reader *reader, const skl_scene_fluid *fluid, const skirl_fluid_desc *desc,
                  skirl_fluid_stats *stats) {
    skirl_error error;
    stats->size = sizeof *stats;
    if (skirl_fluid_check(desc, reader->scene->environment.gravity, stats, &error) == SKIRL_OK) {
        return true;
    }
    char key[32];
    int length = (int)strspn(error.message, "abcdefghijklmnopqrstuvwxyz_");
    (void)snprintf(key, sizeof key, "%.*s", length, error.message);
    skl_reject(reader->document, place_of(fluid, key), "out-of-range",
               "in the fluid \"%.60s\", `%s`%s", fluid->name, key, error.message + length);
    return false;
}

/* A tank's lid rises over its inflows and their jets, and an open boundary takes in all its taps.
 */
static skl_box widened(skl_box walls, const skl_scene_fluid *fluid, const tap_survey *taps,
                       float cell_size) {
    bool is_tank = fluid->desc.boundary == SKIRL_BOUNDARY_TANK;
    skl_box held = is_tank ? taps->inflows : taps->all;
    if (skl_box_is_empty(held)) {
        return walls;
    }
    held.max.y =
        skl_max(held.max.y, skl_min(taps->apex, held.max.y + HIGHEST_JET_CELLS * cell_size));
    float margin = HEADROOM_CELLS * cell_size;
    skirl_vec3 margins = {margin, margin, margin};
    skl_box wide =
        skl_box_union(walls, (skl_box){skl_sub(held.min, margins), skl_add(held.max, margins)});
    walls.max.y = wide.max.y;
    return is_tank ? walls : wide;
}

/* Gives it the corners that the file leaves out. */
static bool choose_boundary(skl_reader *reader, skl_scene_fluid *fluid, const tap_survey *taps) {
    skirl_fluid_desc *desc = &fluid->desc;
    if (!skl_is_said(desc->boundary_min) || !skl_is_said(desc->boundary_max)) {
        skirl_fluid_desc plain = *desc;
        plain.boundary_min = plain.boundary_max = (skirl_vec3){0};
        plain.grid_resolution = 0;
        skirl_fluid_stats stats;
        if (!check(reader, fluid, &plain, &stats)) {
            return false;
        }
        skl_box walls = widened((skl_box){stats.boundary_min, stats.boundary_max}, fluid, taps,
                                stats.cell_size);
        desc->boundary_min = skl_is_said(desc->boundary_min) ? desc->boundary_min : walls.min;
        desc->boundary_max = skl_is_said(desc->boundary_max) ? desc->boundary_max : walls.max;
    }
    /* The solver would take these for no corners at all. */
    if (skl_length(desc->boundary_min) == 0 && skl_length(desc->boundary_max) == 0) {
        skl_reject(reader->document, place_of(fluid, "boundary_max"), "out-of-range",
                   "in the fluid \"%.60s\", `boundary_max` must be above `boundary_min` along x, y "
                   "and z",
                   fluid->name);
        return false;
    }
    return true;
}

static uint32_t room_to_grow(uint32_t count, const skirl_fluid_stats *stats) {
    skirl_vec3 across =
        skl_scale(skl_sub(stats->boundary_max, stats->boundary_min), 1 / stats->spacing);
    double full = (double)across.x * across.y * across.z;
    double most = fmin(fmax(MOST_GROWTH * count, AMPLE_CAPACITY), SKIRL_MAX_FLUID_PARTICLES);
    return skl_max_u32(count, (uint32_t)fmin(full, most));
}

static void note_settings(skl_reader *reader, const skl_scene_fluid *fluid,
                          const skirl_fluid_stats *stats) {
    const skirl_fluid_desc *desc = &fluid->desc;
    if (stats->softened_ticks > 0) {
        skl_note(reader->document, note_place(reader, fluid, "bulk_modulus"), "softened",
                 "\"%.60s\" would need more than its `max_substeps` of %u, so it is softened to a "
                 "`bulk_modulus` of %.3g Pa and a `viscosity` of %.3g Pa·s",
                 fluid->name, desc->max_substeps, stats->bulk_modulus, stats->viscosity);
    }
    float thinnest = skl_least(desc->scale);
    if (desc->particle_count > 0 && thinnest < THINNEST_SPACINGS * stats->spacing) {
        skl_note(
            reader->document, note_place(reader, fluid, "particle_count"), "too-coarse",
            "\"%.60s\" is %.3g m thin, and its particles are %.3g m apart; make it thicker, or "
            "raise its `particle_count`",
            fluid->name, thinnest, stats->spacing);
    }
    skirl_vec3 size = skl_sub(stats->boundary_max, stats->boundary_min);
    float cells = skl_peak(size) / stats->cell_size;
    if (desc->grid_resolution > 0 && fabsf(cells - (float)desc->grid_resolution) > 1) {
        skl_note(reader->document, note_place(reader, fluid, "grid_resolution"), "grid-changed",
                 "a `grid_resolution` of %u does not suit particles %.3g m apart, so %.0f is used; "
                 "a finer grid needs a larger `particle_count`, and a coarser one a smaller",
                 desc->grid_resolution, stats->spacing, cells);
    }
}

static void note_tap_size(skl_reader *reader, const skl_scene_tap *tap, float spacing) {
    float widest = skl_peak(skl_tap_in_world(tap).scale);
    if (widest < THINNEST_SPACINGS * spacing) {
        skl_note(reader->document, tap->place, "too-coarse",
                 "this is %.3g m wide, and the particles of \"%.60s\" are %.3g m apart, so it will "
                 "only drip; widen it, or raise that `particle_count`",
                 widest, tap->target.fluid->name, spacing);
    }
}

static void check_tap_place(skl_reader *reader, const skl_scene_tap *tap, skl_box walls,
                            float cell_size) {
    skirl_vec3 centre = tap->object->frame->world.position;
    skirl_vec3 cell = {cell_size, cell_size, cell_size};
    char where[256];
    (void)snprintf(where, sizeof where,
                   "outside the boundary of \"%.60s\", which is from [%.4g, %.4g, %.4g] to [%.4g, "
                   "%.4g, %.4g]",
                   tap->target.fluid->name, walls.min.x, walls.min.y, walls.min.z, walls.max.x,
                   walls.max.y, walls.max.z);
    if (tap->desc.type == SKIRL_TAP_INFLOW) {
        if (skl_boxes_are_apart(skl_box_round(centre, skl_scale(cell, WALL_CELLS)), walls)) {
            skl_reject(reader->document, tap->place, "outside-boundary",
                       "this inflow is %s; move it, or set `boundary_min` and `boundary_max`",
                       where);
        }
    } else if (!tap->object->frame->moves && skl_boxes_are_apart(tap_box(tap), walls)) {
        skl_note(reader->document, tap->place, "outside-boundary",
                 "this drain does nothing, since it is %s", where);
    }
}

/* A gas may go anywhere. A liquid stays below where it starts: it spreads over a tank's floor, or
 * splashes about as far as it falls. */
static skl_box likely_reach(const skirl_scene *scene, const skl_scene_fluid *fluid, skl_box start,
                            skl_box walls) {
    if (fluid->desc.type == SKIRL_FLUID_GAS) {
        return walls;
    }
    if (fluid->desc.boundary == SKIRL_BOUNDARY_TANK) {
        walls.max.y = skl_min(walls.max.y, start.max.y);
        return walls;
    }
    float fall = skl_fall_to_collider(scene, start);
    return (skl_box){skl_sub(start.min, (skirl_vec3){fall, fall, fall}),
                     skl_add(start.max, (skirl_vec3){fall, 0, fall})};
}

static void finish_look(skl_reader *reader, skl_scene_fluid *fluid, skl_box shape, skl_box walls) {
    if (!isnan(fluid->transparency) && fluid->look.absorption_distance == 0) {
        float clearness = skl_clamp(fluid->transparency, MURKIEST, CLEAREST);
        float mean_depth = (shape.max.y - shape.min.y) / 2;
        fluid->look.absorption_distance = mean_depth * clearness / (1 - clearness);
    }
    if (fluid->shows_tank && fluid->desc.boundary == SKIRL_BOUNDARY_TANK) {
        skl_show_tank(reader, fluid->name, walls);
    } else if (fluid->shows_tank) {
        skl_note(reader->document, note_place(reader, fluid, "show_tank"), "skipped-key",
                 "an open fluid has no tank to show");
    }
}

static void link_fluid(skl_reader *reader, skl_scene_fluid *fluid) {
    skirl_fluid_desc *desc = &fluid->desc;
    skirl_scene_object shape = filled_shape(reader, fluid);
    tap_survey taps = survey_taps(reader, fluid);
    place_fluid(reader, fluid, &shape);
    if (desc->particle_count == 0 && desc->max_particles == 0) {
        desc->max_particles = EMPTY_CAPACITY;
    }
    skirl_fluid_stats stats;
    if (!choose_boundary(reader, fluid, &taps) || !check(reader, fluid, desc, &stats)) {
        return;
    }
    if (desc->max_particles == 0 && !skl_box_is_empty(taps.inflows)) {
        desc->max_particles = room_to_grow(desc->particle_count, &stats);
        /* A fluid that may grow deeper is stiffer. */
        (void)check(reader, fluid, desc, &stats);
    }
    skl_box walls = {stats.boundary_min, stats.boundary_max};
    skl_box start = skl_object_box(&shape);
    note_settings(reader, fluid, &stats);
    for (uint32_t i = 0; i < reader->scene->taps.count; i++) {
        const skl_scene_tap *tap = reader->scene->taps.items[i];
        if (tap->target.fluid == fluid) {
            check_tap_place(reader, tap, walls, stats.cell_size);
            note_tap_size(reader, tap, stats.spacing);
        }
    }
    finish_look(reader, fluid, start, walls);
    fluid->reach = likely_reach(reader->scene, fluid, skl_box_union(start, taps.inflows), walls);
}

static bool stands_in_usual_tank(const skl_scene_fluid *fluid) {
    const char *keys = "boundary boundary_min bounds_min";
    return fluid->desc.type == SKIRL_FLUID_LIQUID &&
           skl_place_of_key(fluid->block, SKL_FLUID_TRAIT, keys, SKL_NOWHERE) == SKL_NOWHERE;
}

/* A liquid over another is often meant to pour into it, and one over the ground to fall. */
static void note_hanging(skl_reader *reader, const skl_scene_fluid *fluid) {
    skl_box below = fluid->reach;
    below.min.y = -INFINITY;
    for (uint32_t i = 0; i < reader->scene->fluids.count; i++) {
        const skl_scene_fluid *pool = reader->scene->fluids.items[i];
        if (pool->desc.type == SKIRL_FLUID_LIQUID && pool->reach.max.y < fluid->reach.min.y &&
            !skl_boxes_are_apart(below, pool->reach)) {
            skl_note(
                reader->document, fluid->place, "hanging-tank",
                "\"%.60s\" is held in a tank of its own; to pour it into the fluid below, write "
                "`@inflow(fluid: \"%.60s\")` in place of `@fluid`",
                fluid->name, pool->name);
            return;
        }
    }
    float fall = skl_fall_to_collider(reader->scene, fluid->reach);
    if (fall > HANGING_SHARE * (fluid->reach.max.y - fluid->reach.min.y) && !fluid->shows_tank) {
        skl_note(reader->document, fluid->place, "hanging-tank",
                 "\"%.60s\" is held in a tank of its own, %.3g m above the collider under it; to "
                 "let it fall, write `boundary: \"open\"`",
                 fluid->name, fall);
    }
}

void skl_link_fluids(skl_reader *reader) {
    const skl_list *fluids = &reader->scene->fluids;
    for (uint32_t i = 0; i < fluids->count; i++) {
        link_fluid(reader, fluids->items[i]);
    }
    for (uint32_t i = 0; i < fluids->count && !skl_document_failed(reader->document); i++) {
        if (stands_in_usual_tank(fluids->items[i])) {
            note_hanging(reader, fluids->items[i]);
        }
    }
}
