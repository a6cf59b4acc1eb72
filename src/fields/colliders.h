/* The shapes that solvers collide with, behind a broad phase. All is in Skirl's own axes. */
#ifndef SKL_FIELDS_COLLIDERS_H
#define SKL_FIELDS_COLLIDERS_H

#include "base/motion.h"
#include "fields/shelf.h"
#include "skirl/fields.h"

typedef struct skl_colliders skl_colliders;

/* NULL if memory is short. `allocator` outlives it. */
skl_colliders *skl_colliders_create(const skirl_allocator *allocator);
void skl_colliders_destroy(skl_colliders *colliders);

skirl_result skl_colliders_add(skl_colliders *colliders, skirl_primitive shape, skl_pose pose,
                               skirl_vec3 size, bool is_sensor, uint64_t *id, skirl_error *error);

/* The baked surfaces that its colliders may have. */
skl_shelf *skl_colliders_shelf(skl_colliders *colliders);
skirl_result skl_colliders_add_baked(skl_colliders *colliders, uint64_t surface, skl_pose pose,
                                     skirl_vec3 scale, bool is_sensor, uint64_t *id,
                                     skirl_error *error);

skirl_result skl_colliders_move(skl_colliders *colliders, uint64_t id, skl_pose pose, bool teleport,
                                skirl_error *error);
void skl_colliders_set_material(skl_colliders *colliders, uint64_t id, skirl_material material);

/* NULL if it is gone. It lasts until the next collider is added. */
const skl_motion *skl_colliders_motion(const skl_colliders *colliders, uint64_t id);

/* The collider that has been in the slot of a solid's SKL_SOLID_NAME since the table's count of
 * upheavals had these low bits, or 0. */
uint64_t skl_colliders_id_as_of(const skl_colliders *colliders, uint32_t slot, uint32_t upheavals);
skirl_result skl_colliders_remove(skl_colliders *colliders, uint64_t id, skirl_error *error);

/* The place of a collider's sums among those of all that feel the fluid. */
skirl_result skl_colliders_find_sensor(const skl_colliders *colliders, uint64_t id,
                                       uint32_t *sensor, skirl_error *error);
void skl_colliders_shift_origin(skl_colliders *colliders, skl_point origin);

/* Moves them through a tick of `seconds` that ends at `share` of the step (see motion.h), and
 * brings the table up to date. It does not allocate, and costs nothing while they stand still. */
void skl_colliders_tick(skl_colliders *colliders, double share, float seconds);
void skl_colliders_end_step(skl_colliders *colliders);

/* Between ticks: brings the table up to date with those added or removed, and moves nothing. */
void skl_colliders_settle(skl_colliders *colliders, float seconds);

/* The broad phase and the shapes as of the last tick, for sweep.c and sweep.wgsl. */
typedef struct skl_collider_table {
    const skl_vec4 *rows; /* The shader's `var<storage> colliders: array<vec4f>`. */
    uint32_t row_count;   /* At least 1, even with no collider. */
    uint32_t shape_count;
    uint32_t sensor_count;  /* No sensor has a later place. */
    uint64_t version;       /* Changes when the rows do. */
    uint64_t upheavals;     /* Colliders added, removed or teleported, so far. */
    const skl_shelf *shelf; /* The samples that its grids name. */
} skl_collider_table;

/* Sliding friction, static friction, restitution, and the id. */
static inline skl_vec4 skl_material_row(skirl_material material) {
    return (skl_vec4){material.friction, skl_max(material.friction, material.static_friction),
                      material.restitution, (float)material.id};
}

const skl_collider_table *skl_colliders_table(const skl_colliders *colliders);

/* Queries give points as offsets from an `origin`, which keeps them precise far from the world's.
 */

typedef struct skl_contact {
    float share;         /* Of the way from `from` to `to`, when it first touched. */
    skirl_vec3 position; /* Where that leaves it at the tick's end: just outside the surface. */
    skirl_vec3 normal;
    skirl_vec3 surface_velocity;
} skl_contact;

/* The first surface that a ball meets on its way through the tick, however thin that is. A ball
 * that starts inside a solid leaves it freely, and one that starts nearer than its radius is put
 * back outside only if it is moving in. In WGSL:
 *     fn sweep(origin: vec3f, start: vec3f, end: vec3f, radius: f32) -> Contact
 * whose Contact has these fields and `hit: bool`. */
bool skl_sweep(const skl_collider_table *table, skirl_vec3 origin, skirl_vec3 from, skirl_vec3 to,
               float radius, skl_contact *contact);

/* The same for a ball that goes on from a contact, and so meets the solids where the tick leaves
 * them. WGSL's `sweep_or_slide` is either, by a last argument `is_slide`. */
bool skl_slide(const skl_collider_table *table, skirl_vec3 origin, skirl_vec3 from, skirl_vec3 to,
               float radius, skl_contact *contact);

/* Whether a collider lies at or straight below the point. */
bool skl_colliders_under(const skl_collider_table *table, skirl_vec3 point);

#endif
