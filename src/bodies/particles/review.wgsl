// The twin of review.c. A thread has one body.
#include "bodies/near_solid.wgsl"
#include "bodies/reports/notice_shared.h"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> shown: array<skl_shown>;
@group(0) @binding(5) var<storage, read> colliders: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> states: array<skl_body_state>;
@group(0) @binding(7) var<storage, read_write> notices: array<skl_notice>;
@group(0) @binding(8) var<storage, read_write> counts: array<atomic<u32>>;

fn notice_at(run: skl_run, within: u32, happening: u32) -> skl_notice {
    let particle = shown[run.first + within];
    var notice: skl_notice;
    notice.position = particle.position;
    notice.happening = happening;
    notice.velocity = particle.velocity;
    notice.normal = particle.normal;
    notice.size = particle.radius;
    notice.body = run.body;
    notice.met = SKL_MET_NOTHING;
    return notice;
}

fn impact_of(run: skl_run, blow: u32) -> skl_notice {
    var notice = notice_at(run, blow & ((1u << SKL_BLOW_SHIFT) - 1u), SKL_NOTICE_IMPACT);
    let speed = f32(blow >> SKL_BLOW_SHIFT) / SKL_BLOW_STEPS;
    let reach = bodies[run.body].skin + speed * tick.seconds;
    let centre = in_tree(notice.position);
    var nearest = reach;
    var drift = vec3f();
    var row = SKL_FIRST_NODE_ROW;
    notice.normal = UP;
    loop {
        let solid = next_solid(&row, u32(colliders[0].x), centre - reach, centre + reach);
        if (solid == 0u) {
            break;
        }
        let near = near_solid(solid, notice.position, vec3f());
        if (near.gap < nearest) {
            nearest = near.gap;
            drift = near.velocity;
            notice.normal = near.normal;
            notice.met = SKL_MET_COLLIDER | u32(colliders[solid + SKL_SOLID_NAME].x);
            notice.met_material = u32(colliders[solid + SKL_SOLID_MATERIAL].w);
        }
    }
    let closing = dot(drift - states[run.body].mean_velocity, notice.normal);
    let whole = select(0.0, closing, bodies[run.body].kind == SKL_SOFT);
    let landed = f32(atomicExchange(&states[run.body].blows, 0u)) / SKL_SUM_UNITS;
    notice.velocity = notice.normal * -speed;
    notice.impulse = bodies[run.body].mass * max(landed, whole);
    return notice;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = (turn.first + id.x) * SKL_GROUP + thread;
    if (number >= turn.given.y) {
        return;
    }
    let run = runs[turn.given.x + number];
    let state = &states[run.body];
    let first_notice = bodies[run.body].first[SKL_PER_NOTICE];
    let blow = atomicExchange(&(*state).blow, 0u);
    let tears = atomicExchange(&(*state).tears, 0u);
    if (blow != 0u) {
        notices[first_notice] = impact_of(run, blow);
    }
    if (tears > 0u) {
        var notice = notice_at(run, atomicExchange(&(*state).last_tear, 0u), SKL_NOTICE_TEAR);
        notice.impulse = bodies[run.body].mesh.tear_force * f32(tears) * tick.seconds;
        notices[first_notice + 1u] = notice;
        (*state).is_torn = 1u;
    }
    atomicAdd(&counts[SKL_COUNT_CLAMPS], atomicExchange(&(*state).clamps, 0u));
    atomicAdd(&counts[SKL_COUNT_CONTACTS], atomicExchange(&(*state).crowded_out, 0u));
    atomicAdd(&counts[SKL_COUNT_TEARS], tears);
    (*state).mean_velocity = from_units(vec3u(atomicExchange(&(*state).momentum[0], 0u),
                                              atomicExchange(&(*state).momentum[1], 0u),
                                              atomicExchange(&(*state).momentum[2], 0u)));
    let is_moving = atomicExchange(&(*state).is_moving, 0u) != 0u;
    let is_stirred = atomicExchange(&(*state).is_stirred, 0u) != 0u;
    (*state).still_seconds = select((*state).still_seconds + tick.seconds, 0.0, is_moving);
    (*state).is_asleep = u32((*state).still_seconds >= SKL_SLEEP_SECONDS && !is_stirred);
    atomicStore(&(*state).is_engaged, 0u);
    (*state).was_grounded = atomicExchange(&(*state).is_grounded, 0u);
    (*state).is_newly_torn = u32(tears > 0u);
    (*state).quiet_ticks = select(max((*state).quiet_ticks, 1u) - 1u, SKL_QUIET_TICKS, blow != 0u);
}
