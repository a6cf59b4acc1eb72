// The twin of free.h. The including shader binds `states`.
#include "bodies/place.wgsl"

fn is_dozing(body: u32) -> bool {
    return states[body].is_asleep != 0u && atomicLoad(&states[body].is_stirred) == 0u;
}

const DOZING = 0u;
const FLYING = 1u;
const STEPPED = 2u;

// Atomic loads of one place queue up, so one thread of a workgroup should ask for all.
fn gait_of(body: u32) -> u32 {
    return select(select(FLYING, STEPPED, atomicLoad(&states[body].is_engaged) != 0u), DOZING, is_dozing(body));
}

fn engage(body: u32) {
    if (atomicLoad(&states[body].is_engaged) == 0u) {
        atomicStore(&states[body].is_engaged, 1u);
    }
}

fn is_restless(body: u32) -> bool {
    return states[body].still_seconds < SKL_RESTLESS_SECONDS;
}

fn stir(body: u32) {
    if (atomicLoad(&states[body].is_stirred) == 0u) {
        atomicStore(&states[body].is_stirred, 1u);
    }
}

fn ahead(place: skl_body_place, velocity: vec3f, origin: vec3f, seconds: f32) -> vec3f {
    return (place.base - origin) + (place.offset + velocity * seconds);
}
