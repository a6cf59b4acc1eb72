/* What an agent makes of its neighbours. All is summed as integers, or is a minimum, so their order
 * does not matter. */
#include "base/maths.h"
#include "base/random.h"
#include "bodies/crowds/crowd_steer.h"

typedef struct tally {
    uint32_t urge[3], pull[3], overlap[3];
    uint32_t presence;
    float share, headway;
} tally;

/* What is the same for each neighbour. */
typedef struct outlook {
    skirl_vec3 way;
    float calm;
    float reach;
    float aligning, cohering; /* Their shares of the two weights. */
} outlook;

static uint32_t to_units(float value) {
    return (uint32_t)(int32_t)(value * SKL_AGENT_SUM_UNITS);
}

static void add_units(uint32_t sums[3], skirl_vec3 value) {
    sums[0] += to_units(value.x);
    sums[1] += to_units(value.y);
    sums[2] += to_units(value.z);
}

static skirl_vec3 from_units(const uint32_t sums[3], float factor) {
    skirl_vec3 units = {(float)(int32_t)sums[0], (float)(int32_t)sums[1], (float)(int32_t)sums[2]};
    return skl_scale(units, factor / SKL_AGENT_SUM_UNITS);
}

/* Two agents at one place part in opposite directions. */
static skirl_vec3 parting_way(uint32_t item, uint32_t other) {
    skl_vec2 way = skl_circle(skl_random(skl_min_u32(item, other), skl_max_u32(item, other)));
    return skl_scale((skirl_vec3){way.x, 0, way.y}, item < other ? 1.0F : -1.0F);
}

/* Each of two walkers takes at most half the gap between them, so they never overlap. A walker
 * slows behind a slower one and does not push, so no pressure builds up in a throng, however deep
 * (after Tordeux, Chraibi and Seyfried's collision-free speed model). Returns its sidestep. */
static float give_way(const skl_steerer *self, const outlook *view, const skl_entry *other,
                      skirl_vec3 towards, skl_vec2 gap_and_nearness, tally *sums) {
    float closing = skl_dot(self->velocity, towards) * self->work->tick->seconds;
    float room = skl_max(gap_and_nearness.x, 0) / 2;
    sums->share = closing > room ? skl_min(sums->share, room / closing) : sums->share;

    float nearness = gap_and_nearness.y;
    float ahead = skl_clamp(3 * skl_dot(towards, view->way) - 1.5F, 0, 1);
    float lag = skl_clamp(1 - skl_dot(other->velocity, view->way) / self->speed, 0, 2);
    float barring = skl_mix(1.2F * nearness, 2.5F, view->calm) * nearness * ahead;
    sums->headway = skl_min(sums->headway, 1 - skl_min(barring, 1) * skl_min(lag, 1));
    float bearing = skl_dot(towards, skl_right_of(view->way));
    float side = skl_clamp(8 * (SKL_AGENT_KEEP_RIGHT - bearing), -1, 1);
    return SKL_AGENT_SIDESTEP * side * nearness * ahead * lag * (1 - view->calm);
}

static void meet(const skl_steerer *self, const outlook *view, const skl_entry *other,
                 skirl_vec3 offset, tally *sums) {
    const skl_crowd_law *law = self->law;
    float distance = skl_length(offset);
    skirl_vec3 towards = distance > self->radius * 1.0e-4F ? skl_scale(offset, 1 / distance)
                                                           : parting_way(self->item, other->item);
    float touching = self->radius + other->radius;
    float gap = distance - touching;
    float nearness = skl_min((view->reach - distance) / (view->reach - touching), 1);
    float cushion = skl_clamp(1 - gap / (SKL_AGENT_CUSHION * self->radius), 0, 1);
    skirl_vec3 urge = skl_scale(towards, -(law->separation * nearness * nearness + cushion));
    if (law->is_flock) {
        /* Fliers cannot stop, so they part from where they are about to be. */
        gap +=
            skl_dot(skl_sub(other->velocity, self->velocity), towards) * self->work->tick->seconds;
    } else {
        float sidestep = give_way(self, view, other, towards, (skl_vec2){gap, nearness}, sums);
        urge = skl_add_scaled(urge, skl_right_of(view->way), sidestep);
    }
    add_units(sums->urge, urge);
    if (gap < 0) {
        add_units(sums->overlap, skl_scale(towards, skl_max(gap / self->radius, -2) / 2));
    }
    if (other->item - self->crowd.first < self->crowd.count) {
        skirl_vec3 pull =
            skl_add_scaled(skl_scale(other->velocity, view->aligning), offset, view->cohering);
        add_units(sums->pull, skl_scale(pull, nearness));
        sums->presence += to_units(nearness);
    }
}

/* A walker's neighbours are those at about its own height, and it sees them as level with it. */
static void meet_layer(const skl_steerer *self, const skl_grid_layer *layer, outlook view,
                       tally *sums) {
    bool is_flock = self->law->is_flock;
    float touching = self->radius + layer->radius;
    view.reach = skl_max(self->law->sight, 1.25F * touching);
    skirl_vec3 reach = {view.reach, is_flock ? view.reach : touching, view.reach};
    skl_grid_walk walk = skl_walk_grid(layer, self->position, reach);
    while (skl_next_stretch(self->work->at.cells, &walk)) {
        for (uint32_t i = walk.entry; i < walk.end; i++) {
            const skl_entry *other = &self->work->at.entries[i];
            skirl_vec3 span = skl_sub(other->position, self->position);
            skirl_vec3 offset = is_flock ? span : skl_level(span);
            if (skl_dot(offset, offset) < view.reach * view.reach && fabsf(span.y) < reach.y &&
                other->item != self->item && skl_is_in_row(&walk, other->position)) {
                meet(self, &view, other, offset, sums);
            }
        }
    }
}

skl_company skl_meet_neighbours(const skl_steerer *self, skirl_vec3 way, float calm) {
    const skl_crowd_law *law = self->law;
    const skl_grid_plan *plan = &self->work->tick->grid;
    float weight = skl_max(law->alignment + law->cohesion, 1.0e-6F);
    outlook view = {way, calm, 0, law->alignment / weight,
                    law->cohesion / weight * self->speed / law->sight};
    tally sums = {.share = 1, .headway = 1};
    for (uint32_t i = skl_layer_for(plan, SKL_CLASS_AGENTS, 0); i < plan->layer_count; i++) {
        meet_layer(self, &plan->layers[i], view, &sums);
    }
    float presence = (float)sums.presence / SKL_AGENT_SUM_UNITS;
    return (skl_company){from_units(sums.urge, 1),
                         from_units(sums.pull, weight / skl_max(presence, 1)),
                         skl_min(presence, 1),
                         from_units(sums.overlap, self->radius),
                         sums.share,
                         sums.headway};
}
