// The light of particles. Each emitter's are summed in integers, so their order does not matter.
// The including shader binds `emitters`.
#include "draw/light_making.wgsl"
#include "effects/drawable_shared.h"

@group(0) @binding(1) var<storage> glows: array<skl_glow>;
@group(0) @binding(5) var<storage, read_write> sums: array<atomic<i32>>;

// A sum is two words, its whole units and its parts of one, which spares a carry.
const SUM_UNIT = 64.0;
const SUM_PARTS = 16384.0;
const SUM_OF_COLOR = 0u;  // Three sums of candela...
const SUM_OF_MOMENT = 6u; // ...and three of their mean times metres from the instance.
const GLOW_WORD = 12u;    // One more than the index of a glow that added to them.

const FIRE_BEAM = 0.35; // A fire draws its own halo.

fn add_to_sums(first: u32, values: vec3f) {
    let units = clamp(values / SUM_UNIT, vec3f(-1.0e8), vec3f(1.0e8));
    let whole = round(units);
    for (var axis = 0u; axis < 3u; axis++) {
        atomicAdd(&sums[first + 2u * axis], i32(whole[axis]));
        atomicAdd(&sums[first + 2u * axis + 1u], i32(round((units[axis] - whole[axis]) * SUM_PARTS)));
    }
}

// It leaves zeros for the next frame.
fn take_sums(first: u32) -> vec3f {
    var units = vec3f();
    for (var axis = 0u; axis < 3u; axis++) {
        units[axis] = f32(atomicExchange(&sums[first + 2u * axis], 0)) +
                      f32(atomicExchange(&sums[first + 2u * axis + 1u], 0)) / SUM_PARTS;
    }
    return units * SUM_UNIT;
}

fn mean_of(color: vec3f) -> f32 {
    return dot(color, vec3f(1.0 / 3.0));
}

fn glowing_light(glow: skl_glow, position: vec3f, candela: vec3f, scale: f32, seed: u32) -> skl_light {
    let steady = candela * light_grid.hosts.scale;
    let radius = max(glow.radius * scale, 0.01);
    let natural_range = sqrt(max(steady.r, max(steady.g, steady.b)) / SKL_FAINTEST_LIGHT) + radius;
    return skl_light(position, radius, position, select(natural_range, glow.range * scale, glow.range > 0.0),
                     steady * flickering(glow.flicker, seed, light_grid.hosts),
                     u32(FIRE_BEAM * SKL_WHOLE_BEAM) << SKL_LIGHT_BEAM_BIT, vec3f(), 1.0);
}
