// Moves and shows the agents. The twin of crowds.c's move_agents.
#include "bodies/place.wgsl"
#include "bodies/rows.wgsl"

struct AgentRows {
    step: vec4f,
    intent: vec4f,
}

struct ShownRows {
    position: vec4f, // With the radius.
    velocity: vec4f,
    normal: vec4f,
    before: vec4f, // With the phase.
}

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> agents: array<AgentRows>;
@group(0) @binding(5) var<storage, read_write> places: array<PlaceRows>;
@group(0) @binding(6) var<storage, read_write> goings: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> shown: array<ShownRows>;
@group(0) @binding(8) var<storage, read_write> counts: array<atomic<u32>>;

fn show(is_flock: bool, agent: AgentRows, position: vec3f, was: ShownRows) -> ShownRows {
    let radius = was.position.w;
    let going = agent.intent.xyz * vec3f(1.0, f32(is_flock), 1.0);
    let radii = length(going) * tick.seconds / radius;
    let facing = was.normal.xyz + going * (1.5 * tick.seconds / radius);
    let beat = min(radii / SKL_AGENT_WINGBEAT, SKL_AGENT_FASTEST_BEAT * tick.seconds);
    let phase = was.before.w + select(radii / SKL_AGENT_STRIDE, beat, is_flock);
    return ShownRows(vec4f(position, radius), vec4f(agent.step.xyz, was.velocity.w),
                     vec4f(normalize_or(facing, was.normal.xyz), was.normal.w),
                     vec4f(was.position.xyz, fract(phase)));
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count) {
        return;
    }
    let i = run.first + thread;
    let agent = agents[i];
    let place = places[i];
    let was = shown[i];
    let moved = place.offset.xyz + agent.step.xyz * tick.seconds;
    let part = lattice_part(moved);
    let base = place.base.xyz + part;
    let offset = moved - part;
    places[i] = PlaceRows(vec4f(base, place.base.w), vec4f(offset, place.offset.w));
    shown[i] = show(bodies[run.body].crowd.is_flock != 0u, agent, base + offset, was);
    var velocity = agent.intent.xyz + blast_at(run.body, base + offset);
    if (length(velocity) > SKL_TOP_SPEED) {
        velocity = normalize(velocity) * SKL_TOP_SPEED;
        atomicAdd(&counts[SKL_COUNT_CLAMPS], 1u);
    }
    goings[i] = vec4f(velocity, 0.0);
}
