// The twin of density.c's push.
#include "bodies/grains/density.wgsl"
#include "bodies/particles/sums.wgsl"

@group(0) @binding(8) var<storage, read_write> sums: array<skl_sum>;

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (!flows(run, thread)) {
        return;
    }
    let particle = run.first + thread;
    let law = bodies[run.body].grains;
    let place = places[particle];
    let velocity = goings[particle].velocity;
    let own_load = neighbours[particle].load;
    let count = neighbours[particle].count;
    let repulsion = SKL_LIQUID_REPULSION * law.stiffness / law.reach;
    var units = to_units(neighbours[particle].push);
    for (var i = 0u; i < count; i++) {
        let item = neighbours[particle].items[i];
        let other = meet(place, velocity, item, 1.0 / law.reach);
        let load = own_load + neighbours[item].load;
        let past = other.distance - SKL_LIQUID_CORE;
        let bond =
            select(12.0 * law.cohesion, repulsion, past < 0.0) * past * (1.0 - other.distance);
        let pull = (bond - load * other.slope / law.reach) * tick.substep_seconds;
        units += to_units(other.towards * pull + other.drift * (other.share * stickiness(law)));
    }
    add_units_to_sum(particle, units);
}
