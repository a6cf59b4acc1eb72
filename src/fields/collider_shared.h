/* The collider table: rows of four floats. Indices are stored as floats, which hold them exactly.
 *
 * Row 0 is the header. The nodes of the broad phase follow in depth-first order, so a walk needs no
 * stack: it goes to the next node after an overlap, and skips a whole branch after a miss.
 *
 *   header   x: the row after the last node     y: 1 if any solid moved in this tick
 *   node     xyz: least corner                  w: the row after its branch
 *            xyz: greatest corner               w: a leaf's solid's first row, else 0
 *
 * The solids come next, and then a grid for each that is baked into samples. The samples themselves
 * are no rows of the table: on the GPU they lie at the very end of its buffer. */
#ifndef SKL_FIELDS_COLLIDER_SHARED_H
#define SKL_FIELDS_COLLIDER_SHARED_H

#define SKL_FIRST_NODE_ROW 1U
#define SKL_NODE_ROWS 2U

/* The rows of a solid, as it is at the end of the tick. */
#define SKL_SOLID_CENTRE 0U       /* w: its form. */
#define SKL_SOLID_CENTRE_ERROR 1U /* What rounding it lost. w: 1 + its place as a sensor, or 0. */
#define SKL_SOLID_ROTATION 2U
#define SKL_SOLID_HALF_SIZE 3U /* w: half the height of a round form's straight part. */
#define SKL_SOLID_TRAVEL 4U    /* In this tick. w: the tick rate, or 0 if it stood still. */
#define SKL_SOLID_ROTATION_BEFORE 5U
#define SKL_SOLID_MATERIAL 6U /* As skl_material_row makes it. */
/* x: its slot, which it keeps for life as its row does not. y: the rows from it to its grid. */
#define SKL_SOLID_NAME 7U
#define SKL_SOLID_ROWS 8U

/* The rows of a grid, at its solid's scale. That solid's half size is of a box round its origin. */
#define SKL_GRID_CENTRE 0U    /* Of its box. w: the share of a gap that is sure to be clear. */
#define SKL_GRID_HALF_SIZE 1U /* w: the thickness of its thickest part. */
#define SKL_GRID_PER_METRE 2U /* Cells. w: the mean curvature of its surface. */
#define SKL_GRID_COUNTS 3U    /* w: the rows from its first sample to the buffer's end. */
#define SKL_GRID_ADDRESS 4U   /* The bytes of a pointer to its samples, for the CPU. */
#define SKL_GRID_ROWS 5U

#define SKL_FORM_BOX 0U   /* A plane is a box with no height. */
#define SKL_FORM_ROUND 1U /* Spheres, capsules and cylinders. */
#define SKL_FORM_CONE 2U
#define SKL_FORM_TORUS 3U
#define SKL_FORM_OCTAHEDRON 4U
#define SKL_FORM_ICOSAHEDRON 5U
#define SKL_FORM_HEIGHTS 6U /* Only colliders have these two. */
#define SKL_FORM_DISTANCES 7U

/* As shares of a torus's outer radius. */
#define SKL_TORUS_RING 0.75F
#define SKL_TORUS_TUBE 0.25F

/* An icosahedron with its corners on the unit sphere at (0, ±1, ±phi) and the two cycles of that:
 * the parts of its face normals, and the distance of its faces from the centre. */
#define SKL_ICOSAHEDRON_DIAGONAL 0.57735027F
#define SKL_ICOSAHEDRON_LONG 0.93417236F
#define SKL_ICOSAHEDRON_SHORT 0.35682209F
#define SKL_ICOSAHEDRON_INRADIUS 0.79465447F

/* A ball stops a skin short of a surface, so that rounding never leaves it on the wrong side. The
 * skin is in metres, plus a share of the coordinates in play. Within the slack, a share of the
 * skin, it counts as touching and is left alone, so that a resting ball does not creep. */
#define SKL_SKIN 1.0e-4F
#define SKL_SKIN_PER_METRE 5.0e-7F
#define SKL_SKIN_SLACK 0.25F

#define SKL_SWEEP_STEPS 24U
#define SKL_MARCH_STEPS 8192U   /* Enough strides to cross the largest grid. */
#define SKL_MARCH_STRIDE 0.5F   /* Cells. Nothing that is baked is thin enough to fall between. */
#define SKL_SWEEP_TINY 1.0e-12F /* Keeps divisors above zero. */

#endif
