/* What fluids do to bodies. */
#ifndef SKL_BODIES_WET_SHARED_H
#define SKL_BODIES_WET_SHARED_H

#include "fields/berth_shared.h"

/* What a body shows to a fluid that passes through it. */
typedef struct skl_hindrance {
    skirl_vec3 axis;
    float along;  /* Half its area times a drag coefficient, for a flow along the axis... */
    float across; /* ...and across it. */
    float area;
    float volume;
    float padding;
} skl_hindrance;

/* Of a free particle. */
typedef struct skl_wet {
    skl_hindrance hindrance;
    skirl_vec3 before; /* Its velocity before the fluid acted... */
    float carried;     /* ...the mass of fluid that it carries through the substep... */
    skirl_vec3 owed;   /* ...the impulse that it owes the grid... */
    float untouched;   /* ...and the part of that mass that is the grid's, and no particle's. */
    uint32_t fluid;    /* The number of the one that it owes, or 0. */
    uint32_t seeps;    /* The number of the one that it lets through, or 0. */
    float mass;
    float sealed_area;
} skl_wet;

typedef struct skl_wet_piece {
    skirl_vec3 velocity; /* As the last exchange left it. */
    uint32_t is_known;
    skirl_vec3 spin;
    uint32_t fluid;
    skirl_vec3 owed;
    float padding;
} skl_wet_piece;

/* A pass of theirs is given the table's start, and whether the tick is only beginning. */

/* A vertex's seal. */
#define SKL_SEEPING 0.0F
#define SKL_SEALED_AND_FAR 1.0F /* From any of the fluid. */
#define SKL_SEALED 2.0F

/* Drag coefficients. Cloth's is low because water passes through it. */
#define SKL_CLOTH_DRAG 0.5F
#define SKL_ROPE_DRAG 1.2F
#define SKL_LUMP_DRAG 0.5F
#define SKL_SLIDING_DRAG 0.04F   /* Along a surface or a rope, as a share of that across it. */
#define SKL_CREEPING_SPEED 0.03F /* m/s. Below about this, drag is linear. */
#define SKL_MOST_DRAGGED 0.5F    /* Of a cell's fluid, in one exchange. */

/* A cover is the share of a place's surroundings that is fluid: a half at a surface or a wall. A
 * body is dry at the first of these, and sunk at the second. */
#define SKL_DRY_COVER 0.2F
#define SKL_SUNK_COVER 0.5F

/* Cloth seeps once it is so wet, if the cover so many cells below it is over the third. */
#define SKL_SOAKED 0.95F
#define SKL_SOUNDING 1.25F
#define SKL_AFLOAT_COVER 0.8F
#define SKL_DRAINED_COVER 0.05F
#define SKL_DRYING_SECONDS 120.0F

/* In cells. A piece with a smaller radius is no wall, and is dragged and lifted as a rope is. */
#define SKL_LEAST_WALL 1.25F
#define SKL_PIECE_REACH 2.25F
#define SKL_PIECE_DEPTH 2.0F  /* Marks do not tell greater depths apart. */
#define SKL_BACKING_GAP 1.25F /* Cloth so near a piece lies on it. */
#define SKL_FACE_REACH 1.5F
#define SKL_FACE_MARGIN 0.75F /* Beyond its edges. */
#define SKL_MOST_SWEEP 2.0F   /* What motion adds to those. */
#define SKL_NEAR_FLUID 2.0F   /* Besides the fringe of its grid. */
#define SKL_LARGE_FACE 4.0F   /* It may be near the fluid though its corners are not. */

/* A still fluid's grid holds a small wall up, as water's skin holds a needle. So a piece that
 * should sink is a wall only with this radius, in cells, or if its excess weight is that of a
 * column of the fluid so many cells high on the square of its radius. */
#define SKL_LEAST_SINKING_WALL 3.0F
#define SKL_BREAKING_HEAD 12.0F

/* The rate at which a piece that is no wall loses its spin, if it is as dense as the fluid. 1/s */
#define SKL_SPIN_DRAG 3.0F

/* A piece's sums have so many units, shared among the particles that could touch it. */
#define SKL_PIECE_SUM_RANGE 8000000.0F
#define SKL_MOST_PIECE_UNITS 262144.0F

#endif
