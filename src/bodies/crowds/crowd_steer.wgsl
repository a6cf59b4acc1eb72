// The twin of crowd_steer.c. It is given the agents' first cell and first layer.
#include "bodies/crowds/crowd_neighbours.wgsl"
#include "bodies/crowds/crowd_obstacles.wgsl"

@group(0) @binding(2) var<storage, read> cells: array<u32>;
@group(0) @binding(3) var<storage, read> entries: array<EntryRows>;
@group(0) @binding(4) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(5) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(6) var<storage, read> colliders: array<vec4f>;
@group(0) @binding(7) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(8) var<storage, read> hulls: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> agents: array<skl_agent>;

struct Course {
    journey: vec3f,
    straight: vec3f,
    way: vec3f,
    eagerness: f32,
    calm: f32,
    rays: Rays,
}

fn agility() -> f32 {
    return tick.seconds / clamp(0.4 * me.law.sight / me.speed, 0.1, 0.4);
}

fn choose_velocity(velocity: vec3f, drive: vec3f, company: Company) -> vec3f {
    let rate = agility();
    let social = 1.0 / max(me.law.goal_weight, 1.0);
    let wish = (drive + company.urge * social) * me.speed + company.pull * social;
    let drag = 1.0 + me.law.alignment * company.presence * social;
    return at_most((velocity + wish * rate) / (1.0 + rate * drag),
                   max(SKL_AGENT_HURRY * me.speed, length(velocity) / (1.0 + rate)));
}

fn stand_firm(intent: vec3f, calm: f32) -> vec3f {
    let hold = SKL_AGENT_FOOTING * calm * me.speed * agility();
    return intent * max(1.0 - hold / max(length(intent), 1.0e-12), 0.0);
}

fn at_home(x: f32, z: f32) -> vec3f {
    return me.law.home + me.law.across * x + right_of(me.law.across) * (z * me.law.depth);
}

fn destination() -> vec3f {
    if (me.law.has_goal != 0u) {
        return me.law.goal;
    }
    let rounds = tick.eddy_seconds * me.law.roam_rate + random(me.party, 0u);
    let errand = hash_pair(me.party + 1u, u32(rounds));
    let whim = 2.0 * vec2f(random(errand, 0u), random(errand, 1u)) - 1.0;
    let spot = rests[me.item].position.xz + me.law.range.xz * whim;
    let folded = 2.0 * clamp(spot, vec2f(-1.0), vec2f(1.0)) - spot;
    return at_home(folded.x, folded.y);
}

fn whisker(way: vec3f, reach: f32) -> vec4f {
    return vec4f(way * SKL_AGENT_WHISKER_RUN + UP * SKL_AGENT_WHISKER_RISE, reach);
}

fn turned(way: vec3f, turns: f32, side: f32) -> vec3f {
    let circle = unit_circle(turns);
    return way * circle.x + right_of(way) * select(circle.y, -circle.y, side < 0.0);
}

fn find_way(survey: Survey, straight: vec3f, drift: vec3f, agent: ptr<function, skl_agent>) {
    var side = select(1.0, -1.0, (*agent).side < 0.0);
    if (survey.ahead.obstacle != 0u) {
        let leaning = normalize_or(level(survey.ahead.near.lever), vec3f()) + drift / me.speed;
        side = select(side, -1.0, (*agent).side == 0.0 && dot(leaning, right_of(straight)) < 0.0);
        let detour = (*agent).detour + SKL_AGENT_DETOUR_STEP;
        (*agent).side = select(-side, side, detour < 1.0) * SKL_AGENT_MEMORY;
        (*agent).detour = select(0.0, detour, detour < 1.0);
    } else if ((*agent).detour == 0.0) {
        (*agent).side = side * max(abs((*agent).side) - tick.seconds, 0.0);
    } else if (survey.inward.obstacle == 0u) {
        (*agent).detour = max((*agent).detour - SKL_AGENT_DETOUR_STEP, 0.0);
    }
}

// The move's rise, and the speed at which the walker is then in the air.
fn follow_ground(ground: Hit, last_climb: f32, wanted: vec3f) -> vec2f {
    if (ground.obstacle == 0u) {
        return vec2f();
    }
    let normal = ground.near.normal;
    let over = wanted - level(ground.near.velocity) * tick.seconds;
    let rise =
        2.0 * me.radius - ground.distance - dot(normal, over) / max(normal.y, SKL_AGENT_WALKABLE);
    let stride = length(over) + (me.speed + abs(ground.near.velocity.y)) * tick.seconds;
    let climb = last_climb - length(tick.gravity) * tick.seconds;
    if (climb * tick.seconds > rise + select(stride, 0.0, climb > 0.0)) {
        return vec2f(climb * tick.seconds, climb);
    }
    return vec2f(min(rise, max(stride, rise - me.radius / 2.0)), 0.0);
}

fn parting(company: Company) -> vec3f {
    let speed = max(me.speed, 2.0 * me.radius);
    return at_most(company.overlap, min(speed * tick.seconds, me.radius / 2.0));
}

fn set_course(agent: skl_agent) -> Course {
    var plan = Course();
    if (me.is_flock) {
        plan.way = normalize_or(me.velocity, ALONG_X);
        plan.rays.ahead =
            vec4f(plan.way, SKL_AGENT_FORESIGHT * me.speed + SKL_AGENT_WHISKER * me.radius);
        return plan;
    }
    plan.journey = level(destination() - me.position);
    plan.straight = normalize_or(plan.journey, ALONG_X);
    plan.way = turned(plan.straight, agent.detour, agent.side);
    let inward = turned(plan.straight, max(agent.detour - SKL_AGENT_DETOUR_STEP, 0.0), agent.side);
    let reach = min(SKL_AGENT_WHISKER * me.radius, length(plan.journey));
    plan.rays = Rays(whisker(plan.way, reach),
                     whisker(inward, select(0.0, reach, agent.detour > 0.0)),
                     vec4f(-UP, SKL_AGENT_DEEPEST));
    return plan;
}

fn approach(detour: f32, survey: ptr<function, Survey>, plan: ptr<function, Course>) {
    var left = length((*plan).journey);
    let ahead = (*survey).ahead;
    if (ahead.obstacle != 0u) {
        if (near_obstacle(ahead.obstacle, (*plan).journey).gap < me.radius) {
            left = max(ahead.distance - me.radius, 0.0);
            (*survey).ahead.obstacle = 0u;
        }
    }
    let braking = 3.0 * me.speed * tick.seconds / agility();
    let within = saturate((me.law.gathering - left) / me.law.sight + 1.0);
    (*plan).eagerness = min(me.law.goal_weight, 1.0) * min(left / braking, 1.0);
    (*plan).calm =
        max(select(0.0, within, me.law.has_goal != 0u && detour == 0.0), 1.0 - (*plan).eagerness);
}

fn wheeling(heading: vec3f) -> vec3f {
    let rounds = tick.eddy_seconds * me.law.roam_rate;
    let slow = unit_circle(fract(rounds));
    let quick = unit_circle(fract(2.0 * rounds));
    let lure = select(at_home(0.6 * slow.y, 0.6 * quick.y), me.law.goal, me.law.has_goal != 0u);
    let astray = (me.position - lure) / me.law.gathering;
    let swell = unit_circle(fract(0.23 * astray.x + 0.11 * astray.z + 3.0 * rounds));
    let sway = unit_circle(fract(0.19 * astray.z - 0.3 * astray.y - 5.0 * rounds));
    let bend = at_most(astray * vec3f(1.0, 2.0, 1.0), 1.5) * -0.7 +
               vec3f(0.35 * sway.x, 0.6 * swell.y - heading.y, 0.35 * swell.x);
    return bend * (min(me.law.goal_weight, 1.0) / me.law.gathering);
}

fn swerve(ahead: Hit, ray: vec4f) -> vec3f {
    let normal = ahead.near.normal;
    let aside = ray.xyz + normalize_or(ahead.near.lever, UP) * 0.3;
    let along = normalize_or(aside - normal * dot(aside, normal), UP);
    let urgency = select(0.0, min(1.0 - ahead.distance / ray.w, 1.0), ahead.obstacle != 0u);
    return (normal + along) * (3.0 * urgency * urgency);
}

fn fly(plan: Course, ahead: Hit, company: Company) -> vec3f {
    let lead = me.speed * tick.seconds / agility();
    let drive = swerve(ahead, plan.rays.ahead) + wheeling(plan.way) * lead;
    let intent = choose_velocity(me.velocity, plan.way + drive, company);
    return normalize_or(intent, plan.way) * max(length(intent), SKL_AGENT_STALL * me.speed);
}

fn steerer_of(entry: skl_entry) -> Steerer {
    let slot = rests[entry.item].body;
    let law = bodies[slot].crowd;
    let is_flock = law.is_flock != 0u;
    let first = bodies[slot].first[SKL_PER_PARTICLE];
    let party = hash_pair(bodies[slot].seed, (entry.item - first) / SKL_AGENT_PARTY);
    let pace = 1.0 + SKL_AGENT_PACE_SPREAD * select(random(party, 1u) - 0.5, 0.0, is_flock);
    return Steerer(law, is_flock, first, bodies[slot].count[SKL_PER_PARTICLE], entry.item, party,
                   entry.position, select(level(entry.velocity), entry.velocity, is_flock),
                   entry.radius, max(law.speed * pace, SKL_AGENT_LEAST_SPEED));
}

fn steer(climb: f32) -> skl_agent {
    var agent = agents[me.item];
    var plan = set_course(agent);
    var survey = survey_obstacles(plan.rays);
    if (!me.is_flock) {
        approach(agent.detour, &survey, &plan);
    }
    let company = meet_neighbours(plan.way, plan.calm);
    let velocity = me.velocity * min(company.share, survey.share);
    let carried =
        select(vec3f(), level(survey.down.near.velocity), survey.down.distance < 3.0 * me.radius);
    var stride = parting(company) + (velocity + carried) * tick.seconds;
    if (survey.gap < me.radius + length(stride)) {
        stride = keep_clear(stride);
    }
    if (me.is_flock) {
        agent.intent = fly(plan, survey.ahead, company);
    } else {
        find_way(survey, plan.straight, me.velocity + company.pull, &agent);
        agent.intent =
            choose_velocity(velocity, plan.way * (plan.eagerness * company.headway), company);
        agent.intent = stand_firm(agent.intent, plan.calm);
        let upward = follow_ground(survey.down, climb, stride);
        stride.y = upward.x;
        agent.intent.y = upward.y;
    }
    agent.step = stride / tick.seconds;
    return agent;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let i = cells[turn.given.x] + (turn.first + id.x) * SKL_GROUP + thread;
    if (i < cells[tick.grid.cell_count]) {
        let entry = entry_at(i);
        me = steerer_of(entry);
        agents[me.item] = steer(entry.velocity.y);
    }
}
