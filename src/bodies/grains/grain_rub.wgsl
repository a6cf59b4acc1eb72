// The twin of grain_sand.c's rub_run.
#include "bodies/particles/free.wgsl"
#include "bodies/particles/sums.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read_write> states: array<skl_body_state>;
@group(0) @binding(7) var<storage, read_write> grips: array<skl_grips>;
@group(0) @binding(8) var<storage, read_write> sums: array<skl_sum>;

// The grain's change of velocity in units, and 1 if the two press on each other.
fn rub(grain: u32, own: skl_body_place, going: skl_going, friction: f32, index: u32) -> vec4u {
    let grip = grips[grain].on[index];
    let other = places[grip.item];
    let span = between(own.base, own.offset, other.base, other.offset);
    let normal = normalize_or(span, UP * select(1.0, -1.0, grain < grip.item));
    let its_going = goings[grip.item];
    let drift = going.velocity - its_going.velocity;
    let parting = dot(drift, normal);
    let depth = own.radius + other.radius - dot(span, normal);
    let push = min(SKL_SAND_FIRMNESS * (depth / tick.substep_seconds - parting),
                   (SKL_PARTING_SPEED - parting) / 2.0);
    if (push <= 0.0) {
        if (any(grip.shear != vec3f())) {
            grips[grain].on[index].shear = vec3f();
        }
        return vec4u();
    }
    let slip = drift - normal * parting;
    let rolling = select(1.0, SKL_SAND_ROLLING, min(going.touches, its_going.touches) < 3.0);
    let most = max(friction * rolling * push / SKL_SAND_GRIP, SKL_LEAST_LENGTH);
    let shear = at_most(grip.shear + slip - normal * dot(grip.shear, normal), most);
    grips[grain].on[index].shear = shear;
    return vec4u(to_units(normal * push - at_most(shear + slip, most) * SKL_SAND_GRIP), 1u);
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count || (bodies[run.body].flags & SKL_IS_SAND) == 0u ||
        is_dozing(run.body)) {
        return;
    }
    let grain = run.first + thread;
    let place = places[grain];
    let going = goings[grain];
    let count = grips[grain].count;
    var total = vec4u();
    for (var i = 0u; i < count; i++) {
        total += rub(grain, place, going, bodies[run.body].grains.friction, i);
    }
    if (total.w > 0u) {
        add_units_to_sum(grain, total.xyz);
        atomicAdd(&sums[grain].touches, total.w);
    }
}
