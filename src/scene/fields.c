/* Wind zones and colliders. */
#include "scene/reader.h"

#define WIND(field) offsetof(skirl_wind_desc, field)
#define COLLIDABLE(field) offsetof(collidable_keys, field)
#define WIND_SPEED 0, 1.0e4, "m/s"

typedef struct collidable_keys {
    bool is_enabled;
    float friction;
    float restitution;
} collidable_keys;

static const skl_row wind_rows[] = {
    {"direction", SKL_VECTOR, WIND(direction), "Of any length; it turns with its object.", -1.0e6,
     1.0e6, .flags = SKL_HEADING},
    {"strength speed", SKL_NUMBER, WIND(strength), "The air's speed.", WIND_SPEED},
    {"radius", SKL_NUMBER, WIND(radius), "It is at full strength out to 0.7 of this.", 0.001,
     SKL_MAX_MAGNITUDE, "m"},
    {"turbulence", SKL_NUMBER, WIND(turbulence), "Eddies, as a share of the speed.", 0, 10},
    {"gust_frequency pulse_frequency", SKL_NUMBER, WIND(gust_frequency), "Gusts a second.", 0, 100,
     "1/s"},
    {"gust_strength", SKL_NUMBER, WIND(gust_strength), "The speed that a gust adds at its peak.",
     WIND_SPEED},
    {0}};

const skl_row skl_wind_module = {
    "@wind wind_zone", SKL_MODULE,
    .help = "A ball of moving air. Beside the trait, its keys may start with `wind_`.",
    .rows = wind_rows};

static const collidable_keys collidable_defaults = {true, 0.5F, 0.3F};

static const skl_row collidable_rows[] = {
    {"enabled", SKL_BOOL, COLLIDABLE(is_enabled), "False lets particles through."},
    {"friction", SKL_NUMBER, COLLIDABLE(friction),
     "Checked only: particles use their own `dampen`.", 0, 100},
    {"restitution bounciness", SKL_NUMBER, COLLIDABLE(restitution),
     "Checked only: particles use their own `bounce`.", 0, 10},
    {0}};

const skl_row skl_collidable_module = {
    "@collidable @collider",
    SKL_MODULE,
    .help = "Fluids, and particles with `collision`, meet the object's shape.",
    .rows = collidable_rows,
    .skipped = "shape type layer static",
    .defaults = &collidable_defaults};

static void add_zone(skl_reader *reader, skl_block *block) {
    static const skl_trait trait = {"wind", "wind_"};
    skl_zone *zone = skl_add_limited(reader, block, &reader->scene->zones, sizeof *zone,
                                     SKIRL_MAX_WINDS, "wind zones");
    if (zone) {
        *zone = (skl_zone){.frame = block->frame, .desc = skirl_wind_defaults()};
        skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_wind_module, &zone->desc}, {0}});
    }
}

void skl_read_wind_zone(skl_reader *reader, skl_block *block) {
    add_zone(reader, block);
    skl_read_frame(reader, block);
    skl_settle_frame(reader, block);
    skl_read_rest(reader, block);
}

bool skl_read_wind(skl_reader *reader, skl_block *block) {
    bool has_wind = skl_find_trait(block, "wind") != NULL;
    if (has_wind) {
        add_zone(reader, block);
    }
    return has_wind;
}

bool skl_read_collidable(skl_reader *reader, skl_block *block, const skl_object *object) {
    static const skl_trait trait = {"collidable collider"};
    if (!skl_find_trait(block, trait.names)) {
        return false;
    }
    collidable_keys keys = collidable_defaults;
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_collidable_module, &keys}, {0}});
    /* A fluid collides by itself, and a solid tap would keep its fluid out. */
    bool is_solid = keys.is_enabled && !skl_find_trait(block, SKL_FLUID_TRAIT " " SKL_TAP_TRAITS);
    skl_solid *solid = is_solid ? skl_add_limited(reader, block, &reader->scene->solids,
                                                  sizeof *solid, SKIRL_MAX_COLLIDERS, "colliders")
                                : NULL;
    if (solid) {
        solid->object = object;
    }
    return true;
}
