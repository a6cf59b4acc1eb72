/* Wind zones and colliders. */
#include "scene/reader.h"

#define WIND(field) offsetof(skirl_wind_desc, field)
#define WIND_SPEED 0, 1.0e4, "m/s"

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

/* Colliders that bake one mesh alike share its surface. */
static void share_surface(skl_solid *solid, skl_scene_mesh *mesh) {
    const skl_solid *last = mesh->baker;
    if (!last || last->is_ground != solid->is_ground ||
        last->field.resolution != solid->field.resolution ||
        last->field.thickness != solid->field.thickness ||
        last->field.is_hollow != solid->field.is_hollow) {
        mesh->baker = solid;
    }
    solid->baker = mesh->baker;
}

void skl_add_solid(skl_reader *reader, const skl_block *block, skl_object *object,
                   const skl_body_keys *keys) {
    if (object->shown.mesh && ((const skl_scene_mesh *)object->shown.mesh)->parts) {
        skl_add_parts(reader, block, object, keys);
        return;
    }
    skl_solid *solid = skl_add_limited(reader, block, &reader->scene->solids, sizeof *solid,
                                       SKIRL_MAX_COLLIDERS, "colliders");
    if (!solid) {
        return;
    }
    *solid = (skl_solid){object, block->node->place,
                         skl_said_material(&keys->matter, skirl_collider_defaults().material),
                         skirl_distance_field_defaults(),
                         skl_names_have(SKL_GROUND_SHAPES, keys->collider.shape)};
    solid->field.mesh = object->shown.mesh;
    solid->field.resolution = keys->collider.resolution;
    solid->field.thickness = keys->collider.thickness;
    solid->field.is_hollow = keys->collider.is_hollow;
    if (object->shown.mesh) {
        share_surface(solid, (skl_scene_mesh *)object->shown.mesh);
    }
    object->solid = solid;
}
