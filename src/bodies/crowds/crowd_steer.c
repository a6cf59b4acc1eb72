/* An agent's decision for one tick. It takes as much as it safely can of the step that it chose in
 * the last tick, and chooses the next by Reynolds's rules. So one look at its neighbours serves
 * both. Agents go in the grid's order, in which those side by side have the same neighbours. */
#include "bodies/crowds/crowd_steer.h"

#include "base/maths.h"
#include "base/random.h"

#define ALONG_X ((skirl_vec3){1, 0, 0})

static float fraction(float value) {
    return value - floorf(value);
}

/* The share of the way to a new velocity that it goes in a tick. */
static float agility(const skl_steerer *self) {
    float seconds = skl_clamp(0.4F * self->law->sight / self->speed, 0.1F, 0.4F);
    return self->work->tick->seconds / seconds;
}

/* The step is implicit, so no weight is too great. It sheds a blast's speed by degrees. */
static skirl_vec3 choose_velocity(const skl_steerer *self, skirl_vec3 velocity, skirl_vec3 drive,
                                  const skl_company *company) {
    float rate = agility(self);
    float social = 1 / skl_max(self->law->goal_weight, 1);
    skirl_vec3 wish =
        skl_add_scaled(skl_scale(skl_add_scaled(drive, company->urge, social), self->speed),
                       company->pull, social);
    float drag = 1 + self->law->alignment * company->presence * social;
    return skl_at_most(skl_scale(skl_add_scaled(velocity, wish, rate), 1 / (1 + rate * drag)),
                       skl_max(SKL_AGENT_HURRY * self->speed, skl_length(velocity) / (1 + rate)));
}

/* One that has arrived is held as by friction, so a throng comes to a true stop. */
static skirl_vec3 stand_firm(const skl_steerer *self, skirl_vec3 intent, float calm) {
    float hold = SKL_AGENT_FOOTING * calm * self->speed * agility(self);
    return skl_scale(intent, skl_max(1 - hold / skl_max(skl_length(intent), 1.0e-12F), 0));
}

/* A point of its home, from two coordinates between -1 and 1. */
static skirl_vec3 at_home(const skl_crowd_law *law, float x, float z) {
    return skl_add_scaled(skl_add_scaled(law->home, law->across, x), skl_right_of(law->across),
                          z * law->depth);
}

/* Reflects a coordinate at the edges of a home. */
static float folded(float coordinate) {
    return 2 * skl_clamp(coordinate, -1, 1) - coordinate;
}

/* Without a goal, each party makes for one place after another near its haunt, which is where it
 * started. Places anywhere in their home would crowd its middle. */
static skirl_vec3 destination(const skl_steerer *self) {
    const skl_crowd_law *law = self->law;
    if (law->has_goal) {
        return law->goal;
    }
    float rounds = self->work->tick->eddy_seconds * law->roam_rate + skl_random(self->party, 0);
    uint32_t errand = skl_hash_pair(self->party + 1, (uint32_t)rounds);
    skirl_vec3 haunt = self->work->at.rests[self->item].position;
    return at_home(law, folded(haunt.x + law->range.x * (2 * skl_random(errand, 0) - 1)),
                   folded(haunt.z + law->range.z * (2 * skl_random(errand, 1) - 1)));
}

static skl_agent_ray whisker(skirl_vec3 way, float length) {
    return (skl_agent_ray){
        skl_add_scaled(skl_scale(way, SKL_AGENT_WHISKER_RUN), SKL_UP, SKL_AGENT_WHISKER_RISE),
        length};
}

static skirl_vec3 turned(skirl_vec3 way, float turns, float side) {
    skl_vec2 turn = skl_circle(turns);
    return skl_add_scaled(skl_scale(way, turn.x), skl_right_of(way), side < 0 ? -turn.y : turn.y);
}

/* It turns away while its whisker touches, and back while a second one does not. That follows a
 * wall to its end and out of a dead end, as Pledge's rule does. It picks the side on which it and
 * its neighbours are already passing, or else that of the obstacle's middle on which it is. */
static void find_way(const skl_steerer *self, const skl_survey *survey, skirl_vec3 straight,
                     skirl_vec3 drift, skl_agent *agent) {
    const skl_agent_hit *ahead = &survey->hits[SKL_RAY_AHEAD];
    float side = agent->side < 0 ? -1.0F : 1.0F;
    if (ahead->obstacle) {
        skirl_vec3 leaning = skl_add_scaled(skl_normalize(skl_level(ahead->near.lever), SKL_ZERO),
                                            drift, 1 / self->speed);
        side = agent->side == 0 && skl_dot(leaning, skl_right_of(straight)) < 0 ? -1 : side;
        agent->detour += SKL_AGENT_DETOUR_STEP;
        agent->side = (agent->detour < 1 ? side : -side) * SKL_AGENT_MEMORY;
        agent->detour = agent->detour < 1 ? agent->detour : 0;
    } else if (agent->detour == 0) {
        agent->side = side * skl_max(fabsf(agent->side) - self->work->tick->seconds, 0);
    } else if (!survey->hits[SKL_RAY_INWARD].obstacle) {
        agent->detour = skl_max(agent->detour - SKL_AGENT_DETOUR_STEP, 0);
    }
}

/* Gives the move its rise, and returns the speed at which the walker is then in the air. It takes a
 * step up over a few ticks, and falls from a height. */
static float follow_ground(const skl_steerer *self, const skl_agent_hit *ground, float climb,
                           skirl_vec3 *move) {
    const skl_body_tick *tick = self->work->tick;
    if (!ground->obstacle) {
        return 0;
    }
    skirl_vec3 normal = ground->near.normal;
    skirl_vec3 over = skl_add_scaled(*move, skl_level(ground->near.velocity), -tick->seconds);
    float rise = 2 * self->radius - ground->distance -
                 skl_dot(normal, over) / skl_max(normal.y, SKL_AGENT_WALKABLE);
    float stride =
        skl_length(over) + (self->speed + fabsf(ground->near.velocity.y)) * tick->seconds;
    climb -= skl_length(tick->gravity) * tick->seconds;
    if (climb * tick->seconds > rise + (climb > 0 ? 0 : stride)) {
        move->y = climb * tick->seconds;
        return climb;
    }
    move->y = skl_min(rise, skl_max(stride, rise - self->radius / 2));
    return 0;
}

/* Agents that overlap part no faster than they like to go. */
static skirl_vec3 parting(const skl_steerer *self, const skl_company *company) {
    float speed = skl_max(self->speed, 2 * self->radius);
    return skl_at_most(company->overlap,
                       skl_min(speed * self->work->tick->seconds, self->radius / 2));
}

/* Where it is making for. A flier's is only its heading. */
typedef struct course {
    skirl_vec3 journey;
    skirl_vec3 straight;
    skirl_vec3 way; /* With its detour. */
    float eagerness;
    float calm;
    skl_agent_ray rays[SKL_RAYS];
} course;

static course set_course(const skl_steerer *self, const skl_agent *agent) {
    if (self->law->is_flock) {
        skirl_vec3 heading = skl_normalize(self->velocity, ALONG_X);
        float length = SKL_AGENT_FORESIGHT * self->speed + SKL_AGENT_WHISKER * self->radius;
        return (course){.way = heading, .rays = {{heading, length}}};
    }
    skirl_vec3 journey = skl_level(skl_sub(destination(self), self->position));
    skirl_vec3 straight = skl_normalize(journey, ALONG_X);
    skirl_vec3 way = turned(straight, agent->detour, agent->side);
    skirl_vec3 inward =
        turned(straight, skl_max(agent->detour - SKL_AGENT_DETOUR_STEP, 0), agent->side);
    float length = skl_min(SKL_AGENT_WHISKER * self->radius, skl_length(journey));
    return (course){journey, straight, way,
                    .rays = {whisker(way, length),
                             whisker(inward, agent->detour > 0 ? length : 0),
                             {{0, -1, 0}, SKL_AGENT_DEEPEST}}};
}

/* A walker slows to a stop at its destination, or at the obstacle that covers that. */
static void approach(const skl_steerer *self, float detour, skl_agent_hit *ahead, course *plan) {
    const skl_crowd_law *law = self->law;
    float distance = skl_length(plan->journey);
    if (ahead->obstacle && skl_obstacle_holds(self, ahead->obstacle, plan->journey)) {
        distance = skl_max(ahead->distance - self->radius, 0);
        ahead->obstacle = 0;
    }
    float braking = 3 * self->speed * self->work->tick->seconds / agility(self);
    float within = skl_clamp((law->gathering - distance) / law->sight + 1, 0, 1);
    plan->eagerness = skl_min(law->goal_weight, 1) * skl_min(distance / braking, 1);
    plan->calm = skl_max(law->has_goal && detour == 0 ? within : 0, 1 - plan->eagerness);
}

/* A flock wheels about a lure, and turns the harder the further it has strayed, as starlings do
 * over a roost. Slow waves run through the air, and fold it. The result is a curvature. */
static skirl_vec3 wheeling(const skl_steerer *self, skirl_vec3 heading) {
    const skl_crowd_law *law = self->law;
    float rounds = self->work->tick->eddy_seconds * law->roam_rate;
    skl_vec2 slow = skl_circle(fraction(rounds));
    skl_vec2 quick = skl_circle(fraction(2 * rounds));
    skirl_vec3 lure = law->has_goal ? law->goal : at_home(law, 0.6F * slow.y, 0.6F * quick.y);
    skirl_vec3 astray = skl_scale(skl_sub(self->position, lure), 1 / law->gathering);
    skl_vec2 swell = skl_circle(fraction(0.23F * astray.x + 0.11F * astray.z + 3 * rounds));
    skl_vec2 sway = skl_circle(fraction(0.19F * astray.z - 0.3F * astray.y - 5 * rounds));
    skirl_vec3 turn =
        skl_scale(skl_at_most((skirl_vec3){astray.x, 2 * astray.y, astray.z}, 1.5F), -0.7F);
    turn = skl_add(turn, (skirl_vec3){0.35F * sway.x, 0.6F * swell.y - heading.y, 0.35F * swell.x});
    return skl_scale(turn, skl_min(law->goal_weight, 1) / law->gathering);
}

/* It banks along what lies ahead, away from that thing's middle. */
static skirl_vec3 swerve(const skl_agent_hit *ahead, skl_agent_ray ray) {
    skirl_vec3 normal = ahead->near.normal;
    skirl_vec3 round = skl_add_scaled(ray.way, skl_normalize(ahead->near.lever, SKL_UP), 0.3F);
    round = skl_normalize(skl_add_scaled(round, normal, -skl_dot(round, normal)), SKL_UP);
    float urgency = ahead->obstacle ? skl_min(1 - ahead->distance / ray.length, 1) : 0;
    return skl_scale(skl_add(normal, round), 3 * urgency * urgency);
}

static skirl_vec3 fly(const skl_steerer *self, const course *plan, const skl_agent_hit *ahead,
                      const skl_company *company) {
    float lead = self->speed * self->work->tick->seconds / agility(self);
    skirl_vec3 drive =
        skl_add_scaled(swerve(ahead, plan->rays[SKL_RAY_AHEAD]), wheeling(self, plan->way), lead);
    skirl_vec3 intent = choose_velocity(self, self->velocity, skl_add(plan->way, drive), company);
    return skl_scale(skl_normalize(intent, plan->way),
                     skl_max(skl_length(intent), SKL_AGENT_STALL * self->speed));
}

static skl_steerer steerer_of(const skl_body_work *work, const skl_entry *entry) {
    const skl_body *body = &work->at.bodies[work->at.rests[entry->item].body];
    const skl_crowd_law *law = &body->crowd;
    skl_span crowd = skl_body_span(body, SKL_PER_PARTICLE);
    uint32_t party = skl_hash_pair(body->seed, (entry->item - crowd.first) / SKL_AGENT_PARTY);
    float pace = 1 + SKL_AGENT_PACE_SPREAD * (law->is_flock ? 0 : skl_random(party, 1) - 0.5F);
    return (skl_steerer){work,
                         law,
                         crowd,
                         entry->item,
                         party,
                         entry->position,
                         law->is_flock ? entry->velocity : skl_level(entry->velocity),
                         entry->radius,
                         skl_max(law->speed * pace, SKL_AGENT_LEAST_SPEED)};
}

static void steer(const skl_steerer *self, float climb, skl_agent *agent) {
    float seconds = self->work->tick->seconds;
    course plan = set_course(self, agent);
    skl_survey survey = skl_survey_obstacles(self, plan.rays);
    if (!self->law->is_flock) {
        approach(self, agent->detour, &survey.hits[SKL_RAY_AHEAD], &plan);
    }
    skl_company company = skl_meet_neighbours(self, plan.way, plan.calm);
    const skl_agent_hit *ground = &survey.hits[SKL_RAY_DOWN];
    skirl_vec3 velocity = skl_scale(self->velocity, skl_min(company.share, survey.share));
    skirl_vec3 carried =
        ground->distance < 3 * self->radius ? skl_level(ground->near.velocity) : SKL_ZERO;
    skirl_vec3 move = skl_add_scaled(parting(self, &company), skl_add(velocity, carried), seconds);
    if (survey.gap < self->radius + skl_length(move)) {
        move = skl_keep_clear(self, move);
    }
    if (self->law->is_flock) {
        agent->intent = fly(self, &plan, &survey.hits[SKL_RAY_AHEAD], &company);
    } else {
        find_way(self, &survey, plan.straight, skl_add(self->velocity, company.pull), agent);
        agent->intent = choose_velocity(
            self, velocity, skl_scale(plan.way, plan.eagerness * company.headway), &company);
        agent->intent = stand_firm(self, agent->intent, plan.calm);
        agent->intent.y = follow_ground(self, ground, climb, &move);
    }
    agent->step = skl_scale(move, 1 / seconds);
}

void skl_steer_agents(const skl_body_work *work, uint32_t group) {
    const uint32_t *cells = work->at.cells;
    uint32_t first = cells[work->turn.given.x] + group * SKL_GROUP;
    uint32_t end = skl_min_u32(first + SKL_GROUP, cells[work->tick->grid.cell_count]);
    for (uint32_t i = first; i < end; i++) {
        const skl_entry *entry = &work->at.entries[i];
        skl_steerer self = steerer_of(work, entry);
        steer(&self, entry->velocity.y, &work->at.agents[entry->item]);
    }
}
