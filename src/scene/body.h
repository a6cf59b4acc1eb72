/* A scene's bodies, and the meshes and colliders that they meet. */
#ifndef SKL_SCENE_BODY_H
#define SKL_SCENE_BODY_H

#include "scene/model.h"
#include "skirl/body_look.h"
#include "skirl/crowd.h"
#include "skirl/flexible.h"
#include "skirl/grains.h"
#include "skirl/reactions.h"
#include "skirl/rigid.h"

#define SKL_BODY_EVENTS 4 /* From SKIRL_EVENT_BODY_IMPACT on. */

typedef enum skl_mobility { SKL_DYNAMIC, SKL_STATIC, SKL_KINEMATIC } skl_mobility;

/* In these, what may be unsaid is NaN or NULL. */

typedef struct skl_matter_keys {
    float mass;
    float density;
    float buoyancy; /* A density, relative to water's. */
    skirl_material material;
    skirl_vec3 velocity;
    skl_mobility mobility;
    bool is_static, is_kinematic, is_enabled, has_weight;
} skl_matter_keys;

typedef struct skl_collider_keys {
    bool is_enabled, is_trigger;
    const char *shape;
    skirl_vec3 size;
    float radius;
    uint32_t resolution;
    float thickness;
    bool is_hollow;
} skl_collider_keys;

typedef struct skl_pin_keys {
    const skl_node *corners, *edges, *vertices;
    const skl_node *holder;
} skl_pin_keys;

typedef struct skl_rope_keys {
    const skl_node *holders[2]; /* Of its start and its end. */
    skirl_vec3 points[2];       /* Likewise. */
    float length, radius, thickness;
    float link_length, link_mass;
} skl_rope_keys;

/* All that an object's physical traits say. Linking finishes the desc of its kind. */
typedef struct skl_body_keys {
    skirl_body_kind kind; /* 0 if it is not simulated. */
    uint32_t place;       /* Of the trait that makes it a body. */
    bool has_traits;      /* Any of them, whatever they come to. */
    bool has_physics;
    bool is_solid;
    bool is_stand_in; /* For another program's own solver. */
    bool can_break;

    skl_matter_keys matter;
    skl_collider_keys collider;
    skl_pin_keys pins;
    skl_rope_keys line;
    skirl_vec3 resolution;
    skirl_vec3 stripes;
    const skl_node *goal;
    const char *effects[SKL_BODY_EVENTS];

    skirl_cloth_desc cloth;
    skirl_rope_desc rope;
    skirl_soft_desc soft;
    skirl_rigid_desc rigid;
    skirl_crowd_desc crowd;
    skirl_grains_desc grains;
    skirl_body_look_desc look;
} skl_body_keys;

/* What a pin is fastened to. With neither a solid nor a body, it stays in its own body's frame. */
typedef struct skl_holder {
    const skl_object *object;
    const skl_solid *solid;
    const struct skl_scene_body *body;
} skl_holder;

typedef struct skl_scene_body {
    const struct skl_block *block;
    skl_object *object;
    skl_body_keys keys;
    bool has_look;

    skirl_pin *pins;
    uint32_t pin_count;
    skl_holder holders[2];   /* Of the first pin, and of the rest. */
    skl_placement start;     /* Of its object's frame. */
    const skl_frame *leader; /* That a crowd makes for. */
    skl_box reach;           /* Where it is likely to be. */
    skirl_body *handle;      /* Among the scene's. */
    uint64_t leg;            /* Of its frame, when its pins were last moved. */
} skl_scene_body;

/* One object's bodies, which follow each other: it has several if it has `instances`. */
typedef struct skl_body_entry {
    uint32_t first, count;
} skl_body_entry;

typedef enum skl_act_type { SKL_ACT_RELEASE, SKL_ACT_BREAK, SKL_ACT_BLAST } skl_act_type;

/* What a cue does to bodies. */
typedef struct skl_act {
    skl_cue cue;
    skl_act_type type;
    const char *name;       /* Of the objects that it acts on. */
    skirl_blast_desc blast; /* Within the cue's frame. */
} skl_act;

typedef struct skl_scene_reaction {
    skl_source source;
    const skl_object *object; /* NULL: any body. */
    skirl_reaction_desc desc;
    skirl_reaction handle;
} skl_scene_reaction;

/* Whether a `release` of that name lets go of the pins of holders[side]. */
bool skl_is_released_by(const skl_scene_body *body, uint32_t side, const char *name);
bool skl_is_broken_by(const skl_scene_body *body, const char *name);

#endif
