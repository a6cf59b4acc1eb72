/* What describes one tick of one fluid to either solver.
 *
 * A solver counts length in cells, time in substeps, and speed in the tick's top speed, so its sums
 * have the same range and the same precision for a glass as for a bay. */
#ifndef SKL_FLUID_TICK_SHARED_H
#define SKL_FLUID_TICK_SHARED_H

#include "fields/wind_shared.h"
#include "fluid/drop_shared.h"

/* A node lies at the centre of each cell, and a particle reaches the 3³ nodes round it. Nodes are
 * stored in pages of 4³. Particles are sorted into blocks of 4³ cells, set half a page off, and
 * move less than a cell between sorts. So those of a block reach only the 2³ pages of its tile. */
#define SKL_PAGE_SIDE 4U
#define SKL_PAGE_NODES 64U
#define SKL_TILE_SIDE 8U
#define SKL_TILE_NODES 512U
#define SKL_TILE_PAGES 8U
#define SKL_BLOCK_INSET 2U /* Cells from a tile's corner to its block's, and to the low walls. */

/* In the table of pages, 0 is none and 1 is a claim not yet met. */
#define SKL_FIRST_PAGE 2U
#define SKL_CROWDED_BLOCK 64U /* With fewer particles, a block goes without when pages run out. */

/* Positions are integers, so they are as fine at the far wall as at the near one. */
#define SKL_CELL_BITS 20U
#define SKL_CELL_UNITS 1048576.0F
#define SKL_POSITION_MASK 0x7FFFFFFFU
#define SKL_LOOSE_BIT 0x80000000U /* Of x: its velocity is in its drop, and not on the grid. */
#define SKL_GONE_BIT 0x80000000U  /* Of y: the next sort leaves it out. */

typedef struct skl_fluid_particle {
    uint32_t x;
    uint32_t y;
    uint32_t z;
    float strain; /* Its density over the rest density, less 1. */
} skl_fluid_particle;

/* Adding this to a float under 2²² rounds it to a whole number, which the sum's low bits hold. The
 * two limits keep what a particle adds to a node under that. */
#define SKL_ROUNDER 12582912.0F
#define SKL_ROUNDER_BITS 0x4B400000U
#define SKL_MOST_KICKED_SPEED 2.0F
#define SKL_MOST_AFFINE 7.0F

/* A wall is felt from this many cells away; the second constant shapes how. See walls.c. */
#define SKL_WALL_REACH 2.25F
#define SKL_WALL_SHAPE 1.525F
#define SKL_WALL_SKIN 0.02F      /* Cells that a particle always keeps from it. */
#define SKL_WALL_LOOK_AHEAD 1.5F /* Substeps. What is over 1 damps the spring. */
#define SKL_WALL_ESCAPE 0.25F    /* The speed at which a particle inside a solid leaves. */
#define SKL_WALL_LEVER 4.2F      /* MLS's 4, and a little for the sum over particles. */
#define SKL_WALL_ROUNDS 3U
#define SKL_LEAST_STOP 1.0e-3F /* A smaller change of speed needs no further round. */
#define SKL_LEAST_OPENNESS 0.1F

/* How far the grid's density may be from a particle's for a reason. See particle.c. */
#define SKL_SURFACE_SLACK 1.5F
#define SKL_LEAST_SLACK 0.025F
#define SKL_DENSITY_NOISE 0.06F
#define SKL_DRY_WALL 1.5F
#define SKL_FULL_LEAN 0.2F
#define SKL_CROWDING_HASTE 20.0F
#define SKL_LONE_FIRMNESS 0.3F
#define SKL_LEAST_STRAIN (-0.9F)

/* Foam is whipped up between these covers, and a gas meets the air. */
#define SKL_BURIED_COVER 0.97F
#define SKL_BARE_COVER 0.75F

#define SKL_GAS_DRAG 0.15F       /* A cell. */
#define SKL_GAS_EDDY_CELLS 6.0F  /* The size of its turbulence. */
#define SKL_GAS_MOST_MIXING 0.5F /* In a substep. */

#define SKL_FLUID_ZONES 32U
#define SKL_DRAIN_REACH 0.6F /* Spacings. Walls hold particles half a spacing off. */

/* A drain, a push or a jet. Its lengths are in cells. A jet is a cylinder of `radius` that reaches
 * `straight` along `shove`, a unit vector, and holds what is faster than `outward` that way. */
typedef struct skl_fluid_zone {
    skirl_vec3 centre;
    float radius; /* It does nothing further off. */
    skirl_quat rotation;
    skirl_vec3 half_size;
    float straight;
    skirl_vec3 shove; /* These three act in each substep. */
    float outward;
    skirl_vec3 spin;
    uint32_t form;
} skl_fluid_zone;

typedef struct skl_fluid_tick {
    skl_air air;
    skl_fluid_zone zones[SKL_FLUID_ZONES]; /* The drains, the pushes, then the jets. */
    skl_uvec4 pages;                       /* Along each axis, and in all. */
    skl_uvec4 high_walls;                  /* As positions. */
    skirl_vec3 corner;                     /* Metres. */
    float cell_size;                       /* Metres. */
    skirl_vec3 corner_error;               /* What rounding the corner to floats lost. */
    float top_speed;                       /* m/s */
    skirl_vec3 gravity;
    float travel; /* Of a substep at the top speed. */
    skirl_vec3 eddy_phase;
    float turbulence;

    float modulus; /* Of a law that gives the diagonal of a particle's affine matrix. */
    float knee;
    float damping; /* Of sound. */
    float tension; /* The most that it can pull. */
    float viscosity;
    float swirl;          /* What a gas's spin gains, to make up for the grid's losses. */
    float relaxation;     /* Of strain toward the grid's density. */
    float crowded_strain; /* The most that this brings about, so that crowds part gently. */
    float most_strain;

    float stride;       /* `travel` as a change of position. */
    float mass_units;   /* What a particle's mass is in a node's sums. */
    float unit_density; /* Of a node with one such unit. */
    float spacing;
    float standoff; /* Where a wall's spring begins: half the spacing, once it is loaded. */
    float spring;
    float friction;      /* Of viscosity... */
    float skin_friction; /* ...and of a boundary layer too thin to see, for each unit of speed. */
    float grip;          /* A coefficient of static friction... */
    float creep_speed;   /* ...that fades above this. */

    float foam_shear; /* Whips up foam. */
    float foam_gain;  /* In a tick, at twice that shear. */
    float foam_kept;  /* Through a tick. */
    float life_step;  /* What a tick takes of a gas's life. */

    uint32_t drain_count;
    uint32_t push_end;
    uint32_t zone_count;
    uint32_t is_open;
    uint32_t capacity;
    uint32_t page_capacity;
    uint32_t saturated_block; /* So many particles could overflow a node. */
    uint32_t padding_0;
    uint32_t padding_1;
} skl_fluid_tick;

typedef struct skl_substep {
    float share; /* Of the tick, as it begins. */
    float carry; /* The top speed that the grid was written with, over this one. */
    uint32_t is_last;
    uint32_t birth_count;
    float since_pose; /* The substeps since the bodies were posed. */
    uint32_t stamp;   /* Never 0. It is on the memories that this substep writes... */
    uint32_t last_stamp;
    uint32_t is_coupled; /* ...if it meets bodies. */
} skl_substep;

/* What a particle remembers of a body's wall: a gap, above that a side, and above that a stamp. */
#define SKL_GAP_UNITS 65536.0F /* In a cell. */
#define SKL_GAP_MASK 0xFFFFU
#define SKL_SIDE_SHIFT 16U
#define SKL_SIDE_MASK 7U
#define SKL_STAMP_SHIFT 19U
#define SKL_STAMPS 8191U
#define SKL_REMEMBERED_GAP 0.5F  /* Cells. Further off, it knows better. */
#define SKL_FULL_EVICTION 0.5F   /* Cells behind a wall. Nearer, it is put out more slowly. */
#define SKL_LEAST_AGREEMENT 0.3F /* Of a normal with a remembered side. */
#define SKL_FARTHEST_FACE 8.0F   /* Cells. One further off is another cell's, as marks repeat. */

/* Counts of what has happened. They wrap. */
#define SKL_TALLY_BORN 0U
#define SKL_TALLY_DROPPED 1U
#define SKL_TALLY_DRAINED 2U
#define SKL_TALLY_ESCAPED 3U
#define SKL_TALLY_FADED 4U
#define SKL_TALLY_CLAMPS 5U
#define SKL_TALLY_SATURATIONS 6U
#define SKL_TALLY_OVERFLOWS 7U
#define SKL_TALLIES 8U
#define SKL_STAYS 0U /* A particle's fate is this, or the tally that it leaves by. */

/* A sensor sums impulse and angular impulse over a tick, for particles of unit mass. */
#define SKL_REACTION_UNITS 262144.0F
#define SKL_REACTION_SUMS 6U

#endif
