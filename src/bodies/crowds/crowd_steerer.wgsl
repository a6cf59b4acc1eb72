// The twin of crowd_steer.h.
#include "base/maths.wgsl"
#include "base/random.wgsl"
#include "bodies/grid/grid.wgsl"

struct Steerer {
    law: skl_crowd_law,
    is_flock: bool,
    first: u32,
    count: u32,
    item: u32,
    party: u32,
    position: vec3f,
    velocity: vec3f,
    radius: f32,
    speed: f32,
}

var<private> me: Steerer;

const ALONG_X = vec3f(1.0, 0.0, 0.0);

fn entry_at(index: u32) -> skl_entry {
    let rows = entries[index];
    return skl_entry(rows.position.xyz, rows.position.w, bitcast<vec3f>(rows.velocity.xyz),
                     rows.velocity.w);
}

fn level(vector: vec3f) -> vec3f {
    return vec3f(vector.x, 0.0, vector.z);
}

fn right_of(way: vec3f) -> vec3f {
    return vec3f(-way.z, 0.0, way.x);
}
