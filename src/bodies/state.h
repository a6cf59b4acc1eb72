/* The inside of the bodies, for the files of this folder and for those that draw them. */
#ifndef SKL_BODIES_STATE_H
#define SKL_BODIES_STATE_H

#include "base/alloc.h"
#include "base/handles.h"
#include "bodies/bodies.h"
#include "bodies/stock.h"
#include "fields/berth.h"
#include "skirl/body_look.h"

#define SKL_MOST_PASSES 64U

/* A jump that waits for the next step. */
typedef struct skl_leap {
    uint32_t leader;     /* 1 + the slot of the body whose holder has jumped, or 0 for no jump. */
    skl_pose from, to;   /* Of that holder, in the solver's frame. */
    skirl_vec3 velocity; /* Of its pin, before. */
} skl_leap;

/* What the host keeps for a body. */
typedef struct skl_body_item {
    skirl_body handle;
    uint32_t slot;   /* In the arrays. */
    uint64_t number; /* Bodies made before it. */
    uint64_t serial; /* Likewise, but a restore never takes it back: views know a body by it. */
    skl_skin skin;
    uint32_t phase_ends[SKL_PHASES];
    float longest_substep;
    skirl_range radii;
    skirl_body_look_desc look; /* Kept for drawing. Its `size` is 0 until the host has set one. */

    skirl_pin *holders;
    skirl_vec3 *held_at; /* Each pin, in the frame of what holds it. */
    skl_motion frame;    /* Of its plain pins. */
    skl_leap leap;
} skl_body_item;

/* The programs and the colliders' copy on one device. */
typedef struct skl_pass_device skl_pass_device;

struct skl_bodies {
    skl_bodies_desc world;
    skl_engine engine, next_engine;
    skl_stock stock, next_stock;
    skl_pass_device *device, *next_device;

    skl_handles handles;  /* Its items are slots. */
    skl_body_item *items; /* By slot. An empty one has no handle. */
    uint32_t item_capacity;
    uint32_t *order; /* The slots in use, oldest first. */
    uint32_t count, order_capacity;
    uint32_t particles, most_runs;
    uint64_t made, ever_made; /* The next number, and the next serial. */
    skl_berth_room room;      /* As far as any body that can meet a fluid has reached. */
    uint64_t version;         /* Changes when a body comes or goes, or all start again. */
    skl_handles grabs;
    skl_point anchor; /* Of the solver's frame, from the world's present origin. */

    /* The work list, by plan.c. Each kind's runs follow the last's, and so do their bodies. */
    uint64_t planned_version;
    skl_span runs[SKL_KINDS];
    skl_span wholes[SKL_KINDS]; /* One entry for each body, with all its particles. */
    skl_span patches[SKL_PHASES];
    skl_span fliers;            /* The patches of bodies that can fly. */
    skl_span pin_runs;          /* Of bodies with pins. Each has all of one's. */
    skl_span hung_runs;         /* Likewise, of those with pins on pieces. */
    skl_span face_runs;         /* Of bodies that can tear. */
    skl_span lasting_face_runs; /* Of the rest. They follow those. */
    bool has_liquid, has_sand;
    bool has_contacts; /* Some free particle may meet a particle or a piece. */
    uint32_t free_particles;
    uint32_t substeps; /* That they need. */

    skl_body_tick tick;
    skl_body_turn turn;
    const skl_collider_table *colliders; /* Through a tick. */
    uint32_t round_substeps;
    bool has_sums; /* Some pass adds to the free particles' sums in this tick. */
    bool may_fly;  /* In this tick. */
    bool has_jumps;
    uint64_t removals;
    uint64_t upheavals; /* Those and the colliders', as of the last tick. */
    uint64_t ticks;     /* That have moved them. */

    struct skl_body_reports *reports;
};

static inline skl_body *skl_body_at(const skl_bodies *bodies, uint32_t slot) {
    return &bodies->stock.host.bodies[slot];
}

static inline skl_span skl_body_span(const skl_body *body, uint32_t indexing) {
    return (skl_span){body->first[indexing], body->count[indexing]};
}

/* From the start of one span of the work list to the end of a later one. */
static inline skl_span skl_spans(skl_span first, skl_span last) {
    return (skl_span){first.first, last.first + last.count - first.first};
}

/* The runs of all free particles. */
static inline skl_span skl_free_runs(const skl_bodies *bodies) {
    return skl_spans(bodies->runs[SKL_CLOTH], bodies->runs[SKL_GRAINS]);
}

/* The groups of a pass that has a thread for each of so many things. */
static inline skl_span skl_groups_for(uint32_t things) {
    return (skl_span){0, skl_divide_up(things, SKL_GROUP)};
}

/* bodies.c */

/* For a body whose own arrays have room: fits those that all share, with a work list of so many
 * entries, and compiles its passes. */
skirl_result skl_equip_body(skl_bodies *bodies, const skl_body *body, uint32_t runs);

/* With SKL_NO_BODY it may be of any kind. */
skirl_result skl_find_body(const skl_bodies *bodies, skirl_body handle, uint32_t kind,
                           skl_body_item **item);

/* The body's record, for the host to change before the next tick. */
skl_body *skl_edit_body(skl_bodies *bodies, uint32_t slot);

/* plan.c */

/* The entries that a body adds to the work list. */
uint32_t skl_runs_of(const skl_body *body);

/* Of a tick, for substeps no longer than that, which may be 0 for any. */
uint32_t skl_substeps_within(const skl_bodies *bodies, float seconds);

/* Brings the work list up to date. */
void skl_plan_bodies(skl_bodies *bodies);

/* pins.c */

/* Refuses a holder that is not there, and notes where on each holder its pin is. */
skirl_result skl_fasten_pins(const skl_bodies *bodies, skl_blueprint *blueprint,
                             skirl_vec3 **held_at);

/* Tells each pin on a piece how many others pull at it. */
void skl_share_pieces(skl_bodies *bodies);
void skl_tick_pins(skl_bodies *bodies, const skl_moment *moment);

/* jumps.c */

/* A collider, or with 0 the frame of the body's plain pins, has jumped. */
void skl_note_jump(skl_bodies *bodies, skl_body_item *item, uint64_t collider, skl_pose from,
                   skl_pose to);
void skl_make_jumps(skl_bodies *bodies);

/* pass.c */

/* Compiles passes for the engine, unless they have been. NULL ends them. The bodies remember them,
 * and compile them again for a new device. */
skirl_result skl_compile_passes(skl_bodies *bodies, const skl_body_pass *const *passes);

/* Runs a pass with the bodies' tick and turn. Between ticks, open the `gpu` and call
 * skl_begin_passes first. */
void skl_run_job(skl_bodies *bodies, const skl_body_pass *pass, const skl_job *job);

static inline void skl_run_pass(skl_bodies *bodies, const skl_body_pass *pass, skl_span groups) {
    skl_run_job(bodies, pass, &(skl_job){groups});
}

/* Brings the work list and the buffers up to date, and gives passes the tick as it now is. */
void skl_begin_passes(skl_bodies *bodies);

/* pass_gpu.c */

/* With the passes that `earlier`, which may be NULL, has compiled. Destroy it after a failure too.
 */
skirl_result skl_pass_device_create(const skl_bodies *bodies, skl_gpu *gpu,
                                    const skl_pass_device *earlier, skl_pass_device **device);
void skl_pass_device_destroy(const skl_bodies *bodies, skl_pass_device *device);
skirl_result skl_pass_device_compile(skl_pass_device *device, const skl_body_pass *pass);
void skl_pass_device_begin(const skl_bodies *bodies);
void skl_pass_device_run(const skl_bodies *bodies, const skl_body_pass *pass, const skl_job *job);

#endif
