// The twin of forces.c.
#include "bodies/particles/free.wgsl"
#include "bodies/near_solid.wgsl"
#include "fields/wind.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(5) var<storage, read> shown: array<skl_shown>;
@group(0) @binding(6) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(7) var<storage, read> colliders: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> nodes: array<skl_body_node>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

fn wind_on_cloth(position: vec3f) -> vec3f {
    let breeze = breeze_at(in_tree(position));
    let flutter = SKL_FLUTTER_EDDIES * breeze.w + SKL_FLUTTER_BREEZE * length(breeze.xyz);
    if (flutter == 0.0) {
        return vec3f();
    }
    let drift = tick.eddy_seconds * SKL_FLUTTER_DRIFT;
    let phase = vec3f(-drift, 0.0, -drift / 2.0) + position * SKL_FLUTTER_FREQUENCY;
    return wind_at(in_tree(position)) + curl_noise(phase, 1u) * flutter;
}

fn air_change(body: u32, rest: skl_rest, normal: vec3f, flow: vec3f) -> vec3f {
    let kind = bodies[body].kind;
    let grip = bodies[body].mesh.air_drag * rest.area * length(flow) * tick.seconds / rest.mass;
    let grips = vec2f(grip, grip * select(SKL_SKIN_DRAG, 1.0, kind == SKL_GRAINS));
    let shares = grips / (1.0 + grips);
    let sorted = select(shares, shares.yx, kind == SKL_ROPE);
    return flow * sorted.y + normal * (dot(flow, normal) * (sorted.x - sorted.y));
}

fn is_buried(body: u32, particle: u32, solid: u32) -> bool {
    let reach = nodes[particle].tether_reach[0];
    if (reach < 0.0 || (bodies[body].flags & SKL_HAS_PINS) == 0u) {
        return false;
    }
    let pin = places[bodies[body].first[SKL_PER_PARTICLE] + nodes[particle].tether_ends[0]];
    let depth = bodies[body].skin - near_solid(solid, pin.base, pin.offset).gap;
    return pin.inverse_mass == 0.0 && reach < SKL_BURIED_REACH * depth;
}

fn find_solids(body: u32, particle: u32, centre: vec3f, reach: f32) -> bool {
    let end = u32(colliders[0].x);
    var row = SKL_FIRST_NODE_ROW;
    var span = vec2u();
    var moves = false;
    var passes = false;
    loop {
        let solid = next_solid(&row, end, centre - reach, centre + reach);
        if (solid == 0u) {
            break;
        }
        span = vec2u(select(span.x, row - SKL_NODE_ROWS, span.y == 0u), row);
        moves = moves || colliders[solid + SKL_SOLID_TRAVEL].w > 0.0;
        passes = passes || is_buried(body, particle, solid);
    }
    let packed = span.x | (min(span.y - span.x, SKL_LONGEST_SPAN) << SKL_SPAN_BITS);
    nodes[particle].solids = select(packed, 0u, passes);
    return moves;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count) {
        return;
    }
    let body = run.body;
    let particle = run.first + thread;
    let rest = rests[particle];
    let position = shown[particle].position;
    let velocity = shown[particle].velocity;

    let calm = select(states[body].mean_velocity, vec3f(), (bodies[body].flags & SKL_HAS_PINS) != 0u);
    var change = (calm - velocity) * min(bodies[body].mesh.damping * tick.seconds, 1.0);
    if (states[body].was_grounded != 0u) {
        let loss = SKL_ROLLING_LOSS * tick.seconds;
        change -= states[body].mean_velocity * (loss / max(length(states[body].mean_velocity), 2.0 * loss));
    }
    var wind = vec3f();
    if (bodies[body].mesh.air_drag > 0.0) {
        wind = wind_on_cloth(position);
        change += air_change(body, rest, shown[particle].normal, wind - (velocity + change));
    }
    let blast = blast_at(body, position);
    change += blast;
    let seconds = tick.seconds - tick.substep_seconds + kick_seconds(bodies[body].first_tick, 0u);
    nodes[particle].force = (tick.gravity + change / seconds) * rest.mass;

    let speed = length(velocity) + length(change) + SKL_SUDDEN_SPEED;
    let reach = bodies[body].skin + speed * tick.seconds;
    if (find_solids(body, particle, in_tree(position), reach) || dot(blast, blast) > 0.0 ||
        length(wind) > SKL_STILL_AIR || tick.wakes_all != 0u ||
        bodies[body].woken_tick == tick.number) {
        stir(body);
    }
    if (turn.given.x == 0u || (bodies[body].flags & SKL_CAN_FLY) == 0u || nodes[particle].solids != 0u) {
        engage(body);
    }
}
