/* `environment` and `post_processing` blocks. */
#include "scene/reader.h"

#include "base/maths.h"
#include "effects/definition_rows.h"
#include "schema/color.h"

#define FIELD(field) offsetof(skl_environment, field)
#define UNSAID (-1)
#define FAR_FOG_DEPTH 1.6F /* exp(-1.6) is a fifth. */
#define THICKEST_FOG 1000  /* 1/m */
#define GRAVITY_ROW                                                                                \
    {                                                                                              \
        "gravity", SKL_VECTOR, FIELD(gravity), "One number is along y.", -1000, 1000, "m/s²",      \
            SKL_UPRIGHT                                                                            \
    }

static const skl_environment environment_defaults = {.gravity = {0, -9.81F, 0},
                                                     .shadows = true,
                                                     .exposure = 1,
                                                     .has_bloom = true,
                                                     .bloom = 1,
                                                     .ambient_light = UNSAID,
                                                     .ambient_from_below = UNSAID,
                                                     .fog_density = UNSAID,
                                                     .clouds = UNSAID,
                                                     .stars = UNSAID};

static const skl_row ambient_rows[] = {
    {"intensity", SKL_NUMBER, FIELD(ambient_light), "The sky's, without it.", 0, 1.0e4,
     .flags = SKL_NO_DEFAULT},
    {"color", SKL_COLOR, FIELD(ambient_color), "The sky's, without it.", .flags = SKL_NO_DEFAULT},
    {"from_below", SKL_NUMBER, FIELD(ambient_from_below),
     "As a share of that from above. 0.4 without it.", SKL_SHARE, .flags = SKL_NO_DEFAULT},
    {0}};

static const skl_row sky_rows[] = {
    {"type name preset", SKL_NAME, FIELD(skybox),
     "A word in the name picks one of the stage's skies."},
    {"top top_color color", SKL_COLOR, FIELD(background), "`background`.", .flags = SKL_NO_DEFAULT},
    {"bottom bottom_color horizon", SKL_COLOR, FIELD(horizon_color), "`horizon_color`.",
     .flags = SKL_NO_DEFAULT},
    {0}};

static const skl_row fog_rows[] = {
    {"enabled", SKL_BOOL, FIELD(has_fog), "True once the module is named.",
     .flags = SKL_NO_DEFAULT},
    {"density", SKL_NUMBER, FIELD(fog_density), "Light falls off as exp(-density × distance).", 0,
     THICKEST_FOG, "1/m", SKL_NO_DEFAULT},
    {"far end", SKL_NUMBER, FIELD(fog_far), "With no `density`, a fifth of the light is left here.",
     SKL_DISTANCE, SKL_NO_DEFAULT},
    {"color", SKL_COLOR, FIELD(fog_color), "The sky's, without it.", .flags = SKL_NO_DEFAULT},
    {0}};

static const skl_row bloom_rows[] = {
    {"enabled", SKL_BOOL, FIELD(has_bloom), "Bright light spreads."},
    {"intensity strength", SKL_NUMBER, FIELD(bloom), "How much.", 0, 100},
    {0}};

static const skl_row vignette_rows[] = {
    {"intensity darkness", SKL_NUMBER, FIELD(vignette), "How dark they get, up to 1.", 0, 10}, {0}};

static const skl_row environment_rows[] = {
    GRAVITY_ROW,
    {"prewarm", SKL_NUMBER, FIELD(prewarm), "Seconds of the whole scene that run before time 0.", 0,
     3600, .unit = "s"},

    {"background background_color sky_color", SKL_COLOR, FIELD(background),
     "In place of the sky's.", .flags = SKL_NO_DEFAULT},
    {"horizon_color", SKL_COLOR, FIELD(horizon_color), "In place of the sky's.",
     .flags = SKL_NO_DEFAULT},
    {"clouds", SKL_NUMBER, FIELD(clouds), "Cover, in place of the sky's.", SKL_SHARE,
     SKL_NO_DEFAULT},
    {"stars", SKL_NUMBER, FIELD(stars), "Brightness, in place of the sky's.", SKL_SHARE,
     SKL_NO_DEFAULT},
    {"moon", SKL_NUMBER, FIELD(moon),
     "The size of a disc where the first directional light comes from; 1 is 2° across.", 0, 20},
    {"city_glow", SKL_COLOR, FIELD(city_glow), "Lights the horizon, and the clouds from below.",
     .flags = SKL_NO_DEFAULT},
    {"sun_direction", SKL_VECTOR, FIELD(sun_direction), "The way that its light travels.", -1.0e6,
     1.0e6, .flags = SKL_NO_DEFAULT},
    {"shadows", SKL_BOOL, FIELD(shadows), "False turns all of them off."},
    {"beams", SKL_NUMBER, FIELD(beams), "How much lamps glow in the air.", 0, 1000},
    {"exposure", SKL_NUMBER, FIELD(exposure), "A factor; 0 or less is in stops.", -20, 1.0e4},
    {"skybox sky preset", SKL_MODULE, .help = "The sky.", .rows = sky_rows},
    {"ambient_light ambient", SKL_MODULE, .help = "Light from every side.", .rows = ambient_rows},
    {"fog", SKL_MODULE, .help = "Haze with distance.", .flags = SKL_SWITCHED, .rows = fog_rows,
     .skipped = "near start type mode"},
    {"bloom", SKL_MODULE, .help = "Glow round bright light.", .flags = SKL_SWITCHED,
     .rows = bloom_rows, .skipped = "threshold radius"},
    {"vignette", SKL_MODULE, .help = "Darker corners.", .rows = vignette_rows,
     .skipped = "enabled offset smoothness"},
    {0}};

static const skl_shortcut environment_shortcuts[] = {
    {"ambient_intensity", "ambient_light", "intensity"},
    {"ambient_color", "ambient_light", "color"},
    {"fog_enabled", "fog", "enabled"},
    {"fog_density", "fog", "density"},
    {"fog_color", "fog", "color"},
    {0}};

const skl_row skl_environment_module = {SKL_ENVIRONMENT_KEYWORDS,
                                        SKL_MODULE,
                                        .help =
                                            "All such blocks are merged in the order of the file, "
                                            "with `@world { }` and the `gravity` of `physics { }`.",
                                        .rows = environment_rows,
                                        .shortcuts = environment_shortcuts,
                                        .defaults = &environment_defaults};

void skl_start_environment(skirl_scene *scene) {
    scene->environment = environment_defaults;
}

static void read_keys(skl_reader *reader, skl_block *block, const skl_row *module) {
    skl_environment *environment = &reader->scene->environment;
    skl_read_items(reader, block, (skl_target[]){{module, environment}, {0}});
    bool has_density = false;
    bool has_switch = false;
    for (uint32_t i = 0; i < block->count; i++) {
        const skl_node *node = block->items[i].node;
        reader->scene->sets_gravity |= skl_node_is(node, "gravity");
        has_density |= skl_node_is(node, "fog_density");
        has_switch |= skl_node_is(node, "fog_enabled");
    }
    environment->has_fog |= has_density && !has_switch;
}

void skl_read_environment(skl_reader *reader, skl_block *block) {
    read_keys(reader, block, &skl_environment_module);
    skl_settle_frame(reader, block);
    skl_read_rest(reader, block);
}

void skl_read_world(skl_reader *reader, skl_block *block) {
    read_keys(reader, block, &skl_environment_module);
    skl_read_group(reader, block);
}

void skl_read_physics(skl_reader *reader, skl_block *block) {
    static const skl_row rows[] = {GRAVITY_ROW, {0}};
    static const skl_row module = {"physics", SKL_MODULE, .rows = rows};
    read_keys(reader, block, &module);
    skl_read_group(reader, block);
}

static bool has_liquid(const skirl_scene *scene) {
    bool is_found = false;
    for (uint32_t i = 0; i < scene->fluids.count; i++) {
        const skl_scene_fluid *fluid = scene->fluids.items[i];
        is_found |= fluid->desc.type == SKIRL_FLUID_LIQUID;
    }
    return is_found;
}

void skl_finish_environment(skirl_scene *scene) {
    skl_environment *environment = &scene->environment;
    /* Clear water is seen by what it mirrors, and the usual sky is a dim one. */
    if (!environment->skybox && environment->background.a == 0 && has_liquid(scene)) {
        environment->skybox = "day";
    }
    if (environment->skybox && environment->background.a == 0) {
        skl_parse_color(environment->skybox, &environment->background);
    }
    if (environment->exposure <= 0) {
        environment->exposure = (float)skl_exp(environment->exposure * skl_log(2));
    }
    if (environment->fog_density < 0 && environment->fog_far > 0) {
        environment->fog_density = skl_min(FAR_FOG_DEPTH / environment->fog_far, THICKEST_FOG);
    }
    environment->fog_density = environment->has_fog ? environment->fog_density : 0;
    environment->vignette = skl_min(environment->vignette, 1);
}

const skl_environment *skl_scene_environment(const skirl_scene *scene) {
    return &scene->environment;
}
