/* Making a rigid body's blueprint. */
#ifndef SKL_BODIES_PIECE_BUILD_H
#define SKL_BODIES_PIECE_BUILD_H

#include "bodies/blueprint.h"
#include "bodies/rigid/piece_polytope.h"
#include "skirl/rigid.h"

/* The desc has been checked, and is in Skirl's axes. `mesh` stands for its own, and may be NULL. */
skirl_result skl_build_rigid(skl_blueprint *blueprint, const skirl_rigid_desc *desc,
                             const skl_mesh *mesh);

/* piece_skin.c. Each adds to the blueprint's skin, and is false if memory is short. */

typedef struct skl_skin_room {
    uint32_t vertices, triangles;
} skl_skin_room;

bool skl_skin_mesh(skl_blueprint *blueprint, skl_skin_room *room, const skl_mesh *mesh);

/* `cell` is in the frame of `bulk`, which is in that of the body's mesh. That may be NULL. */
bool skl_skin_fragment(skl_blueprint *blueprint, skl_skin_room *room, const skl_mesh *mesh,
                       uint32_t piece, const skl_polytope *cell, const skl_bulk *bulk);

#endif
