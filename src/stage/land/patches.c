/* Levels of detail, after Strugar's CDLOD (2010). A quadtree is cut by distance from the camera,
 * and each level's odd vertices slide onto the even ones as it nears the next. So levels meet in
 * the same vertices, and none appears at once. */
#include "stage/land/state.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include "stage/land/patch_vertices.wgsl.h"

#define QUADS_IN_A_CELL 2.0F   /* At the finest level. They follow the spline between samples. */
#define MOST_QUADS 4096.0F     /* Along a ground, at that level. */
#define MOST_LEVELS 10U        /* That so many quads need. */
#define HOVER_SHARE 0.7F       /* Of the camera's height, since a slope may be nearer than that. */
#define USUAL_HALF_SPAN 0.466F /* Of a 50° view. */
#define MOST_ZOOM 4.0F
#define LEAST_RANGE 32.0F    /* Quads. With fewer, a level would have no room to morph. */
#define PATCH_DIAGONAL 11.4F /* Quads. */
#define MORPH_START 0.6F
#define MORPH_END 0.99F
#define LEAST_ROOM 256U

static const struct {
    float sharpness; /* A level starts where its error spans about 2 radians over this... */
    float range;     /* ...but ends within so many of its quads from the camera. */
} costs[SKL_GRADES] = {{300, 32}, {500, 48}, {900, 64}, {1300, 88}, {1800, 112}};

typedef struct cutting {
    skirl_stage *stage;
    const skl_eye *eye;
    uint32_t ground;
    float ends[MOST_LEVELS]; /* Of each level, from the camera. */
    float floor;             /* Nothing under it is seen. */
    uint32_t count;
} cutting;

static float shortest_cell(const skl_heights *field) {
    return skl_min(field->size.x / (float)(field->columns - 1),
                   field->size.y / (float)(field->rows - 1));
}

static bool is_level(const skl_heights *field) {
    return field->lowest == field->highest;
}

void skl_patches_describe(const skl_heights *field, skl_stage_ground *row) {
    float longest = skl_max(field->size.x, field->size.y);
    float cell = shortest_cell(field);
    row->finest_quad = is_level(field) ? longest / SKL_PATCH_QUADS
                                       : skl_max(cell / QUADS_IN_A_CELL, longest / MOST_QUADS);
    row->hover = HOVER_SHARE * fabsf(row->camera.y - skl_heights_at(field, skl_camera_place(row)));
}

/* Distance takes no account of a patch's own heights, so it changes no faster than one moves over
 * the ground, and levels that meet differ by at most one however steep that is. */
static float distance_to(const skl_stage_ground *row, skl_vec2 centre, float half) {
    skl_vec2 camera = skl_camera_place(row);
    return skl_length((skirl_vec3){skl_max(fabsf(camera.x - centre.x) - half, 0), row->hover,
                                   skl_max(fabsf(camera.y - centre.y) - half, 0)});
}

static bool is_seen(const cutting *cut, skl_vec2 centre, float half) {
    const struct skl_land *land = cut->stage->land;
    const skl_ground *ground = land->shown[cut->ground];
    const skl_stage_ground *row = &land->rows[cut->ground];
    if (centre.x - half >= ground->field.size.x || centre.y - half >= ground->field.size.y) {
        return false;
    }
    skl_vec2 span = skl_heights_span(&ground->field, centre, half);
    skirl_vec3 middle = {centre.x - row->half_size.x, (span.x + span.y) / 2,
                         centre.y - row->half_size.y};
    float radius = skl_length((skirl_vec3){half, (span.y - span.x) / 2, half});
    skirl_vec3 placed = skl_add(ground->desc.position, skl_off_ground(row->turn, middle));
    return ground->desc.position.y + span.y > cut->floor &&
           (!skl_stage_has(cut->stage, SKIRL_FEATURE_CULLING) ||
            skl_eye_sees_sphere(cut->eye, placed, radius));
}

static void add_patch(cutting *cut, skl_vec2 corner, uint32_t level, float quad) {
    struct skl_land *land = cut->stage->land;
    if (!SKL_RESERVE(&cut->stage->world->allocator, land->patches, land->patch_capacity,
                     skl_room_for(cut->count + 1, LEAST_ROOM))) {
        skl_stage_check(cut->stage, SKL_OUT_OF_MEMORY(&cut->stage->world->error, "terrain"));
        return;
    }
    /* It must not have begun to turn where it borders on the level below. */
    float end = cut->ends[level];
    float start =
        skl_max((level > 0 ? cut->ends[level - 1] : 0) + PATCH_DIAGONAL * quad, MORPH_START * end);
    land->patches[cut->count++] =
        (skl_stage_patch){corner, level, cut->ground, {start, MORPH_END * end}};
}

/* Its nearer quarters come first, to hide what they can. */
static void cut_patch(cutting *cut, skl_vec2 corner, uint32_t level) {
    const skl_stage_ground *row = &cut->stage->land->rows[cut->ground];
    float quad = row->finest_quad * (float)(1U << level);
    float half = 0.5F * SKL_PATCH_QUADS * quad;
    skl_vec2 centre = {corner.x * quad + half, corner.y * quad + half};
    if (!is_seen(cut, centre, half)) {
        return;
    }
    if (level == 0 || distance_to(row, centre, half) >= cut->ends[level - 1]) {
        add_patch(cut, corner, level, quad);
        return;
    }
    skl_vec2 camera = skl_camera_place(row);
    uint32_t nearest = (uint32_t)(camera.x > centre.x) + 2U * (camera.y > centre.y);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t quarter = i ^ nearest;
        cut_patch(cut,
                  (skl_vec2){2 * corner.x + (float)((quarter & 1U) * SKL_PATCH_QUADS),
                             2 * corner.y + (float)((quarter >> 1) * SKL_PATCH_QUADS)},
                  level - 1);
    }
}

/* Within a cell the spline is a parabola, whose error goes as the square of a quad's side. */
static float error_of(const skl_heights *field, float quad) {
    float cell = shortest_cell(field);
    float stride = 0.5F * quad / cell;
    return stride < 1
               ? field->errors[0] * stride * stride
               : field->errors[skl_min_u32((uint32_t)(log2f(stride) + 0.5F), SKL_LAND_LEVELS - 1)];
}

/* A level reaches as far as the next would look wrong, so gentle ground takes few triangles. Each
 * reaches at least twice as far as the last. Returns the level of one patch over the whole. */
static uint32_t space_levels(cutting *cut, float zoom) {
    const skl_heights *field = &cut->stage->land->shown[cut->ground]->field;
    float quad = cut->stage->land->rows[cut->ground].finest_quad;
    float range = LEAST_RANGE;
    uint32_t level = 0;
    for (;; level++) {
        float wanted = costs[cut->stage->grade].sharpness * error_of(field, 2 * quad) / (2 * quad);
        range = skl_max(range, zoom * skl_min(wanted, costs[cut->stage->grade].range));
        cut->ends[level] = range * quad;
        if (level + 1 == MOST_LEVELS ||
            SKL_PATCH_QUADS * quad >= skl_max(field->size.x, field->size.y)) {
            return level;
        }
        quad *= 2;
    }
}

/* Every eye cuts by the camera's place, so that shadows are cast by the surface that is seen. */
static uint32_t cut_grounds(skirl_stage *stage, const skl_layer_pass *pass) {
    bool is_mirror = pass->shot && pass->shot->is_mirror;
    float zoom = skl_clamp(USUAL_HALF_SPAN / stage->main.eye.half_span.y, 1, MOST_ZOOM);
    cutting cut = {stage, pass->eye, .floor = is_mirror ? stage->floor_height : -INFINITY};
    for (; cut.ground < stage->land->count; cut.ground++) {
        if (pass->shot || stage->land->shown[cut.ground]->has_heights) {
            cut_patch(&cut, (skl_vec2){0}, space_levels(&cut, is_mirror ? zoom / 2 : zoom));
        }
    }
    return stage->failure == SKIRL_OK ? cut.count : 0;
}

void skl_patches_build(skirl_stage *stage, const skl_layer_pass *pass, skl_sight *sight) {
    sight->patch_count = cut_grounds(stage, pass);
    sight->patches = skl_gpu_upload(stage->gpu, stage->land->patches,
                                    sight->patch_count * sizeof(skl_stage_patch));
    uint64_t room = skl_room_for(sight->patch_count, LEAST_ROOM);
    sight->vertices = skl_stage_buffer(stage, sight, "terrain vertices",
                                       room * SKL_PATCH_VERTICES * sizeof(skl_land_vertex), NULL);
    if (sight->patch_count == 0) {
        return;
    }
    skl_pass build = {
        {"stage terrain", skl_stage_land_patch_vertices_wgsl},
        {[1] = {{SKL_SLOT_TABLE}, sight->patches}, SKL_BUFFER(SKL_SLOT_WRITE, sight->vertices)}};
    skl_stage_add_land(stage, &build);
    skl_stage_compute(stage, &build, sight->patch_count * SKL_STAGE_GROUP, 1);
}
