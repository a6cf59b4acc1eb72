// The twin of skl_add_to_sum. The including shader binds `sums`.
#include "bodies/place.wgsl"

fn add_units_to_sum(particle: u32, units: vec3u) {
    atomicAdd(&sums[particle].x, units.x);
    atomicAdd(&sums[particle].y, units.y);
    atomicAdd(&sums[particle].z, units.z);
}

fn add_to_sum(particle: u32, change: vec3f) {
    add_units_to_sum(particle, to_units(change));
}
