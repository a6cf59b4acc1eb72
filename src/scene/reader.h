/* What the parts of the scene reader share. */
#ifndef SKL_SCENE_READER_H
#define SKL_SCENE_READER_H

#include "effects/definition_rows.h"
#include "scene/model.h"
#include "schema/describe.h"
#include "schema/read.h"

#define SKL_MAX_BLOCKS 1048576U /* Once templates are expanded. */
/* Values that templates and paths expand to, over all blocks. */
#define SKL_MAX_EXPANDED 16777216U
#define SKL_MIN_PLAY_SCALE 1.0e-3
#define SKL_MAX_PLAY_SCALE 1.0e4
#define SKL_MAX_MODULES 16
#define SKL_DEFAULT_FOV ((float)(50 * SKL_PI / 180))

#define SKL_OBJECT_KEYWORDS "object orb"
#define SKL_SHAPE_KEYWORDS "cube box sphere cylinder cone capsule torus plane"
#define SKL_PARTICLE_TRAITS                                                                        \
    "particle particles particle_emitter particle_system gpu_particle gpu_particles"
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
    skl_list aims;       /* `look_at` keys that name a block. */
    uint8_t *listed; /* A bit for each place in the file, set where an object has been listed. */
    uint32_t depth;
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

/* materials.c. True if the block says how it looks. */
bool skl_read_material(skl_reader *reader, skl_block *block, skl_object *object);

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
bool skl_read_collidable(skl_reader *reader, skl_block *block, const skl_object *object);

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
skl_box skl_particles_reach(const skirl_particles_desc *desc, skirl_vec3 gravity);

/* framing.c: sets the scene's framing. */
void skl_frame_scene(skirl_scene *scene);

/* Each file's rows. */
extern const skl_row skl_frame_module, skl_aim_module, skl_path_module, skl_keyframes_module,
    skl_key_module, skl_shape_module, skl_material_module, skl_glow_module, skl_light_module,
    skl_camera_module, skl_environment_module, skl_wind_module, skl_collidable_module,
    skl_autoplay_module, skl_played_module, skl_cue_module, skl_layer_module, skl_preset_module,
    skl_fluid_module;

/* Their sections of the reference page. */
void skl_describe_fluid(skl_page *page);
void skl_describe_taps(skl_page *page);

#endif
