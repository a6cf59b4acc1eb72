/* The inside of a fluid, for the files of this folder. */
#ifndef SKL_FLUID_STATE_H
#define SKL_FLUID_STATE_H

#include "base/alloc.h"
#include "base/error.h"
#include "base/handles.h"
#include "fluid/fluids.h"
#include "fluid/tick.h"

#define SKL_AIR_DENSITY 1.2F /* kg/m³ */

/* The cover of a newborn, until the grid has been asked: that of a particle at a surface. */
#define SKL_NEWBORN_COVER 0x9999U

typedef struct skl_fluid skl_fluid;
typedef struct skl_fluid_solver skl_fluid_solver;

/* Where a fluid starts, from its grid's corner. They are kept for when a device is lost. */
typedef struct skl_seeds {
    skirl_vec3 *positions;
    skirl_vec3 *velocities; /* NULL if all have the desc's. */
    uint32_t count;
    bool is_contained; /* It has a flat top, and is held below and all round. */
    float top;
    float strain_per_metre; /* Below that top. */
} skl_seeds;

/* An inflow pours layers of particles, one behind another. */
typedef struct skl_nozzle {
    skirl_vec3 *sites; /* Of one layer, from its centre, in the shape's own frame. */
    uint32_t site_count, site_capacity;
    skirl_vec3 aim;  /* In that frame. */
    float layer_gap; /* Metres. */
} skl_nozzle;

typedef struct skl_tap {
    uint64_t id;         /* 0 if it is unused. */
    skirl_tap_desc desc; /* Its position is from the grid's corner. */
    skl_nozzle nozzle;
    float poured;    /* Metres of stream since the last layer. */
    uint32_t layers; /* So far. */
} skl_tap;

typedef struct skl_push {
    skirl_push_desc desc; /* Likewise. */
    uint32_t ticks, ticks_left;
} skl_push;

/* All that gives a fluid speed, apart from its tick's colliders and wind. */
typedef struct skl_drive {
    skl_box sources;    /* Round its start and wherever its inflows have been. */
    skirl_vec3 start;   /* The size of its start. */
    float source_speed; /* The fastest of those. */
    float stirring;     /* The speed that pushes and colliders may have left in it. */
} skl_drive;

/* How a tick is cut up. */
typedef struct skl_pace {
    uint32_t substeps;
    uint32_t sort_interval;
    float seconds; /* Of a substep. */
    bool is_softened;
} skl_pace;

/* What a solver has counted. Its own counts wrap, and these do not. */
typedef struct skl_fluid_counts {
    uint64_t tallies[SKL_TALLIES];
    uint32_t last_seen[SKL_TALLIES];
    uint32_t wet_blocks;
    skirl_vec3 reactions[SKIRL_MAX_SENSORS][2]; /* Force and torque. */
} skl_fluid_counts;

/* The copy of the drops that was last uploaded for readers, from the CPU. */
typedef struct skl_drop_upload {
    uint64_t stamp, version;
    void *buffer;
    uint64_t offset, bytes;
} skl_drop_upload;

typedef struct skl_fluid_capture {
    skl_fluid_outline outline; /* As it was. */
    skl_drop *drops;
    uint64_t spawned, dropped;
    uint32_t counted[SKL_TALLIES]; /* The solver's tallies that those two take in so far. */
    bool is_pending;
} skl_fluid_capture;

struct skl_fluid {
    skl_fluid_outline outline;
    skl_fluids *owner;
    skirl_fluid_desc desc; /* With its type's own values filled in, and no pointers. */
    uint32_t seed;
    skl_seeds seeds;
    skl_fluid_solver *solver;
    skl_fluid_solver *next_solver; /* While the engine changes. */

    skl_tap taps[SKIRL_MAX_TAPS];
    skl_nozzle spare_nozzle;
    uint64_t sown; /* By the inflows. */
    skl_push pushes[SKIRL_MAX_PUSHES];
    uint32_t push_count;
    skl_drop *births; /* Room for the most that one sort can bring. */
    uint32_t birth_capacity;

    skl_drive drive;
    skl_pace pace;
    uint32_t
        exchange_substeps; /* Between two exchanges with the bodies. 0 if this tick has none. */
    skl_fluid_tick tick;
    double eddy_drift;
    float grid_top_speed; /* Of the substep that last wrote the grid. */

    skl_fluid_counts counts;
    uint64_t seeded, spilled, lost; /* Spilled ones would have been poured outside the boundary. */
    uint64_t total_substeps, softened_ticks;
    skl_drop_upload upload;
    skl_fluid_capture capture;
};

struct skl_fluids {
    skl_fluids_desc world;
    skl_engine engine, next_engine;
    skl_handles fluid_handles, tap_handles; /* The items of both are a `skl_fluid *`. */
    skl_fluid *list[SKIRL_MAX_FLUIDS];
    uint32_t count;
    uint32_t ever_made;
    skl_berth_room room; /* That the bodies need, and some to spare. */
    uint64_t restores;   /* Of single fluids. */
};

static inline bool skl_fluid_is_gas(const skl_fluid *fluid) {
    return fluid->desc.type == SKIRL_FLUID_GAS;
}

static inline skirl_vec3 skl_box_size(skl_box box) {
    return skl_sub(box.max, box.min);
}

/* A particle's drop as it is born. */
static inline skl_drop skl_newborn(const skl_fluid *fluid, skirl_vec3 position,
                                   skirl_vec3 velocity) {
    uint32_t mark = skl_fluid_is_gas(fluid) ? (uint32_t)SKL_MARK_STEPS : 0;
    return (skl_drop){position, 1, velocity, mark | SKL_NEWBORN_COVER << 16};
}

/* fluids.c */

skirl_result skl_find_fluid(const skl_fluids *fluids, skirl_fluid handle, skl_fluid **fluid);

/* Takes a fluid, whose handles are left in their tables. */
void skl_destroy_fluid(void *object);
void skl_destroy_fluid_solver(void *solver); /* Takes NULL too. */

/* With its seeds and a berth. Destroy it after a failure too. */
skirl_result skl_make_fluid_solver(skl_fluid *fluid, skl_engine engine, skl_fluid_solver **made);

/* shape.c */

float skl_form_volume(const skl_form *form);

/* How far it reaches from its centre along a unit direction. */
float skl_form_reach(const skl_form *form, skirl_vec3 direction);
skl_box skl_form_bounds(const skl_form *form, skirl_quat rotation);
float skl_form_gap(const skl_form *form, skirl_vec3 place);

/* The side of a cube. */
float skl_side_of_volume(double volume);

/* layout.c */

/* Fills the desc, the outline, the drive and the fields of the tick that never change. `free_share`
 * is how much of the shape colliders leave. */
skirl_result skl_lay_out_fluid(const skl_fluid_request *request, float free_share, skl_fluid *fluid,
                               skirl_error *error);

/* Fills in the same from the desc, the walls and the sizes, as a snapshot has them. False if they
 * make no grid. */
bool skl_restore_layout(skl_fluid *fluid);

/* seeds.c */

/* How much of the starting shape is outside the colliders. */
float skl_free_share(const skl_fluid_request *request, const skl_collider_table *colliders);
skirl_result skl_sow(skl_fluid *fluid, const skl_fluid_request *request,
                     const skl_collider_table *colliders);

/* Once its stiffness is known: a contained fluid starts under its own weight, so it does not
 * bounce. */
void skl_load_seeds(skl_fluid *fluid, skirl_vec3 gravity);
skl_drop skl_seed_drop(const skl_fluid *fluid, uint32_t id);

/* The nearest place that is half a spacing inside the boundary. */
skirl_vec3 skl_clear_of_walls(const skl_fluid_outline *outline, skirl_vec3 place);

/* A random offset, within a cube of that size. */
skirl_vec3 skl_jitter(uint32_t id, float size);

/* pace.c */

/* The substeps that a tick needs. `wind` is the fastest that there is. */
uint32_t skl_substeps_needed(const skl_fluid *fluid, skirl_vec3 gravity, float wind, float seconds);

/* Rounds them up to a multiple, and fills in the tick and the outline to suit. */
void skl_pace_fluid(skl_fluid *fluid, skirl_vec3 gravity, float wind, float seconds,
                    uint32_t multiple);

/* nozzle.c */

#define SKL_LEAST_LAYER_GAP 0.5F /* Spacings. */

/* `aim` is in the form's own frame. */
skirl_result skl_shape_nozzle(const skl_fluid *fluid, const skl_form *form, skirl_vec3 aim,
                              skl_nozzle *nozzle);

/* taps.c */

void skl_remove_taps(skl_fluid *fluid);

/* The most that one sort can bring from that nozzle. */
size_t skl_most_births(const skl_fluid *fluid, const skl_nozzle *nozzle);

/* Appends the open drains to the tick's zones. */
void skl_list_drains(skl_fluid *fluid);
void skl_list_jets(skl_fluid *fluid); /* Likewise, after the pushes. */

/* Fills `births` with the layers that are due, and lets the inflows run on for `seconds`. */
uint32_t skl_pour(skl_fluid *fluid, float seconds);

/* pushes.c */

/* Adds the pushes of the coming tick to the drive. */
void skl_feel_pushes(skl_fluid *fluid, float seconds);

/* Appends them to the tick's zones, and ages them. */
void skl_list_pushes(skl_fluid *fluid);

/* counts.c */

/* `reactions` are the sums of so many sensors, from a tick with that top speed. */
void skl_take_counts(skl_fluid *fluid, const uint32_t tallies[SKL_TALLIES], const void *reactions,
                     uint32_t sensor_count, float top_speed);
void skl_fluid_get_stats(const skl_fluid *fluid, skirl_fluid_stats *stats);

#endif
