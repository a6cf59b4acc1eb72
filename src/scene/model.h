/* A scene as it has been read. Everything lives in its document's store. */
#ifndef SKL_SCENE_MODEL_H
#define SKL_SCENE_MODEL_H

#include "fields/broad_phase.h"
#include "scene/frames.h"
#include "scene/parts.h"
#include "scene/setting.h"
#include "skirl/effects.h"
#include "skirl/fields.h"
#include "skirl/fluid.h"
#include "skirl/fluid_look.h"
#include "skirl/particles.h"
#include "text/tree.h"

typedef struct skl_object {
    const skl_frame *frame;
    skirl_scene_object shown; /* Its rotation and scale are within its frame. */
    skl_finish finish;
    const struct skl_scene_model *model; /* NULL unless its mesh is one. */
    const skl_scene_part *parts;         /* NULL if `shown` says all of its look. */
    bool has_shape;
    struct skl_solid *solid;         /* NULL unless it is a collider... */
    struct skl_scene_body *body;     /* ...or is simulated. */
    const struct skl_solid *carrier; /* Of the pins on it, if it is neither. */
    struct skl_object *namesake;     /* The one before it that has its name. */
} skl_object;

/* A box within a mesh's own space. */
typedef struct skl_part {
    skirl_vec3 position, size;
    float turn; /* About y. */
} skl_part;

/* Every mesh of a scene's object is one of these. */
typedef struct skl_scene_mesh {
    skirl_mesh mesh;
    skl_box box;
    const float *heights; /* Of a height field, which has these too. */
    uint32_t columns, rows;
    struct skl_solid *baker; /* The last collider to need a surface of its own from it. */
    const skl_part *parts;   /* If it has any, they collide in its place. */
    uint32_t part_count;
} skl_scene_mesh;

typedef struct skl_lamp {
    const skl_frame *frame;
    skl_scene_light light;
} skl_lamp;

typedef struct skl_definition {
    const struct skl_block *block; /* Where its keys were said. */
    const char *label;             /* For messages. */
    uint32_t place;
    bool is_group;
    bool is_sub_emitter; /* Of another definition. */
    union {
        skirl_particles_desc particles;
        skirl_effect_desc group;
    } desc;
    skirl_effect effect;
} skl_definition;

/* NULL for a trait's. */
static inline const char *skl_definition_name(const skl_definition *definition) {
    return definition->is_group ? definition->desc.group.name : definition->desc.particles.name;
}

/* A playing of an effect, from a frame. */
typedef struct skl_source {
    const skl_frame *frame;
    const skl_definition *definition; /* NULL: the built-in effect of that name. */
    const char *name;
    uint32_t place;
    skirl_play_desc play; /* Its position is within the frame. */
    float start;          /* Seconds. */
    skl_box reach;        /* Where its particles are likely to be, round it. */
    bool is_layer;
    bool is_weather; /* It covers so much ground that the view need not hold it. */
    skirl_effect effect;
} skl_source;

typedef struct skl_emitter {
    skl_source source;
    const struct skl_block *block;
    const char *entry_name;
    bool is_block; /* A `particles` block, whose entry counts its whole pool. */
    bool plays;
    bool is_silent; /* A trait that is switched off. It plays so as to have an entry. */
    bool follows_camera;

    skirl_instance instance;
    bool is_emitting;
    uint64_t leg;
} skl_emitter;

typedef struct skl_cue {
    skl_source source;
    float repeat; /* Seconds between plays; 0 is once. */
    uint64_t plays;
} skl_cue;

typedef struct skl_solid {
    const skl_object *object;
    uint32_t place;
    skirl_material material;
    /* Of a mesh. */
    skirl_distance_field_desc field;
    bool is_ground;
    const struct skl_solid *baker; /* Whose surface it has. */
    skirl_surface surface;

    skirl_collider collider;
    uint64_t leg;
} skl_solid;

typedef struct skl_zone {
    const skl_frame *frame;
    skirl_wind_desc desc; /* Its direction is within the frame. */
    skirl_wind wind;
} skl_zone;

/* An object with `@fluid`. */
typedef struct skl_scene_fluid {
    const struct skl_block *block;
    const skl_object *object;
    const char *name;
    uint32_t place;
    skirl_fluid_desc desc; /* In the world, once it is linked. A corner may be unsaid until then. */
    skirl_fluid_look_desc look;
    float transparency; /* NaN unless it sets the look's absorption_distance. */
    bool shows_tank;
    skl_box reach; /* Where it is likely to be. */
    skirl_fluid handle;
} skl_scene_fluid;

/* The fluid that a tap or a push acts on. */
typedef struct skl_fluid_name {
    const char *name; /* NULL: the scene's only one. */
    uint32_t place;
    skl_scene_fluid *fluid;
} skl_fluid_name;

/* An object with `@inflow` or `@drain`. */
typedef struct skl_scene_tap {
    skl_fluid_name target;
    const skl_object *object;
    uint32_t place;
    skirl_tap_desc desc; /* Its velocity is within the parent of its object's frame. */
    float start, stop;   /* Seconds. The second is NaN if it never stops. */
    bool is_open;        /* In the world. */
    skirl_tap handle;
} skl_scene_tap;

typedef struct skl_scene_push {
    skl_fluid_name target;
    skl_cue cue;
    skirl_push_desc desc; /* Within the cue's frame. */
} skl_scene_push;

/* Only for as long as the scene is being read. */
typedef struct skl_assets {
    skirl_asset_hooks hooks;
    skl_table models, images; /* By their paths. */
    const skl_image *chequer; /* That stands in for a missing one. */
} skl_assets;

struct skirl_scene {
    skl_assets assets;
    skl_document document;
    const char *title;      /* The name of its first composition. */
    uint64_t fingerprint;   /* Of its text, its overrides and the shapes of its models. */
    uint64_t looks_hash;    /* Of their looks, and its textures. */
    skl_list moving_frames; /* Parents come before their children. */
    skl_list objects;
    skl_list lamps;
    skl_list definitions;
    skl_list emitters;
    skl_list cues;
    skl_list solids;
    skl_list zones;
    skl_list lands;
    skl_list fluids;
    skl_list taps;
    skl_list pushes;
    skl_list bodies;
    skl_list body_entries;
    skirl_body *body_handles; /* One for each of the bodies. */
    skl_list acts;
    skl_list reactions;
    skl_environment environment;
    bool sets_gravity;

    const skl_frame *camera; /* NULL if it has none. */
    float fov;
    skirl_camera framing; /* What a scene that does not say gets. */

    const skirl_world *world; /* Where it was started. It is only compared. */

    double tick_rate;
    uint64_t ticks;
    double time;
};

/* Fails unless it has been started in that world, or restored into it. */
skirl_result skl_scene_check_started(const skirl_scene *scene, skirl_world *world);

/* False if its camera says both where it is and where it looks. */
bool skl_scene_needs_framing(const skirl_scene *scene);

/* Puts every frame where it is at a time. */
void skl_scene_pose(const skirl_scene *scene, double time);

/* An object where its frame is now. */
skirl_scene_object skl_object_in_world(const skl_object *object);

/* A tap where its object is now. */
skirl_tap_desc skl_tap_in_world(const skl_scene_tap *tap);

/* Where a source is now. */
skirl_vec3 skl_source_position(const skl_source *source);

#endif
