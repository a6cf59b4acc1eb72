/* Sand's contacts remember how far they have sheared (Cundall and Strack, 1979). Friction that saw
 * only velocities would let a heap creep until it was flat. Both grains keep the contact and find
 * opposite impulses, so neither writes to the other. grain_search.wgsl and grain_rub.wgsl are its
 * twins. */
#include "bodies/grains/grain_sand.h"

#include "bodies/grid/grid.h"
#include "bodies/particles/free.h"

#include "bodies/grains/grain_rub.wgsl.h"
#include "bodies/grains/grain_search.wgsl.h"

/* 0 unless the run is of sand. */
static uint32_t end_of(const skl_arrays *at, skl_run run) {
    return at->bodies[run.body].flags & SKL_IS_SAND ? run.first + run.count : 0;
}

typedef struct shortlist {
    uint32_t items[SKL_SAND_GRIPS];
    float gaps[SKL_SAND_GRIPS];
    uint32_t count;
} shortlist;

/* Keeps the nearest, in order, whatever the order in which they come. */
static void offer(shortlist *list, uint32_t item, float gap) {
    uint32_t i = list->count;
    list->count = skl_min_u32(i + 1, SKL_SAND_GRIPS);
    for (; i > 0 &&
           (gap < list->gaps[i - 1] || (gap == list->gaps[i - 1] && item < list->items[i - 1]));
         i--) {
        if (i < SKL_SAND_GRIPS) {
            list->items[i] = list->items[i - 1];
            list->gaps[i] = list->gaps[i - 1];
        }
    }
    if (i < SKL_SAND_GRIPS) {
        list->items[i] = item;
        list->gaps[i] = gap;
    }
}

static shortlist list_near(const skl_body_work *work, const skl_body *body, uint32_t grain) {
    const skl_arrays *at = &work->at;
    const skl_grid_plan *plan = &work->tick->grid;
    const skl_body_place *place = &at->places[grain];
    skirl_vec3 position = skl_position_of(place);
    skl_span own = skl_body_span(body, SKL_PER_PARTICLE);
    float reach = body->grains.reach;
    shortlist list = {0};
    uint32_t touching = 0;
    /* Its grains differ in size, so another body's layer may divide them. */
    for (uint32_t layer = skl_layer_for(plan, SKL_CLASS_PARTICLES, SKL_SAND_SMALLEST * reach);
         layer <= skl_layer_for(plan, SKL_CLASS_PARTICLES, SKL_SAND_LARGEST * reach); layer++) {
        skl_grid_walk walk =
            skl_walk_grid(&plan->layers[layer], position, (skirl_vec3){reach, reach, reach});
        for (const skl_entry *other = NULL; (other = skl_next_entry(at, &walk));) {
            skirl_vec3 span = skl_sub(other->position, position);
            skirl_vec3 drift = skl_sub(other->velocity, at->goings[grain].velocity);
            float gap = skl_nearest_approach(span, drift, work->tick->round_seconds) -
                        (place->radius + other->radius);
            if (gap < SKL_SAND_MARGIN * reach && other->item != grain &&
                other->item - own.first < own.count) {
                offer(&list, other->item, gap);
                touching += gap < 0;
            }
        }
    }
    if (touching > SKL_SAND_GRIPS) {
        skl_add_count(&at->counts[SKL_COUNT_CONTACTS], touching - SKL_SAND_GRIPS);
    }
    return list;
}

static void search_run(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    for (uint32_t grain = run.first, end = end_of(at, run); grain < end; grain++) {
        shortlist list = list_near(work, &at->bodies[run.body], grain);
        const skl_grips *old = &at->grips[grain];
        skl_grips grips = {.count = list.count};
        for (uint32_t i = 0; i < list.count; i++) {
            grips.on[i].item = list.items[i];
            for (uint32_t j = 0; j < old->count; j++) {
                grips.on[i] = old->on[j].item == list.items[i] ? old->on[j] : grips.on[i];
            }
        }
        at->grips[grain] = grips;
    }
}

/* The grain's change of velocity. False if the two do not press on each other. The grains have one
 * mass, and the drift between them is the one with which they last moved. */
static bool rub(const skl_body_work *work, float friction, uint32_t grain, skl_grip *grip,
                skirl_vec3 *change) {
    const skl_body_place *a = &work->at.places[grain];
    const skl_body_place *b = &work->at.places[grip->item];
    float rate = 1 / work->tick->substep_seconds;
    skirl_vec3 span = skl_between(a->base, a->offset, b->base, b->offset);
    skirl_vec3 normal = skl_normalize(span, (skirl_vec3){0, grain < grip->item ? -1.0F : 1.0F, 0});
    skirl_vec3 drift =
        skl_sub(work->at.goings[grain].velocity, work->at.goings[grip->item].velocity);
    float parting = skl_dot(drift, normal);
    float depth = a->radius + b->radius - skl_dot(span, normal);
    float push =
        skl_min(SKL_SAND_FIRMNESS * (depth * rate - parting), (SKL_PARTING_SPEED - parting) / 2);
    if (push <= 0) {
        grip->shear = SKL_ZERO;
        return false;
    }
    skirl_vec3 slip = skl_add_scaled(drift, normal, -parting);
    skirl_vec3 shear =
        skl_add_scaled(skl_add(grip->shear, slip), normal, -skl_dot(grip->shear, normal));
    /* Grains do not turn, but one that fewer than three hold would roll out. */
    float held_by = skl_min(work->at.goings[grain].touches, work->at.goings[grip->item].touches);
    friction *= held_by < 3 ? SKL_SAND_ROLLING : 1;
    float most = skl_max(friction * push / SKL_SAND_GRIP, SKL_LEAST_LENGTH);
    grip->shear = skl_at_most(shear, most);
    *change = skl_add_scaled(skl_scale(normal, push), skl_at_most(skl_add(grip->shear, slip), most),
                             -SKL_SAND_GRIP);
    return true;
}

static void rub_run(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    float friction = at->bodies[run.body].grains.friction;
    uint32_t end = skl_is_dozing(&at->states[run.body]) ? 0 : end_of(at, run);
    for (uint32_t grain = run.first; grain < end; grain++) {
        skl_grips *grips = &at->grips[grain];
        for (uint32_t i = 0; i < grips->count; i++) {
            skirl_vec3 change;
            if (rub(work, friction, grain, &grips->on[i], &change)) {
                skl_add_to_sum(&at->sums[grain], change);
                at->sums[grain].touches++;
            }
        }
    }
}

static const skl_body_pass search_pass = {"sand search",
                                          skl_bodies_grains_grain_search_wgsl,
                                          {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS, SKL_CELLS,
                                           SKL_ENTRIES, SKL_WRITE(SKL_GRIPS),
                                           SKL_WRITE(SKL_COUNTS)},
                                          search_run,
                                          1};
static const skl_body_pass rub_pass = {"sand rub",
                                       skl_bodies_grains_grain_rub_wgsl,
                                       {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS,
                                        SKL_WRITE(SKL_STATES), SKL_WRITE(SKL_GRIPS),
                                        SKL_WRITE(SKL_BODY_SUMS)},
                                       rub_run,
                                       1};

const skl_body_pass *const skl_sand_passes[] = {&search_pass, &rub_pass, NULL};

void skl_search_sand(skl_bodies *bodies) {
    if (bodies->has_sand) {
        skl_run_pass(bodies, &search_pass, bodies->runs[SKL_GRAINS]);
    }
}

void skl_solve_sand(skl_bodies *bodies) {
    if (bodies->has_sand) {
        skl_run_pass(bodies, &rub_pass, bodies->runs[SKL_GRAINS]);
    }
}
