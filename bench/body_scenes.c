/* What the cases of bodies simulate. */
#include "scenes.h"

#include "command/messages.h"
#include "sheet.h"

#include <math.h>

#define SHEET_SPACING_METRES 5.0F
#define SHEET_HEIGHT_METRES 3.0F

#define AGENT_METRES 0.25F
#define AGENT_NEIGHBOURS 15
#define PI 3.14159265F

#define PILE_LAYERS 16
#define PILE_SPACING_METRES 0.8F /* More than a piece's diagonal. */
#define BIN_WALL_METRES 2.0F

static void look_at(bench_scene *scene, skirl_vec3 aim, float reach) {
    scene->outlook.is_daylit = true;
    scene->outlook.camera.look_at = aim;
    scene->outlook.camera.position =
        (skirl_vec3){aim.x + 0.6F * reach, aim.y + 0.5F * reach, aim.z + reach};
}

/* Level, in rows, and pinned at the ends of their first edges. */
static bool hang_sheets(bench_scene *scene, skirl_cloth_desc desc, uint32_t side, uint32_t sheets) {
    const skirl_pin corners[] = {{.vertex = 0}, {.vertex = side - 1}};
    desc.columns = side;
    desc.rows = side;
    desc.scale = (skirl_vec3){SHEET_METRES, 1, SHEET_METRES};
    desc.mass = SHEET_KILOGRAMS;
    desc.pins = corners;
    desc.pin_count = 2;
    uint32_t across = (uint32_t)ceilf(sqrtf((float)sheets));
    float middle = (float)(across - 1) / 2;
    bool is_ok = true;
    for (uint32_t i = 0; is_ok && i < sheets; i++) {
        uint32_t row = i / across;
        desc.position =
            (skirl_vec3){SHEET_SPACING_METRES * ((float)(i % across) - middle), SHEET_HEIGHT_METRES,
                         SHEET_SPACING_METRES * ((float)row - middle)};
        is_ok = world_ok(scene->world, skirl_cloth_create(scene->world, &desc, NULL));
    }
    scene->sheet_side = side;
    scene->sheet_count = sheets;
    look_at(scene, (skirl_vec3){0, SHEET_HEIGHT_METRES - 1, -1}, 3 * (float)across);
    return is_ok;
}

static uint32_t side_of(uint32_t count) {
    return (uint32_t)roundf(sqrtf((float)count));
}

bool fill_sheet(bench_scene *scene, uint32_t count) {
    return hang_sheets(scene, skirl_cloth_defaults(), side_of(count), 1);
}

bool fill_bare_sheet(bench_scene *scene, uint32_t count) {
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.stiffness = 1;
    desc.bending = 0;
    desc.damping = 0;
    desc.wind_response = 0;
    return hang_sheets(scene, desc, side_of(count), 1);
}

static bool hang_in_wind(bench_scene *scene, uint32_t count, bool meet) {
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.meets_bodies = meet;
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.direction = (skirl_vec3){0, 0, 1};
    wind.radius = 1000;
    skirl_wind handle;
    return world_ok(scene->world, skirl_wind_create(scene->world, &wind, &handle)) &&
           hang_sheets(scene, desc, desc.columns, count / (desc.columns * desc.rows));
}

bool fill_sheets(bench_scene *scene, uint32_t count) {
    return hang_in_wind(scene, count, false);
}

bool fill_meeting_sheets(bench_scene *scene, uint32_t count) {
    return hang_in_wind(scene, count, true);
}

bool fill_crowd(bench_scene *scene, uint32_t count) {
    float width = CROWD_SIGHT_METRES * sqrtf(PI * (float)count / (AGENT_NEIGHBOURS + 1));
    skirl_crowd_desc desc = skirl_crowd_defaults();
    desc.agent_count = count;
    desc.scale = (skirl_vec3){width, 0, width};
    desc.avoidance_radius = CROWD_SIGHT_METRES;
    desc.agent_radius = AGENT_METRES;
    look_at(scene, (skirl_vec3){0, 0, 0}, 30);
    return world_ok(scene->world, skirl_crowd_create(scene->world, &desc, NULL));
}

static bool add_box(bench_scene *scene, skirl_vec3 position, skirl_vec3 scale) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.position = position;
    desc.scale = scale;
    skirl_collider handle;
    return world_ok(scene->world, skirl_collider_create(scene->world, &desc, &handle));
}

static bool add_bin(bench_scene *scene, float width, float height) {
    const float wall = BIN_WALL_METRES;
    float out = (width + wall) / 2;
    float span = width + 2 * wall;
    return add_box(scene, (skirl_vec3){0, -wall / 2, 0}, (skirl_vec3){span, wall, span}) &&
           add_box(scene, (skirl_vec3){-out, height / 2, 0}, (skirl_vec3){wall, height, span}) &&
           add_box(scene, (skirl_vec3){out, height / 2, 0}, (skirl_vec3){wall, height, span}) &&
           add_box(scene, (skirl_vec3){0, height / 2, -out}, (skirl_vec3){span, height, wall}) &&
           add_box(scene, (skirl_vec3){0, height / 2, out}, (skirl_vec3){span, height, wall});
}

/* The same on every machine. */
static float draw(uint32_t *state, float low, float high) {
    *state = *state * 1664525U + 1013904223U;
    return low + (high - low) * (float)(*state >> 8) / (float)(1U << 24);
}

static void draw_piece(uint32_t *state, skirl_rigid_desc *desc) {
    float *sides[] = {&desc->scale.x, &desc->scale.y, &desc->scale.z};
    float *turn[] = {&desc->rotation.x, &desc->rotation.y, &desc->rotation.z, &desc->rotation.w};
    for (int axis = 0; axis < 3; axis++) {
        *sides[axis] = draw(state, 0.35F, 0.46F);
    }
    for (int part = 0; part < 4; part++) {
        *turn[part] = draw(state, -1, 1);
    }
}

/* Boxes of mixed sizes, each turned its own way, over a bin. */
bool fill_pile(bench_scene *scene, uint32_t count) {
    uint32_t across = side_of(count / PILE_LAYERS);
    float middle = (float)(across - 1) / 2;
    float width = PILE_SPACING_METRES * (float)across;
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.density = 2000;
    uint32_t state = 1;
    bool is_ok = add_bin(scene, width, 2 * PILE_SPACING_METRES * PILE_LAYERS);
    for (uint32_t i = 0; is_ok && i < count && i < MAX_PIECES; i++) {
        uint32_t row = i / across % across;
        uint32_t layer = i / (across * across);
        desc.position = (skirl_vec3){PILE_SPACING_METRES * ((float)(i % across) - middle),
                                     PILE_SPACING_METRES * ((float)layer + 0.5F),
                                     PILE_SPACING_METRES * ((float)row - middle)};
        draw_piece(&state, &desc);
        is_ok = world_ok(scene->world, skirl_rigid_create(scene->world, &desc, &scene->pieces[i]));
        scene->piece_count = i + 1;
    }
    look_at(scene, (skirl_vec3){0, 1, 0}, width + 4);
    return is_ok;
}

bool fill_waking_pile(bench_scene *scene, uint32_t count) {
    scene->is_kept_awake = true;
    return fill_pile(scene, count);
}
