/* Which floor mirrors the scene, and which lends its colour to the sun's bounce. The largest of the
 * still ones are remembered, so a frame looks only at those and at what moves. */
#include "stage/screen/screen.h"

#include "base/alloc.h"
#include "base/error.h"
#include "stage/land/land.h"
#include "world/world.h"

#define SHORTLIST 32U
#define ROUGHEST_MIRROR 0.55F
#define LEAST_PAVED_AREA 100.0F /* Square metres. */
#define LEVEL_COSINE 0.9999F
#define LEAST_MIRROR_SHARE 0.01F /* Of a hemisphere. */
#define SUNLIT_SHARE 0.6F        /* Of the ground that a thing sees. The rest is in its shadow. */

typedef struct floor_top {
    skirl_vec3 centre;
    float area;
    skirl_vec3 albedo;
} floor_top;

/* Largest first. */
typedef struct shortlist {
    floor_top tops[SHORTLIST];
    uint32_t count;
} shortlist;

typedef struct floor_lists {
    shortlist solid, glossy;
} floor_lists;

struct skl_floors {
    uint64_t still_version;
    floor_lists still;
};

/* The mirror draws the scene again, so outside full quality it is for light scenes alone. */
static const uint32_t most_mirrored_props[SKL_GRADES] = {
    [SKL_GRADE_MEDIUM] = 1500, [SKL_GRADE_HIGH] = 2000, [SKL_GRADE_ULTRA] = 3000};

static const skirl_vec3 up = {0, 1, 0};

skirl_result skl_floors_create(skirl_stage *stage) {
    stage->floors = skl_alloc(&stage->world->allocator, 1, sizeof *stage->floors);
    return stage->floors ? SKIRL_OK : SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
}

void skl_floors_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->floors);
}

static void enlist(shortlist *list, floor_top top) {
    if (list->count == SHORTLIST && top.area <= list->tops[SHORTLIST - 1].area) {
        return;
    }
    list->count = skl_min_u32(list->count + 1, SHORTLIST);
    uint32_t place = list->count - 1;
    for (; place > 0 && list->tops[place - 1].area < top.area; place--) {
        list->tops[place] = list->tops[place - 1];
    }
    list->tops[place] = top;
}

static void survey(floor_lists *lists, const skl_prop *prop, const skl_prop *end) {
    for (; prop < end; prop++) {
        const skl_stage_instance *look = &prop->instance;
        if (look->color.a < 1) {
            continue;
        }
        skirl_vec3 upness = skl_along_axes(look->rotation, up);
        floor_top top = {look->position, skl_silhouette(prop->size, upness),
                         skl_scale(skl_rgb(look->color), 1 - look->metallic)};
        enlist(&lists->solid, top);
        bool is_disc =
            prop->shape == SKIRL_PRIMITIVE_PLANE || prop->shape == SKIRL_PRIMITIVE_CYLINDER;
        bool is_level = prop->shape == SKIRL_PRIMITIVE_BOX ? skl_peak(upness) > LEVEL_COSINE
                                                           : is_disc && upness.y > LEVEL_COSINE;
        if (is_level && (look->roughness < ROUGHEST_MIRROR || look->wetness > 0)) {
            top.centre.y += skl_prop_half_height(prop);
            enlist(&lists->glossy, top);
        }
    }
}

static bool may_mirror(const skirl_stage *stage) {
    uint32_t most = most_mirrored_props[stage->grade];
    bool is_light = stage->set.prop_count <= most && skl_land_is_empty(stage);
    return most > 0 && (is_light || stage->quality == SKIRL_STAGE_FULL) &&
           skl_stage_has(stage, SKIRL_FEATURE_MIRROR) && stage->backdrop != SKIRL_BACKDROP_HOLDOUT;
}

/* The mirror is the glossy top that looks largest from the camera. Each is judged by the solid
 * angle of a disc of its area, with the camera over its centre. */
static void choose_mirror(skirl_stage *stage, const shortlist *glossy) {
    float best = LEAST_MIRROR_SHARE;
    stage->has_mirror = false;
    for (uint32_t i = 0; may_mirror(stage) && i < glossy->count; i++) {
        const floor_top *top = &glossy->tops[i];
        skirl_vec3 offset = skl_sub(stage->set.camera.position, top->centre);
        float share = 1 - 1 / sqrtf(1 + top->area / ((float)SKL_PI * skl_dot(offset, offset)));
        if (offset.y > 0 && share > best) {
            best = share;
            stage->has_mirror = true;
            stage->floor_height = top->centre.y;
        }
    }
}

/* The ground is the solid prop under the camera's level that covers the most. Over turf, it must
 * be higher than that, and wide. */
static skirl_vec3 ground_albedo(const skirl_stage *stage, const shortlist *solid) {
    skirl_vec3 turf;
    float turf_height = skl_land_under_camera(stage, &turf);
    for (const floor_top *top = solid->tops; top < solid->tops + solid->count; top++) {
        bool hides_turf =
            isinf(turf_height) || (top->centre.y > turf_height && top->area > LEAST_PAVED_AREA);
        if (top->centre.y < stage->set.camera.position.y && hides_turf) {
            return top->albedo;
        }
    }
    return turf;
}

/* It is never brighter than the ambient light, so a scene without that has none. */
static skirl_vec3 sun_bounce(const skirl_stage *stage, const shortlist *solid) {
    const skl_set *set = &stage->set;
    skirl_vec3 sunlight = {0};
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        float slant = lamp->is_sun ? skl_max(-lamp->direction.y, 0) : 0;
        sunlight = skl_add_scaled(sunlight, lamp->intensity, slant * SUNLIT_SHARE / (float)SKL_PI);
    }
    skirl_vec3 bounce = skl_mul(sunlight, ground_albedo(stage, solid));
    float most = skl_peak(stage->set.sky.ambient);
    return skl_peak(bounce) > most ? skl_scale(bounce, most / skl_peak(bounce)) : bounce;
}

void skl_floors_choose(skirl_stage *stage) {
    const skl_set *set = &stage->set;
    struct skl_floors *floors = stage->floors;
    if (floors->still_version != set->still_version) {
        *floors = (struct skl_floors){set->still_version};
        survey(&floors->still, set->props, set->props + set->still_count);
    }
    floor_lists lists = floors->still;
    survey(&lists, set->props + set->still_count, set->props + set->prop_count);
    choose_mirror(stage, &lists.glossy);
    stage->set.sky.bounce = sun_bounce(stage, &lists.solid);
}
