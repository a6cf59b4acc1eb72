/* What the parts of the scene reader share. */
#ifndef SKL_SCENE_READER_H
#define SKL_SCENE_READER_H

#include "base/mesh.h"
#include "effects/definition_rows.h"
#include "scene/body.h"
#include "schema/describe.h"
#include "schema/read.h"

#define SKL_MAX_BLOCKS 1048576U /* Once templates are expanded. */
/* Values that templates and paths expand to, over all blocks. */
#define SKL_MAX_EXPANDED 16777216U
#define SKL_MIN_PLAY_SCALE 1.0e-3
#define SKL_MAX_PLAY_SCALE 1.0e4
#define SKL_LEAST_BODY_SIZE 1.0e-4 /* Metres. */
#define SKL_MOST_BODY_SIZE 1.0e4
#define SKL_MAX_MODULES 24
#define SKL_DEFAULT_FOV ((float)(50 * SKL_PI / 180))

#define SKL_OBJECT_KEYWORDS "object orb"
#define SKL_SHAPE_KEYWORDS "cube box sphere cylinder cone capsule torus plane"
#define SKL_PARTICLE_TRAITS                                                                        \
    "particle particles particle_emitter particle_system gpu_particle gpu_particles"
#define SKL_GROUND_SHAPES "heightfield height_field heightmap terrain"
#define SKL_FLUID_TRAIT "fluid"
#define SKL_TAP_TRAITS "inflow drain"
#define SKL_GROUP_KEYWORDS "composition scene spatial_group group"
#define SKL_LIGHT_KEYWORDS                                                                         \
    "light point_light spot_light spotlight directional_light ambient_light area_light "           \
    "hemisphere_light"
#define SKL_ENVIRONMENT_KEYWORDS "environment post_processing post_process"

/* Limits and their unit, for rows. */
#define SKL_COORDINATE -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE, "m"
#define SKL_DISTANCE 0, SKL_MAX_MAGNITUDE, "m"
#define SKL_DEGREES -1.0e6, 1.0e6, "°"
#define SKL_SECONDS 0, SKIRL_MAX_LIFETIME, "s"
#define SKL_DELAY -SKIRL_MAX_LIFETIME, SKIRL_MAX_LIFETIME, "s"
#define SKL_SPEED -SKL_MAX_SPEED, SKL_MAX_SPEED, "m/s"
#define SKL_SHARE 0, 1, NULL
#define SKL_FOV 0.1, 179, "°"

typedef struct skl_item {
    const skl_node *node;
    bool is_read;
} skl_item;

/* A block with its templates' items before its own, so that whatever is read last counts. */
typedef struct skl_block {
    const skl_node *node;
    const char *name;
    const struct skl_block *parent;
    skl_item *items;
    uint32_t count;
    skl_frame *frame;
    skl_object *object;             /* If it is one. */
    uint32_t copy;                  /* Its number among its `instances`. */
    uint32_t seed;                  /* Of its formulas. */
    struct skl_variable *variables; /* Its own, and then those of the blocks round it. */
    /* The modules that have read it, in which to look for the nearest key. */
    const skl_row *modules[SKL_MAX_MODULES];
} skl_block;

typedef struct skl_reader {
    skirl_scene *scene;
    skl_document *document;
    skl_store *store;
    skl_table templates;
    skl_list template_list;
    skl_table materials; /* Their blocks. */
    skl_table frames;    /* By their blocks' names. */
    skl_table objects;   /* The last of each name, groups among them. */
    skl_table meshes;    /* By the places of their keys. */
    skl_list aims;       /* `look_at` keys that name a block. */
    uint8_t *listed; /* A bit for each place in the file, set where an object has been listed. */
    uint32_t depth, formula_depth;
    uint32_t block_count;
    uint32_t expanded;
    uint32_t visit; /* Marks the templates that one block has already taken from. */
    bool has_stopped;
} skl_reader;

/* How a trait is found and read. */
typedef struct skl_trait {
    const char *names;
    const char *prefix; /* That its keys may have when they stand beside it. */
    const char *shared; /* Keys beside it that it takes even if the object has. */
    bool is_own;        /* The block is nothing else, so its other traits are keys too. */
} skl_trait;

/* The object or group that an emitting trait stands on. */
typedef struct skl_host {
    bool is_cloud;  /* Its type is "particles". */
    bool has_shape; /* One with none lends its colour and its size to the particles. */
    bool has_look;
    bool has_free_type; /* It says a `type` that is no shape's. */
    skirl_vec3 size;
} skl_host;

/* What a layer's trait says besides the keys of `particles`. NaN or NULL if it does not. */
typedef struct skl_layer_keys {
    float count;
    skirl_range height;
    skirl_color color;
    float opacity;
    bool follows_camera;
    skirl_vec3 min, max;
    const skl_node *bounds, *size;
    const skl_node *said_height, *said_corner;
} skl_layer_keys;

/* The built-in effect that a block or a trait starts from. */
typedef struct skl_preset {
    skirl_particles_desc particles; /* Of a group, its first part. */
    skirl_effect_desc group;        /* With no parts, if it is one kind of particle. */
} skl_preset;

/* In order of precedence: the first that an object has decides its kind. */
typedef enum skl_body_trait_id {
    SKL_TRAIT_CLOTH,
    SKL_TRAIT_ROPE,
    SKL_TRAIT_CHAIN,
    SKL_TRAIT_SOFT,
    SKL_TRAIT_CROWD,
    SKL_TRAIT_FLOCK,
    SKL_TRAIT_GRAINS,
    SKL_TRAIT_DESTRUCTION,
    SKL_TRAIT_BUOYANCY,
    SKL_TRAIT_PHYSICS,
    SKL_TRAIT_COLLIDER,
    SKL_BODY_TRAIT_COUNT
} skl_body_trait_id;

typedef struct skl_body_trait {
    const char *names;
    const char *prefix;
    const skl_row *module;
    skirl_body_kind kind;
} skl_body_trait;

/* NULL or 0 where it is unsaid. */
typedef struct skl_mesh_keys {
    const skl_node *vertices, *faces, *uvs, *heights, *sections;
    uint32_t columns, resolution, leaves;
    float rounding, leaf_size;
} skl_mesh_keys;

typedef enum skl_layout { SKL_LAYOUT_GRID, SKL_LAYOUT_RANDOM, SKL_LAYOUT_RING } skl_layout;

typedef struct skl_stroke {
    skirl_vec3 from, to;
} skl_stroke;

/* What `instances` says. Without it a block is made once. */
typedef struct skl_copies {
    bool is_said;
    uint32_t count;
    skl_layout layout;
    skirl_vec3 grid, spacing, stagger, origin;
    float radius;
    float bounds[SKL_MAX_ROW_VALUES];
    uint32_t bound_count;
    uint32_t seed;
    skirl_vec3 to;
    float sag, height;
    const skl_node *text;
    bool is_vertical;
    const skl_stroke *strokes; /* Of the text. */
} skl_copies;

/* overrides.c: adds each override to the blocks that it names. */
void skl_apply_overrides(skl_reader *reader, skl_node *root);

/* templates.c */
void skl_gather_templates(skl_reader *reader, const skl_node *root);
bool skl_gather_items(skl_reader *reader, skl_block *block);
const skl_node *skl_find_material(skl_reader *reader, const char *name);

/* Counts toward SKL_MAX_EXPANDED. Past it, reading stops with an error. */
bool skl_afford(skl_reader *reader, uint32_t values, uint32_t place);

/* items.c. Each reads only items that are still unread, and marks those that it takes. */
void skl_read_items(skl_reader *reader, skl_block *block, const skl_target *targets);
const skl_node *skl_find_trait(const skl_block *block, const char *names);
void skl_read_trait(skl_reader *reader, skl_block *block, const skl_trait *trait,
                    const skl_target *targets);

void skl_remember_modules(skl_block *block, const skl_target *targets);

/* Where the block says this text, which is a node's own. */
uint32_t skl_place_of_text(const skl_block *block, const char *text);

/* Where the block last says one of these keys, in a trait or beside it; else `fallback`. */
uint32_t skl_place_of_key(const skl_block *block, const char *trait, const char *keys,
                          uint32_t fallback);

/* As skl_list_add. Past the limit, reading stops with an error. */
void *skl_add_limited(skl_reader *reader, const skl_block *block, skl_list *list, size_t bytes,
                      uint32_t limit, const char *things);

/* walk.c */
bool skl_is_scene_block(const skl_node *node);
void skl_read_group(skl_reader *reader, skl_block *block);
void skl_read_root(skl_reader *reader, const skl_node *root);

/* Reads the blocks within a block, and notes what else is unread. */
void skl_read_rest(skl_reader *reader, skl_block *block);

/* placing.c. A block's frame is made first, then given its keys, then settled. */
bool skl_start_frame(skl_reader *reader, skl_block *block);
void skl_read_frame(skl_reader *reader, skl_block *block);
void skl_read_aim(skl_reader *reader, skl_block *block);
void skl_settle_frame(skl_reader *reader, skl_block *block);
void skl_link_aims(skl_reader *reader);
void skl_check_in_world(skl_reader *reader, const skl_block *block, const char *key,
                        skirl_vec3 value);

/* path.c and keyframes.c. NULL if the block has none. */
const skl_animation *skl_read_path(skl_reader *reader, skl_block *block);
const skl_animation *skl_read_keyframes(skl_reader *reader, skl_block *block);

/* objects.c */
void skl_read_object(skl_reader *reader, skl_block *block);
bool skl_is_listed(const skl_reader *reader, const skl_node *node);

/* Lists, as hidden, an object that stands only in logic or in a template that nothing uses. */
void skl_list_object(skl_reader *reader, const skl_node *node);

/* materials.c. True if the block says how it looks. `usual` is a preset, or NULL. */
bool skl_read_material(skl_reader *reader, skl_block *block, const char *usual, skl_object *object);

/* lights.c */
void skl_read_light(skl_reader *reader, skl_block *block);

/* The kind of light that an object is, by its `type` or a trait; NULL if it is none. */
const char *skl_light_type_of(const skl_block *block, const char *type);
void skl_add_light(skl_reader *reader, skl_block *block, const char *type);

/* camera.c */
void skl_read_camera(skl_reader *reader, skl_block *block);
void skl_add_camera(skl_reader *reader, skl_block *block);

/* environment.c */
void skl_start_environment(skirl_scene *scene);
void skl_read_environment(skl_reader *reader, skl_block *block);
void skl_read_world(skl_reader *reader, skl_block *block);
void skl_read_physics(skl_reader *reader, skl_block *block);
void skl_finish_environment(skirl_scene *scene);

/* fields.c. True if the block has that trait. */
void skl_read_wind_zone(skl_reader *reader, skl_block *block);
bool skl_read_wind(skl_reader *reader, skl_block *block);
void skl_add_solid(skl_reader *reader, const skl_block *block, skl_object *object,
                   const skl_body_keys *keys);

/* land.c, once the block's frame is settled. True if it is a terrain, which has its own collider.
 */
bool skl_read_land(skl_reader *reader, skl_block *block, const skl_body_keys *keys);

/* Round the scene's terrain or lawn at that index. */
skl_box skl_land_box(const skirl_scene *scene, uint32_t index);

/* instances.c. Placing puts a frame for the block's `copy` between it and its parent, and gives it
 * `$index` and the like. */
skl_copies skl_read_copies(skl_reader *reader, skl_block *block);
void skl_place_copy(skl_reader *reader, const skl_copies *copies, skl_block *block);

static inline bool skl_says_mesh(const skl_mesh_keys *keys) {
    return keys->vertices || keys->heights || keys->sections || keys->leaves > 0;
}

/* meshes.c. NULL if the keys give none, or after an error. */
const skirl_mesh *skl_read_mesh(skl_reader *reader, const skl_block *block,
                                const skl_mesh_keys *keys);
const skirl_mesh *skl_keep_mesh(skl_reader *reader, const skl_mesh *given);
const skirl_mesh *skl_bound_mesh(skl_scene_mesh *mesh);
bool skl_has_area(const skirl_mesh *mesh);

/* lofts.c. False after an error. */
bool skl_make_loft(skl_reader *reader, const skl_mesh_keys *keys, skl_scene_mesh *made);
bool skl_make_leaves(skl_reader *reader, const skl_block *block, const skl_mesh_keys *keys,
                     skl_scene_mesh *made);

/* The number of one of an object's `count` vertices. Anything else is an error. */
bool skl_read_index(skl_reader *reader, const skl_node *node, const char *key, const char *owner,
                    uint32_t count, uint32_t *index);

/* compounds.c. These are centred, and stairs rise toward -z. NULL after an error. */
const skirl_mesh *skl_make_ring(skl_reader *reader, const skl_block *block, float inner,
                                float outer, float height);
const skirl_mesh *skl_make_stairs(skl_reader *reader, const skl_block *block, uint32_t count,
                                  skirl_vec3 step);

/* Makes a collider of each part of the object's mesh, once its frame is settled. */
void skl_add_parts(skl_reader *reader, const skl_block *block, skl_object *object,
                   const skl_body_keys *keys);

/* body_keys.c */
extern const skl_body_trait skl_body_traits[SKL_BODY_TRAIT_COUNT];
skl_body_keys skl_unsaid_body_keys(void);

/* body_traits.c. This comes before the block's frame is settled, since it may take its `velocity`.
 */
skl_body_keys skl_read_body_traits(skl_reader *reader, skl_block *block, bool has_free_type);

/* bodies.c. Linking places each body and pins it, once every object is read. */
void skl_add_body(skl_reader *reader, const skl_block *block, skl_object *object,
                  const skl_body_keys *keys, bool has_look);
void skl_link_bodies(skl_reader *reader);
skirl_material skl_said_material(const skl_matter_keys *matter, skirl_material usual);

/* Notes `what` if its block is a body, or if the nearest object round its block is one. */
void skl_note_left_behind(skl_reader *reader, const skl_block *block, const char *what);

/* pinning.c. Cutting makes `shown` a plane or a mesh. */
void skl_cut_cloth(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown);
void skl_pin_surface(skl_reader *reader, skl_scene_body *body, const skirl_scene_object *shown);

/* ropes.c */
void skl_lay_rope(skl_reader *reader, skl_scene_body *body);

/* holders.c */
void skl_name_object(skl_reader *reader, const skl_block *block, skl_object *object);
void skl_name_group(skl_reader *reader, const skl_block *block);
void skl_reject_name(skl_reader *reader, uint32_t place, const char *key, const char *name);

/* Of several with that name, one in the innermost of the asker's groups. None is an error. */
skl_object *skl_find_object(skl_reader *reader, const skl_scene_body *asker, const skl_node *name);
skl_holder skl_find_holder(skl_reader *reader, const skl_scene_body *body, const skl_node *name);

/* A point within a group, in the world. */
bool skl_read_point(skl_reader *reader, const skl_frame *group, const skl_node *node,
                    skirl_vec3 *point);

/* 0 within it. */
float skl_gap_to_object(const skl_object *object, skirl_vec3 point);

/* How far a point must go in a direction to have that gap. */
float skl_way_out(const skl_object *object, skirl_vec3 point, skirl_vec3 direction,
                  float clearance);

/* acts.c. True if the cue does something to bodies. */
bool skl_read_acts(skl_reader *reader, skl_block *block, const skl_cue *cue);
void skl_link_acts(skl_reader *reader);
void skl_read_reaction(skl_reader *reader, skl_block *block);
void skl_add_short_reactions(skl_reader *reader, const skl_scene_body *body);

/* emitters.c */
skl_definition *skl_add_definition(skl_reader *reader, const skl_block *block);
skl_emitter *skl_add_emitter(skl_reader *reader, const skl_block *block, const char *trait);
void skl_read_effect_group(skl_reader *reader, skl_block *block);
void skl_read_cue(skl_reader *reader, skl_block *block);
bool skl_has_emitters(const skl_block *block);
void skl_read_emitters(skl_reader *reader, skl_block *block, const skl_host *host);

/* particles.c. A layer's `name` is that of its trait and of a built-in effect. */
void skl_read_particles(skl_reader *reader, skl_block *block);
void skl_read_particle_trait(skl_reader *reader, skl_block *block, const skl_host *host);
void skl_read_layer_trait(skl_reader *reader, skl_block *block, const skl_host *host,
                          const char *name);

/* fluids.c and taps.c. These come before the block's frame is settled, since they may take its
 * `velocity`. */
void skl_read_fluid(skl_reader *reader, skl_block *block, const skl_object *object,
                    const skl_host *host);
void skl_read_taps(skl_reader *reader, skl_block *block, const skl_object *object);

/* True if the cue has a `push`. */
bool skl_read_push(skl_reader *reader, skl_block *block, const skl_cue *cue);

/* Finds the fluid of each tap and push. */
void skl_link_taps(skl_reader *reader);

/* filling.c: places each fluid, gives it room and checks it, once its taps are linked. */
void skl_link_fluids(skl_reader *reader);

/* tank.c: adds the objects that show a boundary. */
void skl_show_tank(skl_reader *reader, const char *name, skl_box walls);

/* presets.c. False if there is no such effect. */
bool skl_load_preset(skl_reader *reader, const char *name, skl_preset *preset);

/* False if the block names none. One that Skirl lacks gets a stand-in. */
bool skl_find_preset(skl_reader *reader, const skl_block *block, skl_preset *preset);

/* layers.c. Placing moves a layer whose bounds are corners in the world. */
void skl_apply_layer(skl_reader *reader, skl_layer_keys *keys, skl_particles_draft *draft);
void skl_place_layer(const skl_layer_keys *keys, skl_emitter *emitter);

/* linking.c: finds what each name of an effect stands for, once all are defined. */
void skl_link_effects(skl_reader *reader);

/* reach.c */
skl_box skl_empty_box(void);
bool skl_box_is_empty(skl_box box);
skl_box skl_box_round(skirl_vec3 centre, skirl_vec3 half);
skl_box skl_box_placed(skl_box box, float scale, skirl_quat rotation, skirl_vec3 position);
skirl_vec3 skl_box_corner(skl_box box, int corner);
bool skl_boxes_are_apart(skl_box a, skl_box b);
skl_box skl_object_box(const skirl_scene_object *shown);

/* Along its own axes, from its position. */
skl_box skl_object_own_box(const skirl_scene_object *shown);
float skl_object_volume(const skirl_scene_object *shown);

/* How far it is from a box down to the first collider that is below its top, or 0 with none. */
float skl_fall_to_collider(const skirl_scene *scene, skl_box start);
skl_box skl_particles_reach(const skirl_particles_desc *desc, skirl_vec3 gravity);

/* framing.c: sets the scene's framing. */
void skl_frame_scene(skirl_scene *scene);

/* Each file's rows. */
extern const skl_row skl_frame_module, skl_aim_module, skl_path_module, skl_keyframes_module,
    skl_key_module, skl_shape_module, skl_material_module, skl_glow_module, skl_light_module,
    skl_camera_module, skl_environment_module, skl_wind_module, skl_contact_module,
    skl_matter_module, skl_pins_module, skl_autoplay_module, skl_played_module, skl_cue_module,
    skl_layer_module, skl_preset_module, skl_fluid_module;

/* Their sections of the reference page. */
void skl_describe_fluid(skl_page *page);
void skl_describe_taps(skl_page *page);
void skl_describe_bodies(skl_page *page);
void skl_describe_acts(skl_page *page);
void skl_describe_instances(skl_page *page);
void skl_describe_land(skl_page *page);

#endif
