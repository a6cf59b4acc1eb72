// The twin of settle.c.
#include "bodies/particles/free.wgsl"
#include "bodies/near_solid.wgsl"
#include "bodies/rows.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> nodes: array<skl_body_node>;
@group(0) @binding(5) var<storage, read> colliders: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> places: array<PlaceRows>;
@group(0) @binding(7) var<storage, read_write> goings: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> sums: array<skl_sum>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

var<workgroup> shared_gait: u32;

var<private> body: u32;
var<private> velocity: vec3f;
var<private> blow: f32;

fn meet_surface(normal: vec3f, distance_out: f32, drift: vec3f, material: vec4f) -> bool {
    let gap = distance_out - bodies[body].skin;
    let relative = velocity - drift;
    let parting = dot(relative, normal);
    var least = min(-gap / tick.substep_seconds, SKL_PARTING_SPEED);
    if (parting >= least) {
        return false;
    }
    let own = bodies[body].material;
    if (-parting > SKL_BLOW_SPEED && gap > SKL_BLOW_GAP) {
        blow = max(blow, -parting);
        least = select(least, -parting * own.z, own.z > 0.0);
    }
    let push = least - parting;
    let slip = relative - normal * parting;
    velocity += normal * push - slip * held_share(own, material, slip, push);
    return true;
}

fn meet_solids(place: skl_body_place, solids: u32) {
    let first = solids & ((1u << SKL_SPAN_BITS) - 1u);
    let rows = solids >> SKL_SPAN_BITS;
    let end = select(first + rows, u32(colliders[0].x), rows == SKL_LONGEST_SPAN);
    let centre = in_tree(place.base + place.offset);
    var was_held = true;
    for (var left = select(1u, 2u, rows > SKL_NODE_ROWS); left > 0u && was_held; left--) {
        let reach = bodies[body].skin + length(velocity) * tick.substep_seconds;
        var row = first;
        was_held = false;
        loop {
            let solid = next_solid(&row, end, centre - reach, centre + reach);
            if (solid == 0u) {
                break;
            }
            let near = near_solid(solid, place.base, place.offset);
            let material = colliders[solid + SKL_SOLID_MATERIAL];
            was_held = meet_surface(near.normal, near.gap, near.velocity, material) || was_held;
        }
    }
}

fn meet_tanks(place: skl_body_place) {
    let lining = vec4f(SKL_TANK_FRICTION);
    for (var i = 0u; i < tick.tank_count; i++) {
        if (tank_holds(tick.tanks[i], place.base + place.offset)) {
            let low = (place.base - tick.tanks[i].low.xyz) + place.offset;
            let high = (tick.tanks[i].high.xyz - place.base) - place.offset;
            let inward = select(vec3f(-1.0), vec3f(1.0), low < high);
            meet_surface(UP, low.y, vec3f(), lining);
            meet_surface(vec3f(inward.x, 0.0, 0.0), min(low.x, high.x), vec3f(), lining);
            meet_surface(vec3f(0.0, 0.0, inward.z), min(low.z, high.z), vec3f(), lining);
        }
    }
}

fn meet_all(particle: u32, place: skl_body_place, solids: u32) {
    if (solids != 0u) {
        meet_solids(place, solids);
    }
    meet_tanks(place);
    if (blow > 0.0 && states[body].quiet_ticks == 0u) {
        let steps = min(u32(blow * SKL_BLOW_STEPS), SKL_MOST_BLOW);
        let within = particle - bodies[body].first[SKL_PER_PARTICLE];
        atomicMax(&states[body].blow, (steps << SKL_BLOW_SHIFT) | within);
        let share = blow / (place.inverse_mass * bodies[body].mass);
        atomicAdd(&states[body].blows, to_units(vec3f(share)).x);
    }
}

// What to multiply its inverse mass by.
fn bracing_share(place: skl_body_place, push: vec3f, rebuff: vec3f) -> f32 {
    let square = dot(push, push);
    let loose = SKL_BRACING_SHARE * place.radius / tick.substep_seconds;
    let allowed = select(loose, min(loose, SKL_SQUEEZE_SPEED), dot(rebuff, push) < -square / 2.0);
    if (square <= allowed * allowed || bodies[body].kind == SKL_GRAINS) {
        return 1.0;
    }
    let least = 1.0 / (SKL_BRACED_MASS * bodies[body].mass * place.inverse_mass);
    return min(max(max(allowed / sqrt(square), 1.0 / SKL_MOST_BRACING), least), 1.0);
}

fn take_sum(particle: u32) -> vec4u {
    let sum = vec4u(atomicLoad(&sums[particle].x), atomicLoad(&sums[particle].y),
                    atomicLoad(&sums[particle].z), atomicLoad(&sums[particle].touches));
    if (any(sum != vec4u())) {
        atomicStore(&sums[particle].x, 0u);
        atomicStore(&sums[particle].y, 0u);
        atomicStore(&sums[particle].z, 0u);
        atomicStore(&sums[particle].touches, 0u);
    }
    return sum;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    body = run.body;
    if (thread == 0u) {
        shared_gait = gait_of(body);
    }
    let gait = workgroupUniformLoad(&shared_gait);
    if (thread >= run.count || gait == FLYING) {
        return;
    }
    let particle = run.first + thread;
    var place = place_in(places[particle]);
    let going = goings[particle];
    let solids = nodes[particle].solids;
    var sum = vec4u();
    if (turn.given.x != 0u) {
        sum = take_sum(particle);
    }
    if (gait == DOZING) {
        return;
    }
    velocity = going.xyz;
    if (place.inverse_mass > 0.0) {
        velocity += from_units(sum.xyz);
        if (length(velocity) > SKL_TOP_SPEED) {
            velocity = normalize(velocity) * SKL_TOP_SPEED;
            atomicAdd(&states[body].clamps, 1u);
        }
        let unheld = velocity;
        meet_all(particle, place, solids);
        if (any(velocity != unheld) && bodies[body].kind == SKL_SOFT) {
            atomicStore(&states[body].is_grounded, 1u);
        }
        var kept = velocity;
        if (sum.w > 0u) {
            let share = bracing_share(place, from_units(sum.xyz), velocity - unheld);
            if (share < 1.0) {
                place.inverse_mass *= share;
                places[particle].base = vec4f(place.base, place.inverse_mass);
                kept = mix(states[body].mean_velocity, velocity, share);
            }
        }
        if (any(kept != going.xyz) || f32(sum.w) != going.w) {
            goings[particle] = vec4f(kept, f32(sum.w));
        }
    }
    var offset = place.offset + velocity * tick.substep_seconds;
    if (turn.substep + 1u == tick.substeps) {
        let part = lattice_part(offset);
        places[particle].base = vec4f(place.base + part, place.inverse_mass);
        offset -= part;
    }
    places[particle].offset = vec4f(offset, place.radius);
}
