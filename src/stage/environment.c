/* The sky, the ambient light and the film, from a scene's environment. */
#include "stage/set.h"

#include "base/alloc.h"
#include "scene/setting.h"

#include <ctype.h>

#define DEFAULT_AMBIENT 0.35F
#define DEFAULT_FOG_DENSITY 0.01F
#define GROUND_SHARE 0.3F /* Of the sky's light. */
/* The automatic view may stand much farther off than the scene's haze was meant for. */
#define DEEPEST_FRAMED_HAZE 0.15F
#define MOST_WORDS 6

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
     .sun_color = {0.84F, 0.82F, 0.79F},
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

static skl_stage_sky sky_of(const skl_environment *given, const sky_preset *preset) {
    bool is_plain = given->background.a > 0;
    skl_stage_sky sky = {.zenith = skl_said_color(given->background, preset->zenith),
                         .clouds = skl_said(given->clouds, is_plain ? 0 : preset->clouds),
                         .stars = skl_said(given->stars, is_plain ? 0 : preset->stars),
                         .beams = given->beams};
    sky.horizon = skl_said_color(given->horizon_color, is_plain ? sky.zenith : preset->horizon);
    sky.ground =
        is_plain ? sky.zenith : skl_scale(skl_mix3(sky.zenith, sky.horizon, 0.4F), GROUND_SHARE);
    sky.ambient = skl_scale(skl_said_color(given->ambient_color, preset->ambient_tint),
                            SKL_AMBIENT_RADIANCE * skl_said(given->ambient_light, DEFAULT_AMBIENT));
    sky.haze = skl_said_color(given->fog_color, sky.horizon);
    sky.haze_density = given->has_fog ? skl_said(given->fog_density, DEFAULT_FOG_DENSITY) : 0;
    return sky;
}

void skl_set_environment(skl_set *set, const skirl_scene *scene, skl_lamp *sun) {
    const skl_environment *given = skl_scene_environment(scene);
    const sky_preset *preset = find_preset(given->skybox);
    set->sky = sky_of(given, preset);
    set->film = (skl_stage_film){.exposure = given->exposure,
                                 .bloom = given->has_bloom ? given->bloom : 0,
                                 .vignette = given->vignette};
    if (!skl_scene_has_camera(scene)) {
        float metres = skl_length(skl_sub(set->camera.look_at, set->camera.position));
        set->sky.haze_density = skl_min(set->sky.haze_density, DEEPEST_FRAMED_HAZE / metres);
    }
    skirl_vec3 usual = skl_normalize(preset->sun_direction, preset->sun_direction);
    *sun = (skl_lamp){.is_sun = true,
                      .direction = skl_normalize(given->sun_direction, usual),
                      .intensity = skl_scale(preset->sun_color, SKL_SUN_IRRADIANCE),
                      .casts_shadows = given->shadows};
}
