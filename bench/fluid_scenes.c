/* What the cases of fluid simulate. */
#include "scenes.h"

#include "command/messages.h"

#include <math.h>
#include <string.h>

/* The tank for a million particles, in cells. Other counts scale its floor, and keep the depth. */
#define TANK_PARTICLES 1.0e6F
#define TANK_LENGTH 324.0F
#define TANK_HEIGHT 40.0F
#define TANK_WIDTH 80.0F

#define DAM_BREAK_VISCOSITY (0.1F * DAM_BREAK_PACE)

bool fill_dam_break(bench_scene *scene, uint32_t count) {
    float scale = sqrtf((float)count / TANK_PARTICLES);
    skirl_vec3 tank = {roundf(TANK_LENGTH * scale), TANK_HEIGHT, roundf(TANK_WIDTH * scale)};
    float depth = (float)count / DAM_BREAK_DENSITY / (tank.x / 2 * tank.z);

    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = count;
    desc.position = (skirl_vec3){-tank.x / 4, depth / 2, 0};
    desc.scale = (skirl_vec3){tank.x / 2, depth, tank.z};
    desc.boundary_min = (skirl_vec3){-tank.x / 2, 0, -tank.z / 2};
    desc.boundary_max = (skirl_vec3){tank.x / 2, tank.y, tank.z / 2};
    desc.grid_resolution = (uint32_t)fmaxf(tank.x, tank.y);
    desc.rest_density = DAM_BREAK_DENSITY;
    desc.bulk_modulus = DAM_BREAK_MODULUS;
    desc.viscosity = DAM_BREAK_VISCOSITY;
    desc.whitewater = 0;

    float reach = (float)desc.grid_resolution;
    scene->outlook.is_daylit = true;
    scene->outlook.camera.position =
        (skirl_vec3){0.15F * reach, 0.3F * reach + depth, 0.75F * reach};
    scene->outlook.camera.look_at = (skirl_vec3){0, depth / 2, 0};
    return world_ok(scene->world, skirl_fluid_create(scene->world, &desc, &scene->fluid));
}

static bool find_fluid(bench_scene *scene, const char *name) {
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(scene->script, i, &entry); i++) {
        if (strcmp(entry.name, name) == 0) {
            scene->fluid = entry.selection.fluid;
        }
    }
    skirl_fluid_stats stats = {.size = sizeof stats};
    bool is_found =
        world_ok(scene->world, skirl_fluid_get_stats(scene->world, scene->fluid, &stats));
    scene->outlook.floor_height = stats.boundary_min.y;
    return is_found;
}

static bool start_ocean(bench_scene *scene, uint32_t count, bool has_whitewater) {
    char setting[64];
    snprintf(setting, sizeof setting, "Ocean.particle_count=%u", count);
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = skirl_builtin_scene_text("ocean");
    desc.length = desc.text ? strlen(desc.text) : 0;
    desc.overrides = (const char *const[]){setting, "Ocean.whitewater=0"};
    desc.override_count = has_whitewater ? 1 : 2;
    skirl_error error;
    if (skirl_scene_read(&desc, &scene->script, &error) != SKIRL_OK) {
        return fail("%s", error.message);
    }
    scene->outlook.is_daylit = true;
    skirl_scene_get_camera(scene->script, &scene->outlook.camera);
    return world_ok(scene->world, skirl_scene_start(scene->script, scene->world)) &&
           find_fluid(scene, "Ocean");
}

bool fill_ocean(bench_scene *scene, uint32_t count) {
    return start_ocean(scene, count, true);
}

bool fill_plain_ocean(bench_scene *scene, uint32_t count) {
    return start_ocean(scene, count, false);
}
