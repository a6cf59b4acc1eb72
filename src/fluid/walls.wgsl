// The twin of walls.c, which has the reasoning. The including shader binds `tick`, `colliders` and
// `ledger`.
#include "fields/solids.wgsl"
#include "fluid/place.wgsl"

struct Wall {
    normal: vec3f,
    gap: f32,
    velocity: vec3f,
    bulge: f32,
}

struct Touch {
    velocity: vec3f,
    kick: vec3f,
    leverage: mat3x3f,
    openness: f32,
    lean: vec3f,
    shade: vec3f,
    depth: vec3f,
    carrier: vec3f,
    is_first_round: bool,
    was_stopped: bool,
}

fn stop(wall: Wall, touch: ptr<function, Touch>) -> vec3f {
    let parting = dot((*touch).velocity - wall.velocity, wall.normal);
    let least = min((SKL_WALL_SKIN - wall.gap) / tick.travel, SKL_WALL_ESCAPE);
    let change = max(least - parting, 0.0);
    if (change > SKL_LEAST_STOP) {
        (*touch).was_stopped = true;
        (*touch).carrier = wall.velocity;
    }
    (*touch).velocity += wall.normal * change;
    return wall.normal * change;
}

fn shade(wall: Wall, touch: ptr<function, Touch>) -> f32 {
    let far_share = min((max(wall.gap, 0.0) + wall.bulge) * (1.0 / SKL_WALL_REACH), 1.0);
    let near_share = 1.0 - far_share;
    let cube = near_share * near_share * near_share;
    let solid = 0.5 * cube * near_share * (1.0 + SKL_WALL_SHAPE * far_share);
    let slope =
        (0.5 / SKL_WALL_REACH) * cube * (4.0 - SKL_WALL_SHAPE + 5.0 * SKL_WALL_SHAPE * far_share);
    let known = clamp(dot((*touch).shade, wall.normal), 0.0, solid);
    let novelty = (solid - known) / max(solid, SKL_SWEEP_TINY);
    (*touch).shade += wall.normal * (solid - known);
    (*touch).openness *= (1.0 - solid) / (1.0 - known);
    (*touch).lean += wall.normal * (novelty * slope / (1.0 - solid));
    return novelty;
}

fn press(wall: Wall, novelty: f32, touch: ptr<function, Touch>) -> vec3f {
    let relative = (*touch).velocity - wall.velocity;
    let parting = dot(relative, wall.normal);
    let ahead = wall.gap + SKL_WALL_LOOK_AHEAD * tick.travel * parting;
    let known = max(dot((*touch).depth, wall.normal), 0.0);
    let depth = select(0.0, max(tick.standoff - ahead - known, 0.0), wall.gap > 0.0);
    (*touch).depth += wall.normal * depth;

    let closeness = saturate(1.5 - wall.gap / tick.spacing);
    let sliding = relative - wall.normal * parting;
    let force = min(depth * tick.spring, 1.0);
    let push = wall.normal * force;
    let arm = wall.normal * (-SKL_WALL_LEVER * min(wall.gap, 0.5 * tick.spacing));
    (*touch).leverage += mat3x3f(push * arm.x, push * arm.y, push * arm.z);
    let speed = max(length(sliding), SKL_SWEEP_TINY);
    let grip = tick.grip * force / (speed * (1.0 + speed / tick.creep_speed));
    let friction = min(tick.friction + tick.skin_friction * speed + grip, 1.0);
    let impulse = push - sliding * (friction * closeness * novelty);
    (*touch).kick += impulse;
    return impulse;
}

fn meet(wall: Wall, touch: ptr<function, Touch>) -> vec3f {
    var impulse = vec3f();
    if (wall.gap < SKL_WALL_REACH) {
        impulse = stop(wall, touch);
        if ((*touch).is_first_round) {
            impulse += press(wall, shade(wall, touch), touch);
        }
    }
    return impulse;
}

fn meet_tank(position: vec3u, touch: ptr<function, Touch>) {
    let above = cells_of(position - LOW_WALL);
    let below = cells_of(tick.high_walls.xyz - position);
    meet(Wall(vec3f(1.0, 0.0, 0.0), above.x, vec3f(), 0.0), touch);
    meet(Wall(vec3f(-1.0, 0.0, 0.0), below.x, vec3f(), 0.0), touch);
    meet(Wall(vec3f(0.0, 1.0, 0.0), above.y, vec3f(), 0.0), touch);
    meet(Wall(vec3f(0.0, -1.0, 0.0), below.y, vec3f(), 0.0), touch);
    meet(Wall(vec3f(0.0, 0.0, 1.0), above.z, vec3f(), 0.0), touch);
    meet(Wall(vec3f(0.0, 0.0, -1.0), below.z, vec3f(), 0.0), touch);
}

// Each sum has 64 bits, in two words.
fn react(first_sum: u32, impulse: vec3f) {
    for (var axis = 0u; axis < 3u; axis++) {
        let change = -i32(impulse[axis] * SKL_REACTION_UNITS);
        if (change != 0) {
            let word = 2u * (first_sum + axis);
            let low = atomicAdd(&ledger.reactions[word], u32(change)) + u32(change);
            let high = u32(change >> 31u) + u32(low < u32(change));
            if (high != 0u) {
                atomicAdd(&ledger.reactions[word + 1u], high);
            }
        }
    }
}

fn bulge_of(solid: u32) -> f32 {
    let curvature = solid_curvature(solid) * tick.cell_size;
    return 0.5 * curvature / (1.0 + 0.5 * curvature);
}

fn meet_colliders(nodes: vec2u, place: vec3f, touch: ptr<function, Touch>) {
    let offset = tick.corner_error + place * tick.cell_size;
    let centre = tick.corner + offset;
    let side = SKL_WALL_REACH * tick.cell_size;
    var node = nodes.x;
    while (node < nodes.y) {
        let solid = next_solid(&node, nodes.y, centre - side, centre + side);
        if (solid == 0u) {
            break;
        }
        let found = solid_near(solid, tick.corner, offset, turn.substep.share);
        let wall = Wall(found.normal, found.gap / tick.cell_size, found.velocity / tick.top_speed,
                        bulge_of(solid));
        let impulse = meet(wall, touch);
        let sensor = u32(colliders[solid + SKL_SOLID_CENTRE_ERROR].w);
        if (sensor > 0u) {
            let first_sum = (sensor - 1u) * SKL_REACTION_SUMS;
            react(first_sum, impulse);
            react(first_sum + 3u, cross(found.lever / tick.cell_size, impulse));
        }
    }
}

fn touch_walls(nodes: vec2u, slot: u32, position: vec3u, velocity: vec3f) -> Touch {
    var touch: Touch;
    touch.velocity = velocity;
    touch.openness = 1.0;
    meet_guests(slot, position, &touch);
    touch.was_stopped = true;
    for (var count = 0u; count < SKL_WALL_ROUNDS && touch.was_stopped; count++) {
        touch.is_first_round = count == 0u;
        touch.was_stopped = false;
        if (tick.is_open == 0u) {
            meet_tank(position, &touch);
        }
        if (nodes.y > 0u) {
            meet_colliders(nodes, cells_of(position), &touch);
        }
    }
    touch.velocity = select(touch.velocity, touch.carrier, touch.was_stopped);
    return touch;
}
