// The twin of show.c's show_run.
#include "bodies/particles/free.wgsl"
#include "bodies/wet/wet_shared.h"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read_write> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(6) var<storage, read> corners: array<skl_corner>;
@group(0) @binding(7) var<storage, read_write> goings: array<skl_going>;
@group(0) @binding(8) var<storage, read_write> shown: array<skl_shown>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

// Momentum, and in w how many move.
var<workgroup> totals: array<vec4f, SKL_GROUP>;

fn spoke(own: u32, other: u32, is_torn: bool) -> vec3f {
    let span = between(places[other].base, places[other].offset, places[own].base, places[own].offset);
    if (is_torn &&
        length(span) > SKL_TORN_STRETCH * distance(rests[other].position, rests[own].position)) {
        return vec3f();
    }
    return span;
}

fn corner_normal(kind: u32, next: vec3f, previous: vec3f) -> vec3f {
    if (kind != SKL_SOFT) {
        return select(cross(next, previous), next - previous, kind == SKL_ROPE);
    }
    let a = normalize_or(next, vec3f());
    let b = normalize_or(previous, vec3f());
    return normalize_or(cross(a, b), vec3f()) * distance(a, b);
}

fn normal_of(body: u32, particle: u32) -> vec3f {
    let first = bodies[body].first[SKL_PER_PARTICLE];
    let is_torn = states[body].is_torn != 0u;
    let kind = bodies[body].kind;
    var sum = vec3f();
    var is_last = false;
    for (var i = bodies[body].first[SKL_PER_CORNER] + rests[particle].fan; !is_last; i++) {
        let corner = corners[i];
        let next = spoke(particle, first + (corner.next & ~SKL_LAST_CORNER), is_torn);
        let previous = spoke(particle, first + corner.previous, is_torn);
        sum += corner_normal(kind, next, previous);
        is_last = (corner.next & SKL_LAST_CORNER) != 0u;
    }
    return normalize_or(sum, shown[particle].normal);
}

fn show(body: u32, particle: u32) -> vec4f {
    var own = shown[particle];
    own.wetness = max(own.wetness - tick.seconds / SKL_DRYING_SECONDS, 0.0);
    own.before = own.position;
    own.position = places[particle].base + places[particle].offset;
    own.velocity = goings[particle].velocity;
    if (is_dozing(body)) {
        own.velocity = vec3f();
        goings[particle].velocity = vec3f();
    } else if (bodies[body].kind != SKL_GRAINS) {
        own.normal = normal_of(body, particle);
    }
    shown[particle] = own;
    let eased = min(places[particle].inverse_mass * SKL_BRACE_RELEASE, 1.0 / rests[particle].mass);
    if (eased != places[particle].inverse_mass) {
        places[particle].inverse_mass = eased;
    }
    return vec4f(own.velocity * rests[particle].mass, f32(length(own.velocity) > SKL_STILL_SPEED));
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    var own = vec4f();
    if (thread < run.count) {
        own = show(run.body, run.first + thread);
    }
    totals[thread] = own;
    for (var step = SKL_GROUP / 4u; step > 0u; step /= 4u) {
        workgroupBarrier();
        if (thread < step) {
            own += totals[thread + step] + totals[thread + 2u * step] + totals[thread + 3u * step];
            totals[thread] = own;
        }
    }
    if (thread == 0u) {
        let units = to_units(own.xyz / bodies[run.body].mass);
        atomicAdd(&states[run.body].momentum[0], units.x);
        atomicAdd(&states[run.body].momentum[1], units.y);
        atomicAdd(&states[run.body].momentum[2], units.z);
        atomicMax(&states[run.body].is_moving, u32(own.w > 0.0));
    }
}
