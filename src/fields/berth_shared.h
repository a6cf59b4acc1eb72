/* A berth is where one fluid and the bodies meet: a header, and then words.
 *
 * The bodies pose their surfaces in it, and mark each of the fluid's cells with the nearest piece
 * and the nearest face. The fluid's particles meet those as walls, and sum their reactions there.
 * Lengths are in the fluid's cells, from its corner, and speeds in m/s. */
#ifndef SKL_FIELDS_BERTH_SHARED_H
#define SKL_FIELDS_BERTH_SHARED_H

#include "base/vector.h"

/* The fluid, as it is through one tick. */
typedef struct skl_basin {
    skl_uvec4 pages;     /* Of its grid, along each axis. */
    skl_uvec4 mark_bits; /* The marks repeat after 2 to this power of cells. */
    skirl_vec3 corner;   /* In the bodies' frame. */
    float cell_size;     /* Metres. */
    skirl_vec3 fall;     /* What a node's velocity has yet to gain from gravity. */
    float seconds;       /* From one exchange to the next... */
    float substeps;      /* ...which is so many of its own. */
    float top_speed;     /* Its unit of speed. */
    float particle_mass; /* kg */
    float mass_units;    /* What that is in a node's sums. */
    float density;       /* kg/m³ */
    float viscosity;     /* Pa·s */
    float spacing;       /* Cells. */
    float eviction;      /* Cells a substep, at which what is inside a body is put out. */
    uint32_t is_liquid;
    uint32_t number;      /* Its place among the world's fluids, from 1... */
    uint32_t fluid_count; /* ...and how many there are. */
    uint32_t memories;    /* The first word of each array. The marks come first. */
    uint32_t vertices;
    uint32_t faces;
    uint32_t pieces;
    uint32_t planes;
} skl_basin;

/* The fluid's grid has a node at the centre of each cell, in pages with this side. A node is four
 * sums: momentum and mass. A table gives each page's place, and one before the first is none. */
#define SKL_BASIN_PAGE_SIDE 4U
#define SKL_BASIN_FIRST_PAGE 2U

/* A cell has a mark of each kind, and so a particle has a memory of each. A mark is 0, or an index
 * below its nearness, so that the greatest is the nearest. */
#define SKL_PIECE_MARK 0U
#define SKL_FACE_MARK 1U
#define SKL_MARK_KINDS 2U
#define SKL_MARK_SHIFT 24U
#define SKL_MARK_INDEX 0xFFFFFFU
#define SKL_NEAREST_MARK 255.0F
#define SKL_MARKS_PER_CELL 32.0F /* Of nearness. */

/* The words of a vertex. */
#define SKL_VERTEX_PLACE 0U /* And its seal. */
#define SKL_VERTEX_VELOCITY 4U
#define SKL_VERTEX_KICK 8U  /* And the mass of the particles that it is meant for. */
#define SKL_VERTEX_SUMS 12U /* The impulse on it, and its touches. */
#define SKL_VERTEX_WORDS 16U
#define SKL_VERTEX_UNITS 65536.0F /* In one particle at the top speed, or in one touch. */

/* Those of a face are three vertices, and whether the fluid belongs only in front of it. */
#define SKL_FACE_WORDS 4U

/* The words of a piece. Whole numbers are stored as floats. */
#define SKL_BERTH_CENTRE 0U /* And its radius, or 0 if it is no wall. */
#define SKL_BERTH_ROTATION 4U
#define SKL_BERTH_VELOCITY 8U   /* And the units of its sums. */
#define SKL_BERTH_SPIN 12U      /* In m/s for each cell. And the cells in a unit of its shape. */
#define SKL_BERTH_HALF_SIZE 16U /* And its `straight`. */
#define SKL_BERTH_FORM 20U      /* Its form's centre, and its kind. */
#define SKL_BERTH_PLANES 24U    /* Their first word's offset in fours, and their count, or 0. */
#define SKL_BERTH_KICK 28U      /* And how its curve shades the fluid. */
#define SKL_BERTH_SUMS 32U      /* As a vertex's, then the moment over one more than its radius. */
#define SKL_BERTH_SUM_WORDS 8U
#define SKL_BERTH_SUM_COPIES 8U /* So that fewer threads wait for each. */
#define SKL_BERTH_PIECE_WORDS 96U

/* A wall's spring is as stiff as a particle can bear, and would throw a light body about. So a body
 * carries this many particles' mass for each touch, where a touch is one particle for one substep.
 * The momentum that they gain goes back to the particles, as its `kick`. */
#define SKL_CARRIED_SHARE 1.25F

/* A kick comes late, and so would feed a ripple for ever. Fluid that a face carries clings to it,
 * and gives up this share of its slip. With the spring's own damping, over 0.8 would overshoot. */
#define SKL_CLINGING_SHARE 0.3F

#endif
