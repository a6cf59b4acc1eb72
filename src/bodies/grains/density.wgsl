// What the two passes of density.c share.
#include "bodies/particles/free.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read_write> states: array<skl_body_state>;
@group(0) @binding(7) var<storage, read_write> neighbours: array<skl_neighbours>;

struct Meeting {
    towards: vec3f,
    distance: f32,
    share: f32,
    slope: f32,
    drift: vec3f,
}

fn meet(own: skl_body_place, velocity: vec3f, other: u32, per_metre: f32) -> Meeting {
    let place = places[other];
    let drift = goings[other].velocity - velocity;
    let span = (between(place.base, place.offset, own.base, own.offset) +
                drift * tick.substep_seconds) * per_metre;
    let apart = min(length(span), 1.0);
    let left = 1.0 - apart;
    let cube = SKL_LIQUID_PEAK * left * left * left;
    return Meeting(span / max(length(span), 1.0e-6), apart, cube * left * (1.0 + 4.0 * apart),
                   20.0 * cube * apart, drift);
}

fn stickiness(law: skl_grain_law) -> f32 {
    return min(law.viscosity * tick.substep_seconds, 1.0);
}

fn flows(run: skl_run, thread: u32) -> bool {
    return thread < run.count && (bodies[run.body].flags & SKL_IS_LIQUID) != 0u &&
           !is_dozing(run.body);
}
