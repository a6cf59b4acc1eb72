/* `light` blocks, and objects whose type is a kind of light. */
#include "scene/reader.h"

#define LIGHT(field) offsetof(light_keys, light.field)
#define UNSAID (-1)
#define AREA_LIGHT (-1) /* As a type. */

typedef struct light_keys {
    skl_scene_light light;
    int shadows;
} light_keys;

static const skl_choice light_types[] = {
    {"directional directional_light sun", SKL_LIGHT_DIRECTIONAL},
    {"point point_light", SKL_LIGHT_POINT},
    {"spot spot_light spotlight", SKL_LIGHT_SPOT},
    {"tube tube_light line", SKL_LIGHT_TUBE},
    {"ambient ambient_light sky hemisphere hemisphere_light", SKL_LIGHT_AMBIENT},
    {"area area_light rect_area", AREA_LIGHT},
    {0}};

static const skl_choice truths[] = {{"true", true}, {"false", false}, {0}};

static const light_keys light_defaults = {.light = {.color = {1, 1, 1, 1},
                                                    .intensity = 1,
                                                    .lux = UNSAID,
                                                    .lumens = UNSAID,
                                                    .candela = UNSAID,
                                                    .length = 1,
                                                    .beam = 1,
                                                    .angle = (float)(SKL_PI / 4),
                                                    .penumbra = 0.5F,
                                                    .radius = 0.1F},
                                          .shadows = UNSAID};

static const skl_row light_rows[] = {
    {"type light_type", SKL_CHOICE, LIGHT(type),
     "Without it, point if it has a position and no aim, else directional. An area becomes a "
     "point.",
     .flags = SKL_NO_DEFAULT, .choices = light_types},
    {"color colour", SKL_COLOR, LIGHT(color), "Of its light."},
    {"intensity", SKL_NUMBER, LIGHT(intensity), "1 gives a well-exposed picture.", 0, 1.0e9},
    {"lux", SKL_NUMBER, LIGHT(lux), "In place of `intensity`. A lamp's are those at 3 m.", 0, 1.0e9,
     "lx", SKL_NO_DEFAULT},
    {"lumens", SKL_NUMBER, LIGHT(lumens), "A lamp's, in place of `intensity`.", 0, 1.0e9, "lm",
     SKL_NO_DEFAULT},
    {"candela", SKL_NUMBER, LIGHT(candela), "A lamp's lux at 1 m, in place of any of those.", 0,
     1.0e9, "cd", SKL_NO_DEFAULT},
    {"kelvin temperature color_temperature", SKL_NUMBER, LIGHT(kelvin),
     "Its colour temperature, which `color` filters.", 1000, 15000, "K", SKL_NO_DEFAULT},
    {"range distance", SKL_NUMBER, LIGHT(range),
     "It fades to nothing here. With 0, where it gives 0.08 lux.", SKL_DISTANCE},
    {"angle spot_angle cone_angle", SKL_NUMBER, LIGHT(angle), "A spot's full cone.", 0, 180, "°",
     SKL_FULL_TURN},
    {"penumbra", SKL_NUMBER, LIGHT(penumbra), "The share of the cone that fades.", SKL_SHARE},
    {"radius", SKL_NUMBER, LIGHT(radius), "Of the lamp itself.", SKL_DISTANCE},
    {"length", SKL_NUMBER, LIGHT(length), "Of a tube. It lies along its aim, or else its x axis.",
     SKL_DISTANCE},
    {"beam", SKL_NUMBER, LIGHT(beam), "Scales its glow in the air.", 0, 100},
    {"flicker", SKL_NUMBER, LIGHT(flicker), "How much it wavers.", SKL_SHARE},
    {"cast_shadows cast_shadow shadows", SKL_CHOICE, offsetof(light_keys, shadows),
     "Whether it has a shadow map, as a directional light does unless told. A lamp with none "
     "still casts traced shadows.",
     .flags = SKL_NO_DEFAULT, .choices = truths},
    {0}};

const skl_row skl_light_module = {
    "light", SKL_MODULE, .help = "With no aim, it shines from its position toward the origin.",
    .rows = light_rows, .defaults = &light_defaults};

const char *skl_light_type_of(const skl_block *block, const char *type) {
    const skl_node *trait = skl_find_trait(block, SKL_LIGHT_KEYWORDS);
    if (trait) {
        return trait->key;
    }
    char word[32];
    return skl_names_have(SKL_LIGHT_KEYWORDS, skl_as_key(type, word, sizeof word)) ? type : NULL;
}

static skl_light_type implied_type(const skl_frame *frame) {
    bool is_aimed = skl_is_said(frame->rotation) || skl_is_said(frame->direction) ||
                    skl_is_said(frame->look_at);
    bool is_in_object = frame->parent && frame->parent->has_position;
    bool is_placed = skl_is_said(frame->position) || is_in_object;
    return is_placed && !is_aimed ? SKL_LIGHT_POINT : SKL_LIGHT_DIRECTIONAL;
}

void skl_add_light(skl_reader *reader, skl_block *block, const char *type) {
    static const skl_trait trait = {SKL_LIGHT_KEYWORDS};
    skl_lamp *lamp = skl_list_add(reader->store, &reader->scene->lamps, sizeof *lamp);
    if (!lamp) {
        return;
    }
    skl_read_aim(reader, block);
    const skl_choice *named = skl_match_choice(light_types, type);
    light_keys keys = light_defaults;
    keys.light.type = named ? (skl_light_type)named->value : implied_type(block->frame);
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_light_module, &keys}, {0}});
    if ((int)keys.light.type == AREA_LIGHT) {
        keys.light.type = SKL_LIGHT_POINT;
        skl_note_once(reader->document, block->node->place, "stand-in",
                      "a point stands in for an area light; give it a `radius`, or use a tube");
    }
    bool is_sun = keys.light.type == SKL_LIGHT_DIRECTIONAL;
    keys.light.cast_shadows = keys.shadows == UNSAID ? is_sun : keys.shadows != 0;
    *lamp = (skl_lamp){block->frame, keys.light};
}

/* The type may be the keyword, as in `point_light { }`, or the name, as in `light ambient { }`. */
void skl_read_light(skl_reader *reader, skl_block *block) {
    skl_read_frame(reader, block);
    skl_add_light(reader, block,
                  skl_match_choice(light_types, block->node->key) ? block->node->key
                                                                  : block->node->text);
    skl_settle_frame(reader, block);
    skl_read_rest(reader, block);
}

bool skl_scene_get_light(const skirl_scene *scene, uint32_t index, skl_scene_light *light) {
    if (index >= scene->lamps.count) {
        return false;
    }
    const skl_lamp *lamp = scene->lamps.items[index];
    const skl_placement *world = &lamp->frame->world;
    skirl_vec3 slanting = {-0.36F, -0.8F, -0.48F};
    skirl_vec3 down = {0, -1, 0};
    bool is_level = lamp->light.type == SKL_LIGHT_TUBE && isnan(world->aim.x);
    skirl_vec3 toward = is_level
                            ? skl_rotate(world->rotation, (skirl_vec3){1, 0, 0})
                            : skl_sub(skl_frame_aim(lamp->frame, (skirl_vec3){0}), world->position);
    *light = lamp->light;
    light->moves = lamp->frame->moves || (lamp->frame->target && lamp->frame->target->moves);
    light->position = world->position;
    light->direction =
        skl_normalize(toward, light->type == SKL_LIGHT_DIRECTIONAL ? slanting : down);
    if (world->is_hidden) {
        light->intensity = 0;
        light->lux = light->lumens = light->candela = UNSAID;
    }
    return true;
}
