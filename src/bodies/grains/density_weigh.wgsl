// The twin of density.c's weigh.
#include "bodies/grains/density.wgsl"
#include "bodies/near_solid.wgsl"

@group(0) @binding(8) var<storage, read> colliders: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> shown: array<skl_shown>;

struct Bulk {
    share: f32,
    inward: vec3f,
    spread: f32,
    drift: vec3f,
}

fn weigh_liquid(particle: u32, place: skl_body_place, velocity: vec3f, reach: f32) -> Bulk {
    var sums = vec4i();
    var spread = 0;
    let count = neighbours[particle].count;
    for (var i = 0u; i < count; i++) {
        let other = meet(place, velocity, neighbours[particle].items[i], 1.0 / reach);
        sums += vec4i(vec4f(other.towards * other.slope, other.share) * SKL_LIQUID_UNITS);
        spread += i32(other.slope * other.slope * SKL_LIQUID_UNITS);
    }
    let sum = vec4f(sums) / SKL_LIQUID_UNITS;
    return Bulk(SKL_LIQUID_PEAK + sum.w, sum.xyz, f32(spread) / SKL_LIQUID_UNITS, vec3f());
}

// `plane` is its normal and its gap.
fn with_wall(walls: Bulk, plane: vec4f, drift: vec3f, reach: f32) -> Bulk {
    let gap = plane.w - dot(drift, plane.xyz) * tick.substep_seconds;
    let q = saturate(gap / reach + SKL_LIQUID_WALL_DEPTH);
    let fifth = (1.0 - q) * (1.0 - q) * (1.0 - q) * (1.0 - q) * (1.0 - q);
    let share = fifth * (1.0 - q) * (0.5 + 1.5 * q * (1.0 + q));
    let slope = fifth * (1.5 + q * (7.5 + 12.0 * q));
    let left = 1.0 - walls.share;
    return Bulk(walls.share + share * left,
                walls.inward * (1.0 - share) - plane.xyz * (slope * left), 0.0,
                walls.drift + drift * (share * left));
}

fn weigh_walls(place: skl_body_place, velocity: vec3f, reach: f32) -> Bulk {
    let position = place.base + place.offset;
    let centre = in_tree(position);
    var walls = Bulk();
    var node = SKL_FIRST_NODE_ROW;
    loop {
        let solid = next_solid(&node, u32(colliders[0].x), centre - reach, centre + reach);
        if (solid == 0u) {
            break;
        }
        let near = near_solid(solid, place.base, place.offset);
        walls = with_wall(walls, vec4f(near.normal, near.gap), near.velocity - velocity, reach);
    }
    for (var i = 0u; i < tick.tank_count; i++) {
        if (tank_holds(tick.tanks[i], position)) {
            let low = position - tick.tanks[i].low.xyz;
            let high = tick.tanks[i].high.xyz - position;
            let facing = select(vec3f(-1.0), vec3f(1.0), low < high);
            let gaps = min(low, high);
            walls = with_wall(walls, vec4f(UP, low.y), -velocity, reach);
            walls = with_wall(walls, vec4f(facing.x, 0.0, 0.0, gaps.x), -velocity, reach);
            walls = with_wall(walls, vec4f(0.0, 0.0, facing.z, gaps.z), -velocity, reach);
        }
    }
    return walls;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (!flows(run, thread)) {
        return;
    }
    let i = run.first + thread;
    let law = bodies[run.body].grains;
    let liquid = weigh_liquid(i, places[i], goings[i].velocity, law.reach);
    let walls = weigh_walls(places[i], goings[i].velocity, law.reach);
    let inward = liquid.inward + walls.inward;
    let density = liquid.share + walls.share;
    let pace = tick.substep_seconds / law.reach;
    let give =
        (liquid.spread + dot(inward, inward) + dot(walls.inward, walls.inward)) * pace * pace;
    let load = clamp(density - 1.0, 0.0, SKL_LIQUID_MOST_STRAIN) /
               max(1.0 / law.stiffness, SKL_LIQUID_CAUTION * give);
    neighbours[i].load = load;
    neighbours[i].push = walls.drift * stickiness(law) - walls.inward * (2.0 * load * pace);
    if (turn.substep + 1u == tick.substeps) {
        shown[i].density = density * bodies[run.body].density;
        shown[i].pressure = load * bodies[run.body].density;
        shown[i].normal = -liquid.inward;
    }
}
