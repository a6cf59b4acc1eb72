// The twin of place.h. What needs the colliders is in near_solid.wgsl.
#include "base/vector.wgsl"
#include "bodies/pass.wgsl"

const UP = vec3f(0.0, 1.0, 0.0);

fn lattice_part(offset: vec3f) -> vec3f {
    return floor(offset * SKL_LATTICE_STEPS + 0.5) * (1.0 / SKL_LATTICE_STEPS);
}

fn at_most(vector: vec3f, most: f32) -> vec3f {
    return vector * (most / max(length(vector), most));
}

fn between(base_a: vec3f, offset_a: vec3f, base_b: vec3f, offset_b: vec3f) -> vec3f {
    return (base_a - base_b) + (offset_a - offset_b);
}

// The centre of skl_tree_box.
fn in_tree(position: vec3f) -> vec3f {
    return tick.anchor + tick.anchor_error + position;
}

fn tank_holds(tank: skl_tank, position: vec3f) -> bool {
    return all(position >= tank.low.xyz) && all(position <= tank.high.xyz);
}

fn kick_seconds(first_tick: u32, substep: u32) -> f32 {
    return tick.substep_seconds * select(1.0, 0.5, substep == 0u && first_tick == tick.number);
}

fn pair_material(a: vec4f, b: vec4f) -> vec3f {
    return vec3f(sqrt(a.xy * b.xy), max(a.z, b.z));
}

fn held_share(a: vec4f, b: vec4f, slip: vec3f, push: f32) -> f32 {
    let grip = pair_material(a, b);
    let speed = length(slip);
    return select(grip.x * push / speed, 1.0, speed <= grip.y * push);
}

fn blast_at(body: u32, position: vec3f) -> vec3f {
    var change = vec3f();
    for (var i = 0u; i < tick.blast_count; i++) {
        let blast = tick.blasts[i];
        if (blast.body == SKL_ANY_BODY || blast.body == body) {
            let away = position - blast.centre;
            let share = saturate(2.0 - 2.0 * length(away) / blast.radius);
            change += (blast.velocity + normalize_or(away, UP) * blast.outward) * share;
        }
    }
    return change;
}

fn to_units(change: vec3f) -> vec3u {
    let kept = clamp(change, vec3f(-SKL_TOP_SPEED), vec3f(SKL_TOP_SPEED));
    return vec3u(vec3i(round(kept * SKL_SUM_UNITS)));
}

fn from_units(units: vec3u) -> vec3f {
    return vec3f(vec3i(units)) * (1.0 / SKL_SUM_UNITS);
}
