/* Objects: their shapes, and which of their parts reads each key. */
#include "scene/reader.h"

#include <limits.h>
#include <string.h>

#define FORM(field) offsetof(object_form, field)
#define NO_SHAPE (-1)

typedef struct object_form {
    const char *geometry;
    const char *type;
    skirl_vec3 size;
    float radius;
} object_form;

static const skl_choice primitives[] = {{"box cube", SKIRL_PRIMITIVE_BOX},
                                        {"sphere ball orb", SKIRL_PRIMITIVE_SPHERE},
                                        {"cylinder", SKIRL_PRIMITIVE_CYLINDER},
                                        {"cone pyramid", SKIRL_PRIMITIVE_CONE},
                                        {"capsule", SKIRL_PRIMITIVE_CAPSULE},
                                        {"torus ring", SKIRL_PRIMITIVE_TORUS},
                                        {"plane quad", SKIRL_PRIMITIVE_PLANE},
                                        {"octahedron", SKIRL_PRIMITIVE_OCTAHEDRON},
                                        {"icosahedron", SKIRL_PRIMITIVE_ICOSAHEDRON},
                                        {"none empty point point_cloud volume particles", NO_SHAPE},
                                        {0}};

/* What stands in for a shape that Skirl lacks, by a word in its name. Else a box does. */
static const skl_choice stand_ins[] = {
    {"torus", SKIRL_PRIMITIVE_TORUS},        {"sphere", SKIRL_PRIMITIVE_SPHERE},
    {"hedron", SKIRL_PRIMITIVE_ICOSAHEDRON}, {"plane", SKIRL_PRIMITIVE_PLANE},
    {"disc", SKIRL_PRIMITIVE_PLANE},         {"circle", SKIRL_PRIMITIVE_PLANE},
    {"tube", SKIRL_PRIMITIVE_CYLINDER},      {"crystal", SKIRL_PRIMITIVE_OCTAHEDRON},
    {"diamond", SKIRL_PRIMITIVE_OCTAHEDRON}, {0}};

static const object_form form_defaults = {.size = {NAN, NAN, NAN}, .radius = NAN};

static const skl_row geometry_rows[] = {
    {"type model_path path src", SKL_NAME, FORM(geometry),
     "box, sphere, cylinder, cone, capsule, torus, plane, octahedron, icosahedron or none. "
     "Anything else gets a stand-in."},
    {"size", SKL_VECTOR, FORM(size), "Multiplies `scale`.", SKL_DISTANCE},
    {"radius", SKL_NUMBER, FORM(radius), "Half the size of a round shape.", SKL_DISTANCE},
    {"width", SKL_NUMBER, FORM(size.x), "Its size along x.", SKL_DISTANCE},
    {"height", SKL_NUMBER, FORM(size.y), "Along y.", SKL_DISTANCE},
    {"depth", SKL_NUMBER, FORM(size.z), "Along z.", SKL_DISTANCE},
    {0}};

static const skl_row shape_rows[] = {
    {"type", SKL_NAME, FORM(type),
     "A shape, a kind of light such as point_light, camera, or particles."},
    {"geometry mesh shape model", SKL_MODULE,
     .help = "Its shape. With one, the sizes may also stand beside it.", .rows = geometry_rows,
     .skipped = "segments"},
    {0}};

const skl_row skl_shape_module = {"object", SKL_MODULE, .help = "Also spelt `orb`.",
                                  .rows = shape_rows, .defaults = &form_defaults};

static const skl_row size_module = {"size", SKL_MODULE, .rows = geometry_rows + 1};

static int shape_named(skl_reader *reader, const skl_block *block, const char *geometry) {
    const skl_choice *choice = skl_match_choice(primitives, geometry);
    if (choice) {
        return choice->value;
    }
    choice = stand_ins;
    while (choice->names && !strstr(geometry, choice->names)) {
        choice++;
    }
    skl_note_once(reader->document, skl_place_of_text(block, geometry), "stand-in",
                  "the %s \"%.100s\" is not available; a simple shape stands in for it",
                  strchr(geometry, '.') ? "model" : "geometry", geometry);
    return choice->names ? choice->value : SKIRL_PRIMITIVE_BOX;
}

static float size_or(float size, float fallback) {
    return isnan(size) ? fallback : size;
}

static skirl_vec3 size_of(const object_form *form, skirl_primitive shape) {
    float across = size_or(form->radius * 2, 1);
    bool is_upright = shape == SKIRL_PRIMITIVE_CYLINDER || shape == SKIRL_PRIMITIVE_CONE ||
                      shape == SKIRL_PRIMITIVE_CAPSULE || shape == SKIRL_PRIMITIVE_PLANE;
    bool is_round = shape != SKIRL_PRIMITIVE_BOX && shape != SKIRL_PRIMITIVE_PLANE;
    across = is_round && isnan(form->radius) ? size_or(form->size.x, 1) : across;
    return (skirl_vec3){size_or(form->size.x, across),
                        size_or(form->size.y, is_upright ? 1 : across),
                        size_or(form->size.z, across)};
}

/* A plane's `height` is its second side. One that is tipped about x is taken to have stood up. */
static void lay_plane(const skl_frame *frame, const object_form *form, skirl_scene_object *shown) {
    bool has_height = !isnan(form->size.y) && isnan(form->size.z);
    bool is_tipped = skl_is_said(frame->rotation) && frame->rotation.x != 0;
    if (frame->scale.z == 1 && (frame->scale.y != 1 || (has_height && is_tipped))) {
        shown->rotation = skl_euler_rotation((skirl_vec3){(float)(SKL_PI / 2), 0, 0});
        shown->scale = (skirl_vec3){shown->scale.x, 1, shown->scale.y};
    } else if (has_height) {
        shown->scale = (skirl_vec3){shown->scale.x, 1, shown->scale.z * form->size.y};
    }
}

/* An object's scale is its own size, and is not handed on to what it holds. Nor is its hiding. */
static void take_size(skl_frame *frame, const object_form *form, skirl_scene_object *shown) {
    shown->scale = skl_mul(frame->scale, size_of(form, shown->shape));
    if (shown->shape == SKIRL_PRIMITIVE_PLANE) {
        lay_plane(frame, form, shown);
    }
    skirl_vec3 size = shown->scale;
    if (shown->shape == SKIRL_PRIMITIVE_TORUS && size.x == size.y && size.z < size.y) {
        /* Its scale says that it is a ring in XY. */
        shown->rotation = skl_euler_rotation((skirl_vec3){(float)(SKL_PI / 2), 0, 0});
        shown->scale = (skirl_vec3){size.x, size.z, size.y};
    }
    shown->visible = shown->visible && frame->is_visible;
    frame->scale = (skirl_vec3){1, 1, 1};
    frame->is_visible = true;
}

static void list_traits(skl_reader *reader, const skl_block *block, skirl_scene_object *shown) {
    skl_list names = {0};
    skl_table listed = {0};
    for (uint32_t i = 0; i < block->count; i++) {
        const skl_node *node = block->items[i].node;
        if (node->kind == SKL_NODE_TRAIT && !skl_table_find(&listed, node->key)) {
            skl_table_set(reader->store, &listed, node->key, shown);
            skl_list_push(reader->store, &names, (void *)node->text);
        }
    }
    const char **traits = skl_store_take(reader->store, names.count, sizeof(const char *));
    for (uint32_t i = 0; traits && i < names.count; i++) {
        traits[i] = names.items[i];
    }
    shown->traits = traits;
    shown->trait_count = names.count;
}

static object_form read_form(skl_reader *reader, skl_block *block) {
    object_form form = form_defaults;
    skl_read_items(reader, block, (skl_target[]){{&skl_shape_module, &form}, {0}});
    if (!form.geometry && skl_match_choice(primitives, form.type)) {
        form.geometry = form.type;
    }
    if (!form.geometry && skl_node_is(block->node, SKL_SHAPE_KEYWORDS)) {
        form.geometry = block->node->key;
    }
    return form;
}

/* With no geometry, an object is a box and an orb a sphere, if anything suggests a body. A fluid
 * and a tap always have a shape, but only a tap with a look is drawn. True if it has a look. */
static bool choose_shape(skl_reader *reader, skl_block *block, skl_object *object,
                         object_form *form, bool is_bodiless) {
    bool is_orb = skl_node_is(block->node, "orb");
    bool has_look = skl_read_material(reader, block, object);
    bool collides = skl_read_collidable(reader, block, object);
    int plain_shape = is_orb ? SKIRL_PRIMITIVE_SPHERE : SKIRL_PRIMITIVE_BOX;
    int shape = plain_shape;
    if (form->geometry) {
        shape = shape_named(reader, block, form->geometry);
    } else if (is_bodiless || !(is_orb || has_look || collides)) {
        shape = NO_SHAPE;
    }
    object->shown.visible = shape != NO_SHAPE;
    if (skl_find_trait(block, SKL_FLUID_TRAIT " " SKL_TAP_TRAITS)) {
        object->shown.visible &= has_look && !skl_find_trait(block, SKL_FLUID_TRAIT);
        shape = shape == NO_SHAPE ? plain_shape : shape;
    }
    if (shape != NO_SHAPE) {
        object->shown.shape = (skirl_primitive)shape;
        skl_read_items(reader, block, (skl_target[]){{&size_module, form}, {0}});
    }
    return has_look;
}

bool skl_is_listed(const skl_reader *reader, const skl_node *node) {
    return skl_is_override(reader->document, node->place) ||
           (reader->listed[node->place / CHAR_BIT] >> node->place % CHAR_BIT & 1);
}

static skl_object *add_object(skl_reader *reader, const skl_block *block) {
    skl_object *object = skl_list_add(reader->store, &reader->scene->objects, sizeof *object);
    if (!object) {
        return NULL;
    }
    object->frame = block->frame;
    object->shown = (skirl_scene_object){.name = block->name,
                                         .is_copy = skl_is_listed(reader, block->node) ||
                                                    !skl_node_is(block->node, SKL_OBJECT_KEYWORDS),
                                         .rotation = SKL_NO_ROTATION};
    if (!object->shown.is_copy) {
        reader->listed[block->node->place / CHAR_BIT] |=
            (uint8_t)(1U << block->node->place % CHAR_BIT);
    }
    list_traits(reader, block, &object->shown);
    return object;
}

void skl_list_object(skl_reader *reader, const skl_node *node) {
    skl_block block = {.node = node, .name = node->text ? node->text : node->key};
    if (skl_gather_items(reader, &block) && skl_start_frame(reader, &block)) {
        skl_settle_frame(reader, &block);
        add_object(reader, &block);
    }
}

/* Its colour is that of its letters. */
static bool is_label(const skl_block *block) {
    bool has_text = false;
    for (uint32_t i = 0; i < block->count; i++) {
        has_text |= skl_node_is(block->items[i].node, "text");
    }
    return has_text && !skl_node_is(block->node, "orb");
}

void skl_read_object(skl_reader *reader, skl_block *block) {
    skl_object *object = add_object(reader, block);
    if (!object) {
        return;
    }
    object_form form = read_form(reader, block);
    const char *light_type = skl_light_type_of(block, form.type);
    bool is_light = light_type != NULL;
    bool is_camera = skl_names_have("camera perspective_camera", form.type);
    bool is_wind = skl_read_wind(reader, block);
    skl_read_frame(reader, block);
    if (is_light) {
        skl_add_light(reader, block, light_type);
    }
    if (is_camera) {
        skl_add_camera(reader, block);
    }
    bool is_bodiless =
        is_light || is_camera || is_wind || is_label(block) || skl_has_emitters(block);
    skl_host host = {.is_cloud = skl_names_have("particles", form.type),
                     .has_look = choose_shape(reader, block, object, &form, is_bodiless),
                     .has_free_type = form.type && !skl_match_choice(primitives, form.type)};
    host.has_shape = object->shown.visible;
    take_size(block->frame, &form, &object->shown);
    host.size = object->shown.scale;
    skl_read_fluid(reader, block, object, &host);
    skl_read_taps(reader, block, object);
    skl_settle_frame(reader, block);
    skl_check_in_world(reader, block, "scale", skl_object_in_world(object).scale);
    skl_read_emitters(reader, block, &host);
    skl_read_rest(reader, block);
}

skirl_scene_object skl_object_in_world(const skl_object *object) {
    const skl_placement *world = &object->frame->world;
    skirl_scene_object shown = object->shown;
    skirl_vec3 size = skl_frame_size(object->frame, shown.rotation, shown.scale);
    shown.visible = shown.visible && !world->is_hidden;
    shown.position = world->position;
    shown.rotation = skl_quat_mul(world->rotation, shown.rotation);
    shown.scale = (skirl_vec3){fabsf(size.x), fabsf(size.y), fabsf(size.z)};
    return shown;
}
