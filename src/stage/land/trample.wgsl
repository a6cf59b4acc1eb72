// Keeps a blade out of colliders and rigid bodies. A convex solid lies behind the plane through its
// nearest point, so one look from the root serves for the whole blade.
#include "bodies/rigid/piece_shared.h"
#include "fields/solids.wgsl"
#include "stage/land/sprout.wgsl"

@group(0) @binding(4) var<storage> colliders: array<vec4f>;
@group(0) @binding(5) var<storage> poses: array<skl_piece_pose>;

const WAKE_SECONDS = 1.5; // That grass takes to stand up again...
const WAKE_METRES = 3.0;  // ...unless the solid has gone so far.
const WAKING_SPEED = 0.6; // m/s
const ROOT_METRES = 0.002;

// From its root.
struct Stance {
    tip: vec3f,
    tip_before: vec3f, // `view.elapsed` ago.
    knee: f32,
    length: f32,
}

// A moving solid is taken to have come in a straight line. This gives the way from a root to where
// the solid now is as it passed that, and how much it still counts; so a wake needs no history.
// What is slow has none, and counts in full where it is.
fn wake_of(lever: vec3f, velocity: vec3f) -> vec4f {
    let speed = max(length(velocity.xz), 1.0e-4);
    let longest = min(WAKE_SECONDS, WAKE_METRES / speed);
    let passed = clamp(-dot(lever.xz, velocity.xz) / (speed * speed), 0.0, longest);
    let seconds = passed * smoothstep(0.0, WAKING_SPEED, speed);
    let age = seconds / longest;
    return vec4f(velocity * seconds, 1.0 - 0.15 * saturate(10.0 * age) - 0.85 * smoothstep(0.25, 1.0, age));
}

// A tip that is in the way gives: out from the solid, and on in the way that that is going.
fn pushed(tip: vec3f, span: f32, near: Nearness, gap: f32) -> vec3f {
    let room = 0.75 * gap - 0.2 * span * (1.0 - abs(near.normal.y));
    let depth = max(-dot(tip, near.normal) - room, 0.0);
    let way = 3.0 * near.normal + near.velocity / (length(near.velocity) + WAKING_SPEED) + tip / max(span, 1.0e-6);
    let aside = tip + normalize_or(vec3f(way.x, 0.0, way.z), vec3f()) * (0.8 * depth);
    let clear = aside + near.normal * max(-dot(aside, near.normal) - room, 0.0);
    return vec3f(clear.x, max(clear.y, 0.0), clear.z);
}

fn give_way(stance: Stance, near: Nearness, weight: f32) -> Stance {
    let gap_before = near.gap + dot(near.normal, near.velocity) * view.elapsed;
    let ceiling = 0.75 * near.gap / max(-near.normal.y, 1.0e-3);
    let is_out = f32(near.gap > 0.0);
    let tip = pushed(stance.tip, stance.length, near, near.gap);
    let tip_before = pushed(stance.tip_before, stance.length, near, gap_before);
    return Stance(mix(stance.tip, is_out * tip, weight), mix(stance.tip_before, is_out * tip_before, weight),
                  mix(stance.knee, is_out * min(stance.knee, ceiling), weight), stance.length);
}

fn among_colliders(start: Stance, root: vec3f) -> Stance {
    var stance = start;
    let header = colliders[0];
    let reach = stance.length + WAKE_METRES * header.y;
    let place = tick.camera + root;
    var node = SKL_FIRST_NODE_ROW;
    loop {
        let solid = next_solid(&node, u32(header.x), place - reach, place + reach);
        if solid == 0u {
            break;
        }
        if solid_form(solid).kind != SKL_FORM_HEIGHTS {
            let travel = colliders[solid + SKL_SOLID_TRAVEL];
            let wake = wake_of(from_solid_centre(solid, tick.camera) + root, travel.xyz * travel.w);
            stance = give_way(stance, solid_near(solid, tick.camera, root + wake.xyz, sowing.fraction), wake.w);
        }
    }
    return stance;
}

fn among_bodies(start: Stance, root: vec3f) -> Stance {
    var stance = start;
    for (var i = 0u; i < sowing.treader_count; i++) {
        let treader = sowing.treaders[i];
        let pose = &poses[treader.piece];
        let lever = root - sowing.body_origin - mix((*pose).centre_before, (*pose).centre, sowing.fraction);
        if (*pose).scale > 0.0 && length(lever) < treader.radius + stance.length + WAKE_METRES {
            let velocity = (*pose).velocity;
            let wake = wake_of(lever, velocity);
            let rotation = quat_mix((*pose).rotation_before, (*pose).rotation, sowing.fraction);
            let local = rotate(quat_inverse(rotation), lever + wake.xyz);
            let core = box_surface(treader.half_size - treader.rounding, local);
            let near = Nearness(rotate(rotation, core.normal), core.gap - treader.rounding, velocity, lever);
            stance = give_way(stance, near, wake.w);
        }
    }
    return stance;
}

fn trampled(start: Stance, root: vec3f) -> Stance {
    let lifted = root + vec3f(0.0, ROOT_METRES, 0.0);
    return among_bodies(among_colliders(start, lifted), lifted);
}
