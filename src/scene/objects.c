/* Objects: their shapes, and which of their parts reads each key. */
#include "scene/assets.h"

#include <limits.h>
#include <string.h>

#define FORM(field) offsetof(object_form, field)
#define NO_SHAPE (-1)
#define DISC_NAMES "disc disk circle"
#define RING_NAMES "ring torus_flat annulus"
#define STAIR_NAMES "stairs stair stair_block staircase steps"
#define FLAT_HEIGHT 0.01F /* Metres, of a disc or a flat ring. */
#define MAX_STEPS 1024
#define MAX_LEAVES 100000
#define STEP_SIZE SKL_LEAST_BODY_SIZE, SKL_MOST_BODY_SIZE, "m"

typedef struct object_form {
    const char *geometry;
    const char *model;
    const char *type;
    skirl_vec3 size;
    float radius, inner_radius;
    uint32_t step_count;
    float step_rise, step_run;
    skl_mesh_keys mesh;
} object_form;

static const skl_choice primitives[] = {{"box cube", SKIRL_PRIMITIVE_BOX},
                                        {"sphere ball orb", SKIRL_PRIMITIVE_SPHERE},
                                        {"cylinder", SKIRL_PRIMITIVE_CYLINDER},
                                        {"cone pyramid", SKIRL_PRIMITIVE_CONE},
                                        {"capsule", SKIRL_PRIMITIVE_CAPSULE},
                                        {"torus ring", SKIRL_PRIMITIVE_TORUS},
                                        {"plane quad " DISC_NAMES, SKIRL_PRIMITIVE_PLANE},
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

static const skl_choice model_endings[] = {{"glb gltf obj"}, {0}};

static const object_form form_defaults = {.size = {NAN, NAN, NAN},
                                          .radius = NAN,
                                          .inner_radius = NAN,
                                          .step_count = 6,
                                          .step_rise = 0.17F,
                                          .step_run = 0.28F,
                                          .mesh = {.leaf_size = 0.1F}};

#define FIRST_SIZE_ROW 12

#define MESH_ROWS                                                                                  \
    {"vertices positions", SKL_NODE, FORM(mesh.vertices),                                          \
     "Of a mesh: [x, y, z] each, or a flat list."},                                                \
        {"triangles faces indices", SKL_NODE, FORM(mesh.faces),                                    \
         "Its faces, as lists of vertices' numbers from 0, or three numbers each in a flat "       \
         "list."},                                                                                 \
        {"uvs", SKL_NODE, FORM(mesh.uvs), "[u, v] for each vertex."}, {                            \
        "heights", SKL_NODE, FORM(mesh.heights),                                                   \
            "Of a height field one unit across: rows along x, from -z to +z."                      \
    }

static const skl_row geometry_rows[] = {
    {"type", SKL_NAME, FORM(geometry),
     "box, sphere, cylinder, cone, capsule, torus, plane, disc, ring, stairs, octahedron, "
     "icosahedron or none, or the path of a model. "
     "Anything else gets a stand-in, unless it has `vertices` or `heights`."},
    {"model_path path src", SKL_NAME, FORM(model), "A glTF or OBJ file, from the scene's folder."},
    {"columns", SKL_WHOLE, FORM(mesh.columns),
     "Of a flat list of `heights`. Without it, they are a square.", 2, SKIRL_MAX_HEIGHT_RESOLUTION,
     .flags = SKL_NO_DEFAULT},
    {"resolution", SKL_WHOLE, FORM(mesh.resolution),
     "Samples a side, through which `heights` are smoothed.", 2, SKIRL_MAX_HEIGHT_RESOLUTION,
     .flags = SKL_NO_DEFAULT},
    MESH_ROWS,
    {"sections", SKL_NODE, FORM(mesh.sections),
     "Of a mesh: [x, bottom, top, depth, top depth] each. The depths, along z, may be left out."},
    {"rounding", SKL_NUMBER, FORM(mesh.rounding), "The radius of their corners.", SKL_DISTANCE},
    {"leaves", SKL_WHOLE, FORM(mesh.leaves), "Makes a mesh of so many, in a ball one unit across.",
     0, MAX_LEAVES},
    {"leaf_size", SKL_NUMBER, FORM(mesh.leaf_size), "The length of each.", 0.001, 1},
    {"size", SKL_VECTOR, FORM(size), "Multiplies `scale`.", SKL_DISTANCE},
    {"radius outer_radius", SKL_NUMBER, FORM(radius), "Half the size of a round shape.",
     SKL_DISTANCE},
    {"width", SKL_NUMBER, FORM(size.x), "Its size along x.", SKL_DISTANCE},
    {"height", SKL_NUMBER, FORM(size.y), "Along y.", SKL_DISTANCE},
    {"depth", SKL_NUMBER, FORM(size.z), "Along z.", SKL_DISTANCE},
    {"inner_radius", SKL_NUMBER, FORM(inner_radius),
     "Makes a `ring` flat, with a hole of this radius.", SKL_DISTANCE},
    {"step_count", SKL_WHOLE, FORM(step_count), "Of `stairs`, which rise toward -z.", 1, MAX_STEPS},
    {"step_rise", SKL_NUMBER, FORM(step_rise), "The height of each.", STEP_SIZE},
    {"step_run", SKL_NUMBER, FORM(step_run), "Its depth.", STEP_SIZE},
    {0}};

static const skl_row shape_rows[] = {
    {"type", SKL_NAME, FORM(type),
     "A shape, a kind of light such as point_light, camera, or particles."},
    MESH_ROWS,
    {"geometry mesh shape model", SKL_MODULE,
     .help = "Its shape. With one, the sizes may also stand beside it.", .rows = geometry_rows,
     .skipped = "segments"},
    {0}};

const skl_row skl_shape_module = {"object", SKL_MODULE, .help = "Also spelt `orb`.",
                                  .rows = shape_rows, .defaults = &form_defaults};

static const skl_row size_module = {"size", SKL_MODULE, .rows = geometry_rows + FIRST_SIZE_ROW};

static int shape_named(skl_reader *reader, const skl_block *block, const object_form *form) {
    const char *geometry = form->geometry;
    const skl_choice *choice = skl_match_choice(primitives, geometry);
    if (choice) {
        return choice->value;
    }
    choice = stand_ins;
    while (choice->names && !strstr(geometry, choice->names)) {
        choice++;
    }
    if (!form->model) {
        skl_note_once(reader->document, skl_place_of_text(block, geometry), "stand-in",
                      "the geometry \"%.100s\" is not available; a simple shape stands in for it",
                      geometry);
    }
    return choice->names ? choice->value : SKIRL_PRIMITIVE_BOX;
}

static skirl_vec3 size_of(const object_form *form, skirl_primitive shape) {
    float across = skl_said_or(form->radius * 2, 1);
    bool is_upright = shape == SKIRL_PRIMITIVE_CYLINDER || shape == SKIRL_PRIMITIVE_CONE ||
                      shape == SKIRL_PRIMITIVE_CAPSULE || shape == SKIRL_PRIMITIVE_PLANE;
    bool is_round = shape != SKIRL_PRIMITIVE_BOX && shape != SKIRL_PRIMITIVE_PLANE;
    across = is_round && isnan(form->radius) ? skl_said_or(form->size.x, 1) : across;
    return (skirl_vec3){skl_said_or(form->size.x, across),
                        skl_said_or(form->size.y, is_upright ? 1 : across),
                        skl_said_or(form->size.z, across)};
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

/* A disc is laid as a plane is, and then becomes a thin cylinder. Cloth and fluids stay square. */
static void round_off_disc(const skl_block *block, const object_form *form,
                           const skl_body_keys *keys) {
    skirl_scene_object *shown = &block->object->shown;
    if (skl_names_have(DISC_NAMES, form->geometry) && !shown->mesh &&
        keys->kind != SKIRL_BODY_CLOTH && !skl_find_trait(block, SKL_FLUID_TRAIT)) {
        shown->shape = SKIRL_PRIMITIVE_CYLINDER;
        shown->scale.y = FLAT_HEIGHT;
    }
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

/* Other programs also give sounds and pictures as an object's `src`. */
static void read_source(skl_block *block, object_form *form) {
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const char *path = item->node->kind == SKL_NODE_TEXT ? item->node->text : NULL;
        const char *ending = path ? strrchr(path, '.') : NULL;
        if (ending && skl_node_is(item->node, "src model_path") &&
            skl_match_choice(model_endings, ending + 1)) {
            form->model = path;
            item->is_read = true;
        }
    }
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
    read_source(block, &form);
    if (form.geometry && strpbrk(form.geometry, "./\\")) {
        form.model = form.geometry;
    } else if (form.model && !skl_match_choice(primitives, form.geometry)) {
        form.geometry = form.model;
    }
    return form;
}

/* The shape of one that names none. */
static int plain_shape(const skl_block *block, const skl_body_keys *keys) {
    const skl_choice *collider = skl_match_choice(primitives, keys->collider.shape);
    if (collider && collider->value != NO_SHAPE) {
        return collider->value;
    }
    if (keys->kind == SKIRL_BODY_CLOTH || skl_names_have(SKL_GROUND_SHAPES, keys->collider.shape)) {
        return SKIRL_PRIMITIVE_PLANE;
    }
    bool is_round = skl_node_is(block->node, "orb") || keys->kind == SKIRL_BODY_SOFT;
    return is_round ? SKIRL_PRIMITIVE_SPHERE : SKIRL_PRIMITIVE_BOX;
}

static void read_size(skl_reader *reader, skl_block *block, const skl_collider_keys *collider,
                      object_form *form) {
    skl_read_items(reader, block, (skl_target[]){{&size_module, form}, {0}});
    skirl_vec3 scale = block->frame->scale;
    if (isnan(form->radius) && isnan(form->size.x) && isnan(form->size.y) && isnan(form->size.z) &&
        scale.x == 1 && scale.y == 1 && scale.z == 1) {
        form->size = collider->size;
        form->radius = collider->radius;
    }
}

/* Its sizes go into the mesh. False if the form is neither a flat ring nor stairs. */
static bool make_compound(skl_reader *reader, skl_block *block, object_form *form) {
    bool is_stairs = skl_names_have(STAIR_NAMES, form->geometry);
    if (!is_stairs && !skl_names_have(RING_NAMES, form->geometry)) {
        return false;
    }
    skl_read_items(reader, block, (skl_target[]){{&size_module, form}, {0}});
    const skirl_mesh **mesh = &block->object->shown.mesh;
    float outer = skl_said_or(form->radius, 0.5F);
    if (is_stairs) {
        skirl_vec3 step = {skl_said_or(form->size.x, 1), form->step_rise, form->step_run};
        *mesh = skl_make_stairs(reader, block, form->step_count, step);
    } else if (isnan(form->inner_radius)) {
        return false;
    } else if (form->inner_radius < outer) {
        float height = skl_said_or(form->size.y, FLAT_HEIGHT);
        *mesh = skl_make_ring(reader, block, form->inner_radius, outer, height);
    } else {
        skl_reject(reader->document,
                   skl_place_of_key(block, "geometry", "inner_radius", block->node->place),
                   "out-of-range",
                   "`inner_radius` is %g; it must be less than `outer_radius`, %g m",
                   form->inner_radius, outer);
    }
    form->size = (skirl_vec3){1, 1, 1};
    return true;
}

/* With no geometry, an object has a plain shape if anything suggests a body. A fluid, a tap and a
 * body always have a shape, but only a tap with a look is drawn. True if it has a look. */
static bool choose_shape(skl_reader *reader, skl_block *block, object_form *form,
                         const skl_body_keys *keys, bool is_bodiless) {
    skl_object *object = block->object;
    if (form->model && !skl_says_mesh(&form->mesh)) {
        object->model = skl_load_model(reader, form->model, skl_place_of_text(block, form->model));
    }
    bool has_look = skl_read_material(reader, block, keys->rope.is_chain ? "iron" : NULL, object);
    bool is_solid = keys->is_solid || keys->kind;
    int shape = plain_shape(block, keys);
    object->shown.mesh =
        object->model ? &object->model->whole.mesh : skl_read_mesh(reader, block, &form->mesh);
    if (object->model || skl_says_mesh(&form->mesh) || make_compound(reader, block, form) ||
        (!form->geometry && skl_find_trait(block, "terrain grass"))) {
        shape = SKIRL_PRIMITIVE_BOX;
    } else if (form->geometry) {
        shape = shape_named(reader, block, form);
    } else if (is_bodiless || !(skl_node_is(block->node, "orb") || has_look || is_solid)) {
        shape = NO_SHAPE;
    }
    object->shown.visible = shape != NO_SHAPE || keys->kind;
    if (skl_find_trait(block, SKL_FLUID_TRAIT " " SKL_TAP_TRAITS)) {
        object->shown.visible &= has_look && !skl_find_trait(block, SKL_FLUID_TRAIT);
        is_solid = true;
    }
    shape = shape == NO_SHAPE && is_solid ? plain_shape(block, keys) : shape;
    object->has_shape = shape != NO_SHAPE;
    if (object->has_shape) {
        object->shown.shape = (skirl_primitive)shape;
        read_size(reader, block, &keys->collider, form);
    }
    return has_look;
}

/* Only cloth, colliders, and soft and rigid bodies take a mesh. */
static void note_unused_mesh(skl_reader *reader, const skl_block *block,
                             const skl_body_keys *keys) {
    if (block->object->shown.mesh && (keys->kind == SKIRL_BODY_GRAINS ||
                                      skl_find_trait(block, SKL_FLUID_TRAIT " " SKL_TAP_TRAITS))) {
        skl_note(reader->document, block->node->place, "stand-in",
                 "fluids and grains fill only primitives, so a box stands in for this mesh");
    }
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
    block->object = object;
    skl_name_object(reader, block, object);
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
                     .has_free_type = form.type && !skl_match_choice(primitives, form.type)};
    skl_body_keys keys =
        skl_read_body_traits(reader, block, host.has_free_type && !host.is_cloud && !is_light);
    host.has_look = choose_shape(reader, block, &form, &keys, is_bodiless);
    note_unused_mesh(reader, block, &keys);
    host.has_shape = object->shown.visible;
    take_size(block->frame, &form, &object->shown);
    round_off_disc(block, &form, &keys);
    host.size = object->shown.scale;
    skl_read_fluid(reader, block, object, &host);
    skl_read_taps(reader, block, object);
    skl_settle_frame(reader, block);
    bool is_terrain = skl_read_land(reader, block, &keys);
    if (keys.kind) {
        skl_add_body(reader, block, object, &keys, host.has_look);
    } else if (keys.is_solid && !is_terrain) {
        skl_add_solid(reader, block, object, &keys);
    }
    if (is_light || is_camera || is_wind) {
        skl_note_left_behind(reader, block, is_light ? "light" : is_camera ? "camera" : "wind");
    } else if (!keys.kind) {
        skl_note_left_behind(reader, block, "object");
    }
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
