// A pass that is bound by memory takes its records as whole rows of 16 bytes: a vec3f and the float
// after it would be two accesses or more.
#include "bodies/particle_shared.h"

struct PlaceRows {
    base: vec4f,
    offset: vec4f,
}

struct NodeRows {
    force: vec4f,
    tethers: vec4u,
}

fn place_in(rows: PlaceRows) -> skl_body_place {
    return skl_body_place(rows.base.xyz, rows.base.w, rows.offset.xyz, rows.offset.w);
}
