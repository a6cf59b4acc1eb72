/* From a solver's particle to one of the shared buffer. export.wgsl is its twin. */
#ifndef SKL_FIELDS_EXPORT_H
#define SKL_FIELDS_EXPORT_H

#include "fields/export_shared.h"
#include "skirl/shared_buffer.h"

static inline skirl_vec3 skl_export_vector(const skl_export *to, skirl_vec3 vector) {
    return skl_add_scaled(skl_add_scaled(skl_scale(to->x, vector.x), to->y, vector.y), to->z,
                          vector.z);
}

static inline skirl_shared_particle skl_export_vacancy(const skl_export *to) {
    return (skirl_shared_particle){.type = to->type_code, .phase = to->phase};
}

/* `own` is as the last tick left it, in metres from its object's origin, with no type or phase. */
static inline skirl_shared_particle skl_export_particle(const skl_export *to,
                                                        skirl_shared_particle own) {
    skirl_vec3 drawn = skl_add_scaled(own.position, own.velocity, -to->rewind);
    own.position = skl_add(to->origin, skl_export_vector(to, drawn));
    own.radius *= to->units_per_metre;
    own.velocity = skl_export_vector(to, own.velocity);
    own.type = to->type_code;
    own.phase = to->phase;
    return own;
}

#endif
