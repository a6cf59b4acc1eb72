/* The sky, the ambient light and the film, from a scene's environment or a host's. */
#include "stage/stage.h"

#include "base/alloc.h"
#include "base/error.h"
#include "scene/setting.h"
#include "stage/temporal/temporal.h"
#include "world/world.h"

#include <ctype.h>

#define DEFAULT_AMBIENT 0.35F
#define DEFAULT_FROM_BELOW 0.4F
#define DEFAULT_FOG_DENSITY 0.01F
#define GROUND_SHARE 0.3F /* Of the sky's light. */
/* The automatic view may stand much farther off than the scene's haze was meant for. */
#define DEEPEST_FRAMED_HAZE 0.15F
#define MOST_WORDS 6
#define MOON_RADIANS 0.01745F /* Its radius, at a size of 1. */
#define MOON_RADIANCE 3.6F
#define HORIZON_GLOW_SHARE 0.6F /* Of a city's glow. */

typedef struct sky_preset {
    const char *words[MOST_WORDS]; /* A sky's name picks the first preset that has part of it. */
    skirl_vec3 zenith, horizon;
    skirl_vec3 ambient_tint;
    skirl_vec3 sun_color, sun_direction;
    float clouds, stars;
} sky_preset;

static const sky_preset presets[] = {
    {.words = {"space", "void", "star", "nebula", "galax", "cosm"},
     .zenith = {0.001F, 0.001F, 0.004F},
     .horizon = {0.006F, 0.005F, 0.016F},
     .ambient_tint = {0.75F, 0.8F, 1},
     .sun_color = {0.6F, 0.62F, 0.7F},
     .sun_direction = {-0.5F, -0.7F, -0.5F},
     .stars = 1},
    {.words = {"night", "moon", "dark", "cyber", "neon"},
     .zenith = {0.002F, 0.004F, 0.014F},
     .horizon = {0.02F, 0.028F, 0.065F},
     .ambient_tint = {0.55F, 0.68F, 1},
     .sun_color = {0.3F, 0.37F, 0.55F},
     .sun_direction = {-0.5F, -0.7F, -0.5F},
     .stars = 0.6F},
    {.words = {"sunset", "sunrise", "dusk", "dawn", "evening", "twilight"},
     .zenith = {0.05F, 0.08F, 0.24F},
     .horizon = {0.8F, 0.36F, 0.17F},
     .ambient_tint = {0.9F, 0.78F, 1},
     .sun_color = {1, 0.68F, 0.42F},
     .sun_direction = {-0.75F, -0.45F, -0.48F},
     .clouds = 0.4F},
    {.words = {"overcast", "cloud", "storm", "rain", "fog", "industrial"},
     .zenith = {0.27F, 0.31F, 0.38F},
     .horizon = {0.52F, 0.55F, 0.58F},
     .ambient_tint = {0.92F, 0.96F, 1},
     .sun_color = {0.6F, 0.6F, 0.6F},
     .sun_direction = {-0.4F, -0.82F, -0.4F},
     .clouds = 0.8F},
    {.words = {"day", "noon", "clear", "sun", "sky", "forest"},
     .zenith = {0.09F, 0.24F, 0.62F},
     .horizon = {0.56F, 0.68F, 0.82F},
     .ambient_tint = {0.75F, 0.87F, 1},
     .sun_color = {1, 0.95F, 0.86F},
     .sun_direction = {-0.5F, -0.75F, -0.43F},
     .clouds = 0.35F},
    /* A studio, for every other name. It is dim, since additive effects wash out on bright things.
     */
    {.zenith = {0.012F, 0.017F, 0.034F},
     .horizon = {0.055F, 0.07F, 0.115F},
     .ambient_tint = {0.75F, 0.85F, 1},
     .sun_color = {0.92F, 0.9F, 0.865F},
     .sun_direction = {-0.5F, -0.75F, -0.43F}},
};

static bool has_word(const char *name, const char *word) {
    for (; *name; name++) {
        size_t length = 0;
        while (word[length] && tolower((unsigned char)name[length]) == word[length]) {
            length++;
        }
        if (!word[length]) {
            return true;
        }
    }
    return false;
}

static const sky_preset *find_preset(const char *name) {
    for (const sky_preset *preset = presets; name && preset->words[0]; preset++) {
        for (size_t i = 0; i < MOST_WORDS && preset->words[i]; i++) {
            if (has_word(name, preset->words[i])) {
                return preset;
            }
        }
    }
    return &presets[SKL_COUNT(presets) - 1];
}

static skirl_color opaque(skirl_vec3 rgb) {
    return (skirl_color){rgb.x, rgb.y, rgb.z, 1};
}

static skirl_vec3 glowing_horizon(const skirl_environment_desc *desc) {
    return skl_add_scaled(skl_rgb(desc->horizon), skl_rgb(desc->city_glow), HORIZON_GLOW_SHARE);
}

static void paint_sky(skirl_environment_desc *desc, const sky_preset *preset) {
    desc->zenith = opaque(preset->zenith);
    desc->horizon = opaque(preset->horizon);
    desc->ground = opaque(skl_scale(skl_mix3(preset->zenith, preset->horizon, 0.4F), GROUND_SHARE));
    desc->clouds = preset->clouds;
    desc->stars = preset->stars;
    desc->ambient_color = opaque(preset->ambient_tint);
    desc->haze_color = opaque(glowing_horizon(desc));
}

static skirl_environment_desc studio(void) {
    skirl_environment_desc desc = {sizeof desc, .ambient_light = DEFAULT_AMBIENT,
                                   .ambient_from_below = DEFAULT_FROM_BELOW, .exposure = 1,
                                   .bloom = 1};
    paint_sky(&desc, find_preset(NULL));
    return desc;
}

void skirl_environment_init(skirl_environment_desc *desc, size_t size) {
    skirl_environment_desc defaults = studio();
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_environment_set_sky(skirl_environment_desc *desc, const char *name) {
    SKL_TRY(SKL_REQUIRE(NULL, name));
    skirl_environment_desc full = studio();
    SKL_TRY(skl_take_desc(NULL, "skirl_environment", desc, &full));
    paint_sky(&full, find_preset(name));
    skl_give_struct(desc, desc->size, &full, sizeof full);
    return SKIRL_OK;
}

static skirl_result check_environment(skirl_error *error, const skirl_environment_desc *desc) {
    SKL_TRY(skl_check_color(error, "zenith", desc->zenith));
    SKL_TRY(skl_check_color(error, "horizon", desc->horizon));
    SKL_TRY(skl_check_color(error, "ground", desc->ground));
    SKL_TRY(skl_check_color(error, "city_glow", desc->city_glow));
    SKL_TRY(skl_check_color(error, "ambient_color", desc->ambient_color));
    SKL_TRY(skl_check_color(error, "haze_color", desc->haze_color));
    const skl_range_row rows[] = {{"clouds", desc->clouds, 0, 1},
                                  {"stars", desc->stars, 0, 1},
                                  {"moon", desc->moon, 0, 20},
                                  {"ambient_light", desc->ambient_light, 0, 1.0e4},
                                  {"ambient_from_below", desc->ambient_from_below, 0, 1},
                                  {"haze_density", desc->haze_density, 0, 1000},
                                  {"beams", desc->beams, 0, 1000},
                                  {"exposure", desc->exposure, 1.0e-7, 1.0e4},
                                  {"bloom", desc->bloom, 0, 100},
                                  {"vignette", desc->vignette, 0, 1}};
    return skl_check_ranges(error, rows, SKL_COUNT(rows));
}

skirl_result skirl_stage_set_environment(skirl_stage *stage, const skirl_environment_desc *desc) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_environment_desc full = {0};
    if (desc) {
        full = studio();
        SKL_TRY(skl_take_desc(&stage->world->error, "skirl_environment", desc, &full));
        SKL_TRY(check_environment(&stage->world->error, &full));
    }
    skl_history_compare(stage, &stage->own_environment, &full, sizeof full);
    stage->own_environment = full;
    return SKIRL_OK;
}

static void surround(const skirl_environment_desc *desc, skl_set *set) {
    set->sky = (skl_stage_sky){.zenith = skl_rgb(desc->zenith),
                               .clouds = desc->clouds,
                               .horizon = glowing_horizon(desc),
                               .stars = desc->stars,
                               .ground = skl_rgb(desc->ground),
                               .ambient = skl_scale(skl_rgb(desc->ambient_color),
                                                    SKL_AMBIENT_RADIANCE * desc->ambient_light),
                               .from_below = desc->ambient_from_below,
                               .beams = desc->beams,
                               .haze = skl_rgb(desc->haze_color),
                               .haze_density = desc->haze_density,
                               .city_glow = skl_rgb(desc->city_glow),
                               .moon_radius = desc->moon * MOON_RADIANS};
    set->film = (skl_stage_film){desc->exposure, desc->bloom, desc->vignette};
}

/* The moon is as pale as the light that it gives, however dim that is. */
static void hang_moon(skl_set *set) {
    skl_stage_sky *sky = &set->sky;
    sky->moon = (skirl_vec3){0};
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        float peak = skl_peak(lamp->intensity);
        if (lamp->is_sun && peak > 0) {
            skirl_vec3 tint =
                skl_mix3(skl_scale(lamp->intensity, 1 / peak), (skirl_vec3){1, 1, 1}, 0.6F);
            sky->to_moon = skl_scale(lamp->direction, -1);
            sky->moon = skl_scale(tint, MOON_RADIANCE);
            return;
        }
    }
}

void skl_stage_settle_environment(skirl_stage *stage) {
    skl_set *set = &stage->set;
    if (stage->own_environment.size != 0) {
        surround(&stage->own_environment, set);
    } else if (set->has_no_scene) {
        skirl_environment_desc defaults = studio();
        surround(&defaults, set);
    }
    hang_moon(set);
}

static skirl_environment_desc desc_of(const skl_environment *given, sky_preset sky) {
    bool is_plain = given->background.a > 0;
    sky.zenith = skl_said_color(given->background, sky.zenith);
    sky.horizon = skl_said_color(given->horizon_color, is_plain ? sky.zenith : sky.horizon);
    sky.clouds = skl_said(given->clouds, is_plain ? 0 : sky.clouds);
    sky.stars = skl_said(given->stars, is_plain ? 0 : sky.stars);
    sky.ambient_tint = skl_said_color(given->ambient_color, sky.ambient_tint);
    skirl_environment_desc desc = {
        .city_glow = given->city_glow,
        .moon = given->moon,
        .ambient_light = skl_said(given->ambient_light, DEFAULT_AMBIENT),
        .ambient_from_below = skl_said(given->ambient_from_below, DEFAULT_FROM_BELOW),
        .haze_density = given->has_fog ? skl_said(given->fog_density, DEFAULT_FOG_DENSITY) : 0,
        .beams = given->beams,
        .exposure = given->exposure,
        .bloom = given->has_bloom ? given->bloom : 0,
        .vignette = given->vignette};
    paint_sky(&desc, &sky);
    desc.ground = is_plain ? desc.zenith : desc.ground;
    desc.haze_color = given->fog_color.a > 0 ? given->fog_color : desc.haze_color;
    return desc;
}

void skl_set_environment(skl_set *set, const skirl_scene *scene, skl_lamp *sun) {
    const skl_environment *given = skl_scene_environment(scene);
    const sky_preset *preset = find_preset(given->skybox);
    skirl_environment_desc desc = desc_of(given, *preset);
    if (!skl_scene_has_camera(scene)) {
        float metres = skl_length(skl_sub(set->camera.look_at, set->camera.position));
        desc.haze_density = skl_min(desc.haze_density, DEEPEST_FRAMED_HAZE / metres);
    }
    surround(&desc, set);
    skirl_vec3 usual = skl_normalize(preset->sun_direction, preset->sun_direction);
    *sun = (skl_lamp){.is_sun = true,
                      .direction = skl_normalize(given->sun_direction, usual),
                      .intensity = skl_scale(preset->sun_color, SKL_SUN_IRRADIANCE),
                      .casts_shadows = given->shadows};
}
