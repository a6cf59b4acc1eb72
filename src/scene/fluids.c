/* The keys of `@fluid`. */
#include "scene/reader.h"

#include "schema/color.h"

#define KEY(field) offsetof(fluid_keys, field)
#define DESC(field) offsetof(fluid_keys, desc.field)
#define LOOK(field) offsetof(fluid_keys, look.field)
#define LENT_KEYS "velocity color colour opacity"

typedef enum substance { WATER, GAS, HONEY, OIL } substance;

/* NaN where it is unsaid. */
typedef struct fluid_keys {
    skirl_fluid_desc desc;
    skirl_fluid_look_desc look;
    substance substance;
    float viscosity;
    skirl_vec3 cells;
    skirl_color shallow; /* Unsaid if its alpha is 0. */
    float transparency;
    float opacity;
    bool shows_tank;
} fluid_keys;

/* What a `type` sets, unless the file does. Zero leaves it to the solver. */
static const struct {
    skirl_fluid_type type;
    float viscosity;    /* Pa·s */
    float rest_density; /* kg/m³ */
    const char *color;
    bool is_foamless;
} substances[] = {[WATER] = {SKIRL_FLUID_LIQUID},
                  [GAS] = {SKIRL_FLUID_GAS},
                  [HONEY] = {SKIRL_FLUID_LIQUID, 10, 1420, "#e08a12", true},
                  [OIL] = {SKIRL_FLUID_LIQUID, 0.08F, 915, "#c9b227", true}};

static const skl_choice types[] = {
    {"liquid water", WATER}, {"gas smoke", GAS}, {"honey", HONEY}, {"oil", OIL}, {0}};

static const skl_choice boundaries[] = {
    {"tank closed", SKIRL_BOUNDARY_TANK}, {"open", SKIRL_BOUNDARY_OPEN}, {0}};

static const skl_choice displays[] = {{"surface ssfr smoke", SKIRL_DISPLAY_SURFACE},
                                      {"speed particles points", SKIRL_DISPLAY_SPEED},
                                      {"pressure", SKIRL_DISPLAY_PRESSURE},
                                      {"hidden none", SKIRL_DISPLAY_HIDDEN},
                                      {0}};

static const skl_row fluid_rows[] = {
    {"type", SKL_CHOICE, KEY(substance),
     "Also water or smoke. Honey and oil are liquids with their own viscosity, density and colour.",
     .choices = types},
    {"particle_count count", SKL_WHOLE, DESC(particle_count),
     "Exactly so many fill its shape. With 0 it starts empty.", 0, SKIRL_MAX_FLUID_PARTICLES},
    {"max_particles", SKL_WHOLE, DESC(max_particles),
     "With those that inflows pour. Without it, enough to fill the tank, within bounds.", 0,
     SKIRL_MAX_FLUID_PARTICLES, .flags = SKL_NO_DEFAULT},
    {"velocity initial_velocity", SKL_VECTOR, DESC(velocity), "At the start.", SKL_SPEED,
     SKL_UPRIGHT},
    {"boundary", SKL_CHOICE, DESC(boundary),
     "An open fluid has no walls, and what leaves it is removed.", .choices = boundaries},
    {"boundary_min bounds_min", SKL_VECTOR, DESC(boundary_min),
     "In the world. Without it, a tank has the object's footprint and floor.", SKL_COORDINATE},
    {"boundary_max bounds_max", SKL_VECTOR, DESC(boundary_max),
     "Without it, there is room above the object, its inflows and their jets.", SKL_COORDINATE},
    {"show_tank", SKL_BOOL, KEY(shows_tank), "Draws the walls as glass."},
    {"viscosity", SKL_NUMBER, KEY(viscosity), "0.01 for a liquid, 0.00002 for a gas.", 0, 1.0e6,
     "Pa·s"},
    {"rest_density density", SKL_NUMBER, DESC(rest_density),
     "1000 for a liquid, 0.9 for a gas, which rises if it is below air's 1.2.", 0.001, 1.0e5,
     "kg/m³", SKL_NO_DEFAULT},
    {"bulk_modulus", SKL_NUMBER, DESC(bulk_modulus),
     "Stiffer costs more substeps. Without it, from its depth and its fall.", 0, 1.0e12, "Pa",
     SKL_NO_DEFAULT},
    {"grid_resolution", SKL_VECTOR, KEY(cells),
     "Cells along the boundary's longest side: one number, or the largest of three. Without it, "
     "a cell holds 8 particles.",
     0, SKIRL_MAX_GRID_RESOLUTION, .flags = SKL_NO_DEFAULT},
    {"max_substeps", SKL_WHOLE, DESC(max_substeps),
     "In a sixtieth of a second. A fluid that needs more is softened.", 1, SKIRL_MAX_SUBSTEPS},
    {"whitewater foam splash_particles", SKL_NUMBER, DESC(whitewater),
     "Scales spray, foam and bubbles; false is 0. Without it, 1, or 0 for honey and oil.", 0, 10,
     .flags = SKL_MAY_BE_TRUTH},
    {"turbulence", SKL_NUMBER, DESC(turbulence), "A gas's fine eddies, as a share of its speed.", 0,
     10},
    {"lifetime", SKL_NUMBER, DESC(lifetime), "Until a gas has faded away. 0 is never.", 0, 600,
     "s"},
    {"display render_mode", SKL_CHOICE, LOOK(display),
     "Speed and pressure show the particles, coloured by those.", .choices = displays},
    {"color colour color_deep deep_color", SKL_COLOR, LOOK(color),
     "What its depths scatter back. Without it, the object's, or clear water or grey smoke.",
     .flags = SKL_NO_DEFAULT},
    {"absorption_color", SKL_COLOR, LOOK(absorption_color),
     "What is left of white light after `absorption_distance`. Without it, from `color`.",
     .flags = SKL_NO_DEFAULT},
    {"color_shallow shallow_color", SKL_COLOR, KEY(shallow),
     "An `absorption_color` that also lightens `color`, so that it shows over a dark bottom.",
     .flags = SKL_NO_DEFAULT},
    {"absorption_distance", SKL_NUMBER, LOOK(absorption_distance), "Without it, from its depth.",
     1.0e-6, SKL_MAX_LENGTH, "m", SKL_NO_DEFAULT},
    {"transparency", SKL_NUMBER, KEY(transparency),
     "In place of that. At t, the distance is t / (1 - t) times half the object's height.",
     SKL_SHARE},
    {"opacity", SKL_NUMBER, KEY(opacity), "1 - `transparency`.", SKL_SHARE},
    {"resolution_scale", SKL_NUMBER, LOOK(resolution_scale),
     "The size at which it is drawn, as a share of the view's.", 0.125, 1},
    {"filter_iterations", SKL_WHOLE, LOOK(filter_iterations), "More give a smoother surface.", 0,
     8},
    {0}};

const skl_row skl_fluid_module = {
    "@fluid", SKL_MODULE,
    .help = "A liquid or a gas that starts as the object's shape. Beside the trait, its keys may "
            "start with `fluid_`.",
    .rows = fluid_rows, .skipped = "surface_tension wave_speed particle_radius"};

static fluid_keys unsaid_keys(void) {
    fluid_keys keys = {.desc = skirl_fluid_defaults(),
                       .look = skirl_fluid_look_defaults(),
                       .viscosity = NAN,
                       .transparency = NAN,
                       .opacity = NAN};
    keys.desc.boundary_min = SKL_UNSAID_VECTOR;
    keys.desc.boundary_max = SKL_UNSAID_VECTOR;
    keys.desc.whitewater = NAN;
    return keys;
}

void skl_describe_fluid(skl_page *page) {
    fluid_keys keys = unsaid_keys();
    skl_describe(page, &skl_fluid_module, &keys);
}

static skirl_fluid_desc desc_of(const fluid_keys *keys) {
    skirl_fluid_desc desc = keys->desc;
    desc.type = substances[keys->substance].type;
    if (!isnan(keys->viscosity)) {
        desc.viscosity = keys->viscosity;
    } else if (substances[keys->substance].viscosity > 0) {
        desc.viscosity = substances[keys->substance].viscosity;
    }
    if (desc.rest_density == 0) {
        desc.rest_density = substances[keys->substance].rest_density;
    }
    if (isnan(desc.whitewater)) {
        desc.whitewater =
            substances[keys->substance].is_foamless ? 0 : skirl_fluid_defaults().whitewater;
    }
    desc.grid_resolution = (uint32_t)ceilf(skl_peak(keys->cells));
    return desc;
}

static skirl_color midway(skirl_color a, skirl_color b) {
    return (skirl_color){(a.r + b.r) / 2, (a.g + b.g) / 2, (a.b + b.b) / 2, a.a};
}

static skirl_fluid_look_desc look_of(const fluid_keys *keys, const skirl_color *material) {
    skirl_fluid_look_desc look = keys->look;
    const char *own = substances[keys->substance].color;
    if (look.color.a == 0 && material) {
        look.color = *material;
    } else if (look.color.a == 0 && own) {
        skl_parse_color(own, &look.color);
    }
    if (keys->shallow.a > 0) {
        look.absorption_color = look.absorption_color.a > 0 ? look.absorption_color : keys->shallow;
        look.color = look.color.a > 0 ? midway(look.color, keys->shallow) : keys->shallow;
    }
    return look;
}

void skl_read_fluid(skl_reader *reader, skl_block *block, const skl_object *object,
                    const skl_host *host) {
    const skl_node *node = skl_find_trait(block, SKL_FLUID_TRAIT);
    skl_scene_fluid *fluid = node ? skl_add_limited(reader, block, &reader->scene->fluids,
                                                    sizeof *fluid, SKIRL_MAX_FLUIDS, "fluids")
                                  : NULL;
    if (!fluid) {
        return;
    }
    skl_trait trait = {SKL_FLUID_TRAIT, "fluid_",
                       host->has_free_type ? LENT_KEYS " type" : LENT_KEYS};
    fluid_keys keys = unsaid_keys();
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_fluid_module, &keys}, {0}});
    block->frame->velocity = (skirl_vec3){0};
    keys.look.emissive = object->shown.emissive;
    *fluid = (skl_scene_fluid){.block = block,
                               .object = object,
                               .name = block->name,
                               .place = node->place,
                               .desc = desc_of(&keys),
                               .look = look_of(&keys, host->has_look ? &object->shown.color : NULL),
                               .transparency =
                                   isnan(keys.transparency) ? 1 - keys.opacity : keys.transparency,
                               .shows_tank = keys.shows_tank};
}
