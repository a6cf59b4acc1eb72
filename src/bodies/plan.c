/* The work list, which batches all bodies into each pass. */
#include "bodies/grid/grid.h"

/* In a sixtieth of a second, unless the host asks for more. */
#define MOST_SUBSTEPS 60.0F

static bool can_tear(const skl_body *body) {
    return body->mesh.tear_force > 0 || body->mesh.tear_strain > 0;
}

uint32_t skl_runs_of(const skl_body *body) {
    return 4 + skl_divide_up(body->count[SKL_PER_PARTICLE], SKL_GROUP) +
           skl_divide_up(body->count[SKL_PER_FACE], SKL_GROUP) + body->count[SKL_PER_PATCH];
}

uint32_t skl_substeps_within(const skl_bodies *bodies, float seconds) {
    float tick = 1 / bodies->world.tick_rate;
    float wanted = seconds > 0 ? skl_min(tick / seconds, MOST_SUBSTEPS * 60 * tick) : 1;
    return (uint32_t)skl_max(ceilf(wanted - 0.01F), 1);
}

typedef struct planner {
    skl_bodies *bodies;
    uint32_t count;
} planner;

typedef void lister(planner *plan, const skl_body_item *item, const skl_body *body, uint32_t which);

static void list_in_runs(planner *plan, uint32_t slot, skl_span span, uint32_t most) {
    for (uint32_t done = 0; done < span.count; done += most) {
        plan->bodies->stock.host.runs[plan->count++] =
            (skl_run){slot, span.first + done, skl_min_u32(span.count - done, most)};
    }
}

static void list_runs(planner *plan, const skl_body_item *item, const skl_body *body,
                      uint32_t kind) {
    if (body->kind == kind) {
        list_in_runs(plan, item->slot, skl_body_span(body, SKL_PER_PARTICLE), SKL_GROUP);
    }
}

static void list_whole(planner *plan, const skl_body_item *item, const skl_body *body,
                       uint32_t kind) {
    if (body->kind == kind) {
        list_in_runs(plan, item->slot, skl_body_span(body, SKL_PER_PARTICLE),
                     SKIRL_MAX_BODY_PARTICLES);
    }
}

static void list_patches(planner *plan, const skl_body_item *item, const skl_body *body,
                         uint32_t phase) {
    uint32_t first = phase > 0 ? item->phase_ends[phase - 1] : 0;
    uint32_t count = skl_max_u32(item->phase_ends[phase], first) - first;
    list_in_runs(plan, item->slot, (skl_span){body->first[SKL_PER_PATCH] + first, count}, 1);
}

static void list_flagged_patches(planner *plan, const skl_body_item *item, const skl_body *body,
                                 uint32_t flag) {
    if (body->flags & flag) {
        list_patches(plan, item, body, 0);
    }
}

static void list_pins(planner *plan, const skl_body_item *item, const skl_body *body,
                      uint32_t most) {
    list_in_runs(plan, item->slot, skl_body_span(body, SKL_PER_PIN), most);
}

static void list_hung(planner *plan, const skl_body_item *item, const skl_body *body,
                      uint32_t state) {
    const skl_pin *pins = plan->bodies->stock.host.pins;
    skl_span span = skl_body_span(body, SKL_PER_PIN);
    for (uint32_t i = 0; i < span.count; i++) {
        if (pins[span.first + i].state == state) {
            list_in_runs(plan, item->slot, span, SKIRL_MAX_PINS);
            return;
        }
    }
}

static void list_faces(planner *plan, const skl_body_item *item, const skl_body *body,
                       uint32_t tears) {
    if (can_tear(body) == (bool)tears) {
        list_in_runs(plan, item->slot, skl_body_span(body, SKL_PER_FACE), SKL_GROUP);
    }
}

static skl_span list(planner *plan, lister *add, uint32_t which) {
    const skl_bodies *bodies = plan->bodies;
    uint32_t first = plan->count;
    for (uint32_t i = 0; i < bodies->count; i++) {
        add(plan, &bodies->items[bodies->order[i]], skl_body_at(bodies, bodies->order[i]), which);
    }
    return (skl_span){first, plan->count - first};
}

static void sum_up(skl_bodies *bodies) {
    uint32_t flags = 0;
    uint32_t sociable = 0;
    bodies->substeps = bodies->free_particles = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        const skl_body *body = skl_body_at(bodies, bodies->order[i]);
        float longest = bodies->items[bodies->order[i]].longest_substep;
        bodies->substeps = skl_max_u32(bodies->substeps, skl_substeps_within(bodies, longest));
        bodies->free_particles += body->kind <= SKL_GRAINS ? body->count[SKL_PER_PARTICLE] : 0;
        flags |= body->kind <= SKL_GRAINS ? body->flags : 0;
        sociable += body->kind == SKL_RIGID ||
                    (body->kind <= SKL_GRAINS && (body->flags & SKL_MEETS_BODIES));
    }
    bodies->has_liquid = flags & SKL_IS_LIQUID;
    bodies->has_sand = flags & SKL_IS_SAND;
    bodies->has_contacts = (flags & SKL_MEETS_ITSELF) || (flags & SKL_MEETS_BODIES && sociable > 1);
}

void skl_plan_bodies(skl_bodies *bodies) {
    if (bodies->planned_version == bodies->version) {
        return;
    }
    bodies->planned_version = bodies->version;
    planner plan = {bodies, 0};
    for (uint32_t kind = 0; kind < SKL_KINDS; kind++) {
        bodies->runs[kind] = list(&plan, list_runs, kind);
    }
    for (uint32_t kind = 0; kind < SKL_KINDS; kind++) {
        bodies->wholes[kind] = list(&plan, list_whole, kind);
    }
    for (uint32_t phase = 0; phase < SKL_PHASES; phase++) {
        bodies->patches[phase] = list(&plan, list_patches, phase);
    }
    bodies->fliers = list(&plan, list_flagged_patches, SKL_CAN_FLY);
    bodies->pin_runs = list(&plan, list_pins, SKIRL_MAX_PINS);
    bodies->hung_runs = list(&plan, list_hung, SKL_PIN_PIECE);
    bodies->face_runs = list(&plan, list_faces, true);
    bodies->lasting_face_runs = list(&plan, list_faces, false);
    skl_stock_changed(&bodies->stock, SKL_RUNS, (skl_span){0, plan.count});
    bodies->tick.piece_end = bodies->stock.vacancies[SKL_PER_PIECE].end;
    bodies->tick.body_end = bodies->stock.vacancies[SKL_PER_BODY].end;
    sum_up(bodies);
    skl_share_pieces(bodies);
    skl_plan_grid(bodies);
}
