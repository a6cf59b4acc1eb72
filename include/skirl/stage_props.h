/* Skirl: meshes, and props that show them on the stage beside its scene's objects, or with no
 * scene. Like the stage's camera, they are in metres with Y up. A call that fails changes nothing.
 */
#ifndef SKIRL_STAGE_PROPS_H
#define SKIRL_STAGE_PROPS_H

#include "skirl/stage.h"
#include "skirl/stage_materials.h"

#define SKIRL_MAX_PROPS 500000U /* With one for each part of each of the scene's objects. */

/* Of all meshes, the scene's too. A vertex takes 32 and a triangle 16. */
#define SKIRL_MAX_STAGE_MESH_BYTES 134217728U

/* That one view, or one atlas of shadows, draws after culling. More are dropped, and counted. */
#define SKIRL_MAX_DRAWN_TRIANGLES 8388608U

typedef struct skirl_stage_mesh {
    uint64_t id;
} skirl_stage_mesh;

typedef struct skirl_stage_mesh_desc {
    size_t size;
    const skirl_mesh *mesh; /* Copied. */
    /* One for each vertex. The triangles are then taken as they are, anticlockwise from outside.
     * With none they have two sides, and are smooth where they meet at under 40°. NULL */
    const skirl_vec3 *normals;
} skirl_stage_mesh_desc;
SKIRL_DEFAULTS(skirl_stage_mesh)

SKIRL_API skirl_result skirl_stage_mesh_create(skirl_stage *stage,
                                               const skirl_stage_mesh_desc *desc,
                                               skirl_stage_mesh *mesh);

/* It is refused while a prop has the mesh. */
SKIRL_API skirl_result skirl_stage_mesh_destroy(skirl_stage *stage, skirl_stage_mesh mesh);

typedef struct skirl_prop {
    uint64_t id;
} skirl_prop;

typedef struct skirl_prop_pose {
    skirl_vec3 position;
    skirl_quat rotation;
    skirl_vec3 scale; /* A primitive's full size. One that is negative mirrors a mesh. */
} skirl_prop_pose;

typedef struct skirl_prop_desc {
    size_t size;
    skirl_primitive shape;         /* BOX */
    skirl_stage_mesh mesh;         /* In place of the shape. None */
    skirl_stage_material material; /* None, which is white */
    skirl_color tint;              /* Multiplies its colour. An alpha under 1 makes glass. White */

    /* Any prop can be moved. But one that does not say so here costs as much to move as all the
     * still ones do to add, and has no motion vectors. false */
    bool moves;
    bool casts_shadows; /* true */
    bool casts_light;   /* If it glows. true */
    float flicker;      /* The share by which its glow wavers. 0 to 1. 0 */

    float wetness;             /* 0 to 1. 0 */
    const char *pattern;       /* As a scene spells it. NULL */
    float pattern_size;        /* Metres. 0.001 to a million. 1 */
    skirl_color pattern_color; /* With an alpha of 0, it is a darker shade of the colour. That */
} skirl_prop_desc;
SKIRL_DEFAULTS(skirl_prop)

/* Adds one for each pose. `props` gets their handles, unless it is NULL. */
SKIRL_API skirl_result skirl_props_add(skirl_stage *stage, const skirl_prop_desc *desc,
                                       const skirl_prop_pose *poses, uint32_t count,
                                       skirl_prop *props);

/* They have travelled there since the last picture... */
SKIRL_API skirl_result skirl_props_move(skirl_stage *stage, const skirl_prop *props,
                                        const skirl_prop_pose *poses, uint32_t count);

/* ...or have jumped. */
SKIRL_API skirl_result skirl_props_teleport(skirl_stage *stage, const skirl_prop *props,
                                            const skirl_prop_pose *poses, uint32_t count);

SKIRL_API skirl_result skirl_props_remove(skirl_stage *stage, const skirl_prop *props,
                                          uint32_t count);

#endif
