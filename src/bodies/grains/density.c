/* Position-based fluids (Macklin and Müller, 2013) with one iteration in each substep, Wendland's
 * kernel, and a constraint that only pushes. One pass weighs each particle and finds its pressure,
 * and the next pushes. Neighbours come in any order, so all is summed as integers.
 * density_weigh.wgsl and density_push.wgsl are its twins. */
#include "bodies/grains/density.h"

#include "bodies/grains/density_push.wgsl.h"
#include "bodies/grains/density_weigh.wgsl.h"
#include "bodies/particles/free.h"

/* A neighbour, as the substep would leave the two. */
typedef struct meeting {
    skirl_vec3 towards;
    float distance;   /* In reaches, and at most 1. */
    float share;      /* Of the density at rest... */
    float slope;      /* ...and how fast that falls, in a reach. */
    skirl_vec3 drift; /* Its velocity from the particle. */
} meeting;

static inline meeting meet(const skl_body_work *work, uint32_t own, uint32_t other,
                           float per_metre) {
    const skl_body_place *places = work->at.places;
    skirl_vec3 drift = skl_sub(work->at.goings[other].velocity, work->at.goings[own].velocity);
    skirl_vec3 span =
        skl_between(places[other].base, places[other].offset, places[own].base, places[own].offset);
    span = skl_scale(skl_add_scaled(span, drift, work->tick->substep_seconds), per_metre);
    float length = skl_length(span);
    float distance = skl_min(length, 1);
    float left = 1 - distance;
    float cube = SKL_LIQUID_PEAK * left * left * left;
    return (meeting){skl_scale(span, 1 / skl_max(length, 1.0e-6F)), distance,
                     cube * left * (1 + 4 * distance), 20 * cube * distance, drift};
}

/* What is round a particle, of the liquid or of walls. */
typedef struct bulk {
    float share;
    skirl_vec3 inward; /* The gradient of that, in a reach. */
    float spread;      /* Of the liquid: the sum of the squares of the neighbours' slopes. */
    skirl_vec3 drift;  /* Of walls: their velocity from the particle, by their shares. */
} bulk;

static uint32_t to_units(float value) {
    return (uint32_t)(int32_t)(value * SKL_LIQUID_UNITS);
}

static float from_units(uint32_t units) {
    return (float)(int32_t)units / SKL_LIQUID_UNITS;
}

static bulk weigh_liquid(const skl_body_work *work, uint32_t particle, float reach) {
    const skl_neighbours *own = &work->at.neighbours[particle];
    uint32_t sums[5] = {0};
    for (uint32_t i = 0; i < own->count; i++) {
        meeting other = meet(work, particle, own->items[i], 1 / reach);
        sums[0] += to_units(other.share);
        sums[1] += to_units(other.towards.x * other.slope);
        sums[2] += to_units(other.towards.y * other.slope);
        sums[3] += to_units(other.towards.z * other.slope);
        sums[4] += to_units(other.slope * other.slope);
    }
    return (bulk){SKL_LIQUID_PEAK + from_units(sums[0]),
                  {from_units(sums[1]), from_units(sums[2]), from_units(sums[3])},
                  from_units(sums[4])};
}

/* A wall counts as liquid behind a plane, by the kernel's integral. Where two meet, the second
 * takes its share of what the first has left. */
static void add_wall(bulk *walls, skl_nearness near, skirl_vec3 velocity, float seconds,
                     float reach) {
    skirl_vec3 drift = skl_sub(near.velocity, velocity);
    float gap = near.gap - skl_dot(drift, near.normal) * seconds;
    float q = skl_clamp(gap / reach + SKL_LIQUID_WALL_DEPTH, 0, 1);
    float fifth = (1 - q) * (1 - q) * (1 - q) * (1 - q) * (1 - q);
    float share = fifth * (1 - q) * (0.5F + 1.5F * q * (1 + q));
    float slope = fifth * (1.5F + q * (7.5F + 12 * q));
    walls->inward = skl_add_scaled(skl_scale(walls->inward, 1 - share), near.normal,
                                   -slope * (1 - walls->share));
    walls->drift = skl_add_scaled(walls->drift, drift, share * (1 - walls->share));
    walls->share += share * (1 - walls->share);
}

static bulk weigh_walls(const skl_body_work *work, uint32_t particle, float reach) {
    const skl_body_tick *tick = work->tick;
    const skl_body_place *place = &work->at.places[particle];
    skirl_vec3 position = skl_position_of(place);
    skirl_vec3 velocity = work->at.goings[particle].velocity;
    float seconds = tick->substep_seconds;
    bulk walls = {0};
    skl_box box = skl_tree_box(tick, position, reach);
    uint32_t node = SKL_FIRST_NODE_ROW;
    uint32_t end = skl_nodes_end(work->colliders);
    for (const skl_vec4 *leaf = NULL;
         (leaf = skl_next_leaf(work->colliders, &node, end, box.min, box.max));) {
        const skl_vec4 *solid = skl_leaf_solid(work->colliders, leaf);
        add_wall(&walls, skl_near_solid(work, solid, place->base, place->offset), velocity, seconds,
                 reach);
    }
    for (const skl_tank *tank = tick->tanks; tank < tick->tanks + tick->tank_count; tank++) {
        if (skl_tank_holds(tank, position)) {
            skirl_vec3 low = skl_sub(position, skl_row_vector(tank->low));
            skirl_vec3 high = skl_sub(skl_row_vector(tank->high), position);
            const skl_nearness sides[] = {
                {SKL_UP, low.y},
                {{low.x < high.x ? 1.0F : -1.0F, 0, 0}, skl_min(low.x, high.x)},
                {{0, 0, low.z < high.z ? 1.0F : -1.0F}, skl_min(low.z, high.z)}};
            for (size_t i = 0; i < SKL_COUNT(sides); i++) {
                add_wall(&walls, sides[i], velocity, seconds, reach);
            }
        }
    }
    return walls;
}

static float stickiness(const skl_grain_law *law, float seconds) {
    return skl_min(law->viscosity * seconds, 1);
}

/* The liquid has the stiffness of its law, unless the substep is too long for one iteration to be
 * stable with that. A wall pushes back with the particle's own pressure. */
static void weigh(const skl_body_work *work, const skl_body *body, uint32_t particle) {
    const skl_grain_law *law = &body->grains;
    float seconds = work->tick->substep_seconds;
    bulk liquid = weigh_liquid(work, particle, law->reach);
    bulk walls = weigh_walls(work, particle, law->reach);
    skirl_vec3 inward = skl_add(liquid.inward, walls.inward);
    float density = liquid.share + walls.share;
    float pace = seconds / law->reach;
    float give = (liquid.spread + skl_dot(inward, inward) + skl_dot(walls.inward, walls.inward)) *
                 pace * pace;
    float load = skl_clamp(density - 1, 0, SKL_LIQUID_MOST_STRAIN) /
                 skl_max(1 / law->stiffness, SKL_LIQUID_CAUTION * give);
    skl_neighbours *own = &work->at.neighbours[particle];
    own->load = load;
    own->push = skl_add_scaled(skl_scale(walls.drift, stickiness(law, seconds)), walls.inward,
                               -2 * load * pace);
    if (work->turn.substep + 1 == work->tick->substeps) {
        skl_shown *shown = &work->at.shown[particle];
        shown->density = density * body->density;
        shown->pressure = load * body->density;
        shown->normal = skl_scale(liquid.inward, -1);
    }
}

/* Every term is equal and opposite between the two, so momentum is kept. */
static void push(const skl_body_work *work, const skl_body *body, uint32_t particle) {
    const skl_grain_law *law = &body->grains;
    const skl_neighbours *own = &work->at.neighbours[particle];
    float seconds = work->tick->substep_seconds;
    float sticking = stickiness(law, seconds);
    uint32_t sums[3] = {0};
    skl_add_units(sums, own->push);
    for (uint32_t i = 0; i < own->count; i++) {
        meeting other = meet(work, particle, own->items[i], 1 / law->reach);
        float load = own->load + work->at.neighbours[own->items[i]].load;
        float past = other.distance - SKL_LIQUID_CORE;
        float bond =
            (past < 0 ? SKL_LIQUID_REPULSION * law->stiffness / law->reach : 12 * law->cohesion) *
            past * (1 - other.distance);
        float pull = (bond - load * other.slope / law->reach) * seconds;
        skl_add_units(sums, skl_add_scaled(skl_scale(other.towards, pull), other.drift,
                                           other.share * sticking));
    }
    skl_sum *sum = &work->at.sums[particle];
    *sum = (skl_sum){sum->x + sums[0], sum->y + sums[1], sum->z + sums[2], sum->touches};
}

/* 0 unless the run is of a liquid that is awake. */
static uint32_t end_of(const skl_arrays *at, skl_run run) {
    bool moves =
        (at->bodies[run.body].flags & SKL_IS_LIQUID) && !skl_is_dozing(&at->states[run.body]);
    return moves ? run.first + run.count : 0;
}

static void weigh_run(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    for (uint32_t i = run.first, end = end_of(&work->at, run); i < end; i++) {
        weigh(work, &work->at.bodies[run.body], i);
    }
}

static void push_run(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    for (uint32_t i = run.first, end = end_of(&work->at, run); i < end; i++) {
        push(work, &work->at.bodies[run.body], i);
    }
}

static const skl_body_pass weigh_pass = {"liquid weigh",
                                         skl_bodies_grains_density_weigh_wgsl,
                                         {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS,
                                          SKL_WRITE(SKL_STATES), SKL_WRITE(SKL_NEIGHBOURS),
                                          SKL_SOLIDS, SKL_WRITE(SKL_SHOWN)},
                                         weigh_run,
                                         1};
static const skl_body_pass push_pass = {"liquid push",
                                        skl_bodies_grains_density_push_wgsl,
                                        {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS,
                                         SKL_WRITE(SKL_STATES), SKL_WRITE(SKL_NEIGHBOURS),
                                         SKL_WRITE(SKL_BODY_SUMS)},
                                        push_run,
                                        1};

const skl_body_pass *const skl_liquid_passes[] = {&skl_liquid_search_pass, &weigh_pass, &push_pass,
                                                  NULL};

void skl_search_liquids(skl_bodies *bodies) {
    if (bodies->has_liquid) {
        skl_run_pass(bodies, &skl_liquid_search_pass, bodies->runs[SKL_GRAINS]);
    }
}

void skl_solve_liquids(skl_bodies *bodies) {
    if (bodies->has_liquid) {
        skl_run_pass(bodies, &weigh_pass, bodies->runs[SKL_GRAINS]);
        skl_run_pass(bodies, &push_pass, bodies->runs[SKL_GRAINS]);
    }
}
