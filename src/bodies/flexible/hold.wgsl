// The twin of hold.c. A workgroup has one body's pins.
#include "bodies/place.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> pins: array<skl_pin>;
@group(0) @binding(4) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(5) var<storage, read_write> places: array<skl_body_place>;
@group(0) @binding(6) var<storage, read_write> goings: array<skl_going>;
@group(0) @binding(7) var<storage, read_write> near: array<skl_contacts>;

const THREADS = 64u;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    for (var number = thread; number < run.count; number += THREADS) {
        let pin = pins[run.first + number];
        if (rests[pin.particle].holder != number + 1u) {
            continue;
        }
        let place = places[pin.particle];
        near[pin.particle].body = run.body | select(SKL_PINNED_BIT, 0u, pin.state == SKL_PIN_LOOSE);
        if (pin.state == SKL_PIN_FIXED) {
            let lag = between(pin.base, pin.offset, place.base, place.offset);
            places[pin.particle].inverse_mass = 0.0;
            goings[pin.particle].velocity = pin.velocity + lag / tick.seconds;
        } else if (place.inverse_mass == 0.0) {
            places[pin.particle].inverse_mass = 1.0 / rests[pin.particle].mass;
        }
    }
}
