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

#define NAME_BYTES 64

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

static bool read_script(const char *name, const char *const *overrides, uint32_t override_count,
                        skirl_scene **script) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = skirl_builtin_scene_text(name);
    desc.length = desc.text ? strlen(desc.text) : 0;
    desc.overrides = overrides;
    desc.override_count = override_count;
    skirl_error error;
    return skirl_scene_read(&desc, script, &error) == SKIRL_OK || fail("%s", error.message);
}

static bool name_fluid(const char *scene_name, char *fluid) {
    skirl_scene *script = NULL;
    bool is_read = read_script(scene_name, NULL, 0, &script);
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; is_read && !*fluid && skirl_scene_get_object(script, i, &object); i++) {
        for (uint32_t trait = 0; trait < object.trait_count; trait++) {
            if (strcmp(object.traits[trait], "fluid") == 0) {
                snprintf(fluid, NAME_BYTES, "%s", object.name);
            }
        }
    }
    skirl_scene_destroy(script);
    return is_read;
}

/* A built-in scene, with so many particles in its first fluid. */
static bool start_script(bench_scene *scene, const char *name, uint32_t count,
                         bool has_whitewater) {
    char fluid[NAME_BYTES] = "";
    if (!name_fluid(name, fluid)) {
        return false;
    }
    char particles[2 * NAME_BYTES];
    char calm[2 * NAME_BYTES];
    snprintf(particles, sizeof particles, "%s.particle_count=%u", fluid, count);
    snprintf(calm, sizeof calm, "%s.whitewater=0", fluid);
    if (!read_script(name, (const char *const[]){particles, calm}, has_whitewater ? 1 : 2,
                     &scene->script)) {
        return false;
    }
    scene->outlook.is_daylit = true;
    skirl_scene_get_camera(scene->script, &scene->outlook.camera);
    return world_ok(scene->world, skirl_scene_start(scene->script, scene->world)) &&
           find_fluid(scene, fluid);
}

bool fill_ocean(bench_scene *scene, uint32_t count) {
    return start_script(scene, "ocean", count, true);
}

bool fill_plain_ocean(bench_scene *scene, uint32_t count) {
    return start_script(scene, "ocean", count, false);
}

bool fill_drape(bench_scene *scene, uint32_t count) {
    return start_script(scene, "drape", count, true);
}
