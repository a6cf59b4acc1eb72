// The twin of segments.c. A workgroup has one rope.
#include "bodies/particles/free.wgsl"
#include "bodies/near_solid.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> faces: array<skl_face>;
@group(0) @binding(6) var<storage, read> colliders: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> goings: array<skl_going>;
@group(0) @binding(8) var<storage, read_write> states: array<skl_body_state>;

const THREADS = 64u;

struct Probe {
    share: f32,
    slope: f32,
    near: Nearness,
}

var<workgroup> shared_gait: u32;

var<private> body: u32;
var<private> particle: u32;
var<private> span: vec3f;

fn probe_at(solid: u32, share: f32) -> Probe {
    let near = near_solid(solid, places[particle].base, places[particle].offset + span * share);
    return Probe(share, dot(near.normal, span), near);
}

fn is_buried(end: u32, gap: f32) -> bool {
    return gap < select(0.0, bodies[body].skin, places[particle + end].inverse_mass == 0.0);
}

fn find_nearest(solid: u32, nearest: ptr<function, Probe>) -> bool {
    var low = probe_at(solid, 0.0);
    var high = probe_at(solid, 1.0);
    if (low.slope >= 0.0 || high.slope <= 0.0 || is_buried(0u, low.near.gap) || is_buried(1u, high.near.gap)) {
        return false;
    }
    for (var i = 0u; i < SKL_SEGMENT_HALVINGS; i++) {
        let middle = probe_at(solid, (low.share + high.share) / 2.0);
        if (middle.slope < 0.0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    let blend = low.slope / (low.slope - high.slope);
    let normal = mix(low.near.normal, high.near.normal, blend);
    *nearest = low;
    (*nearest).share = mix(low.share, high.share, blend);
    (*nearest).near.gap = min(low.near.gap, high.near.gap);
    (*nearest).near.normal = normalize_or(normal, UP);
    return length(normal) > SKL_LEAST_SEGMENT_NORMAL;
}

fn hold_back(nearest: Probe, material: vec4f) {
    let shares = vec2f(1.0 - nearest.share, nearest.share);
    let gives = vec2f(places[particle].inverse_mass, places[particle + 1u].inverse_mass);
    let normal = nearest.near.normal;
    let relative = goings[particle].velocity * shares.x + goings[particle + 1u].velocity * shares.y -
                   nearest.near.velocity;
    let parting = dot(relative, normal);
    let gap = nearest.near.gap - bodies[body].skin;
    let push = min(-gap / tick.substep_seconds, SKL_PARTING_SPEED) - parting;
    let give = max(dot(shares * shares, gives), SKL_LEAST_SEGMENT_GIVE * (gives.x + gives.y));
    if (push <= 0.0 || give == 0.0) {
        return;
    }
    let slip = relative - normal * parting;
    let change = normal * push - slip * held_share(bodies[body].material, material, slip, push);
    let parts = shares * gives / give;
    goings[particle].velocity += change * parts.x;
    goings[particle + 1u].velocity += change * parts.y;
}

fn meet_solids() {
    let start = places[particle];
    span = between(places[particle + 1u].base, places[particle + 1u].offset, start.base, start.offset);
    let only_looks = turn.given.x != 0u;
    let speed = max(length(goings[particle].velocity), length(goings[particle + 1u].velocity));
    let travel = select(speed * tick.substep_seconds, (speed + SKL_SUDDEN_SPEED) * tick.seconds, only_looks);
    let middle = in_tree(start.base + start.offset + span * 0.5);
    let reach = abs(span) * 0.5 + (bodies[body].skin + travel);
    var row = SKL_FIRST_NODE_ROW;
    loop {
        let solid = next_solid(&row, u32(colliders[0].x), middle - reach, middle + reach);
        if (solid == 0u) {
            break;
        }
        var nearest: Probe;
        if (only_looks) {
            engage(body);
            if (colliders[solid + SKL_SOLID_TRAVEL].w > 0.0) {
                stir(body);
            }
        } else if (find_nearest(solid, &nearest)) {
            hold_back(nearest, colliders[solid + SKL_SOLID_MATERIAL]);
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    body = run.body;
    if (thread == 0u) {
        shared_gait = gait_of(body);
    }
    let gait = workgroupUniformLoad(&shared_gait);
    if (turn.given.x == 0u && gait != STEPPED) {
        return;
    }
    for (var parity = 0u; parity < 2u; parity++) {
        for (var i = 2u * thread + parity; i + 1u < run.count; i += 2u * THREADS) {
            if (faces[bodies[body].first[SKL_PER_FACE] + i].is_torn == 0u) {
                particle = run.first + i;
                meet_solids();
            }
        }
        storageBarrier();
    }
}
