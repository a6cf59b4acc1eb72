/* One substep of a patch: forces, tethers, then its links colour by colour (XPBD with one
 * iteration; Macklin and others 2019). links.wgsl and links_lanes.h are its twins. */
#include "bodies/flexible/links.h"

#include "bodies/flexible/links.wgsl.h"

static skl_vec4 moved(skl_vec4 point, skirl_vec3 span, float share) {
    return (skl_vec4){point.x + span.x * share, point.y + span.y * share, point.z + span.z * share,
                      point.w};
}

static skl_vec4 tethered(const skl_open_patch *open, skl_vec4 point, uint32_t end, float reach) {
    const skl_body_place *pin = &open->places[end];
    if (reach < 0 || pin->inverse_mass > 0) {
        return point;
    }
    skirl_vec3 span = skl_sub(skl_row_vector(point), skl_ahead(pin, open->goings[end].velocity,
                                                               open->origin, open->seconds));
    float length = skl_length(span);
    return length > reach ? moved(point, span, (reach - length) / length) : point;
}

static void load(skl_open_patch *open, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        uint32_t particle = open->members[i];
        const skl_body_place *place = &open->places[particle];
        const skl_body_node *node = &open->nodes[particle];
        skirl_vec3 *velocity = &open->goings[particle].velocity;
        bool is_free = place->inverse_mass > 0;
        if (is_free && open->kick_seconds > 0) {
            *velocity =
                skl_add_scaled(*velocity, node->force, place->inverse_mass * open->kick_seconds);
        }
        skirl_vec3 ahead = skl_ahead(place, *velocity, open->origin, open->seconds);
        skl_vec4 point = open->starts[i] =
            (skl_vec4){ahead.x, ahead.y, ahead.z, place->inverse_mass};
        for (int which = 0; which < 2 && is_free && open->is_tethered; which++) {
            point = tethered(open, point, node->tether_ends[which], node->tether_reach[which]);
        }
        open->points[i] = point;
    }
}

static void store(skl_open_patch *open, uint32_t first, uint32_t end) {
    float rate = 1 / open->seconds;
    for (uint32_t i = first; i < end; i++) {
        if (open->points[i].w > 0) {
            skirl_vec3 *velocity = &open->goings[open->members[i]].velocity;
            skirl_vec3 shift =
                skl_sub(skl_row_vector(open->points[i]), skl_row_vector(open->starts[i]));
            *velocity = skl_add_scaled(*velocity, shift, rate);
        }
    }
}

static float yield_of(const skl_open_patch *open, float give, float compliance) {
    return skl_max(skl_max(give, SKL_LAG_SHARE * give + compliance * open->firmness),
                   SKL_LEAST_LENGTH);
}

static void tear_thread(skl_open_patch *open, skl_body_link *link) {
    link->compliance = -1;
    skl_add_count(&open->state->tears, 1);
    skl_raise_count(&open->state->last_tear, open->members[link->near & SKL_END_MASK]);
}

static void solve_threads(skl_open_patch *open, uint32_t first, uint32_t end) {
    for (skl_body_link *link = open->links + first; link < open->links + end; link++) {
        skl_vec4 *a = &open->points[link->near & SKL_END_MASK];
        skl_vec4 *c = &open->points[link->far & SKL_END_MASK];
        skirl_vec3 span = skl_sub(skl_row_vector(*a), skl_row_vector(*c));
        float length = skl_max(skl_length(span), SKL_LEAST_LENGTH);
        float stretch = length - skl_max(link->rest, skl_min(length, -link->rest));
        float yield = yield_of(open, a->w + c->w, link->compliance);
        if (link->compliance < 0) {
            continue;
        }
        float excess = length - open->locking * fabsf(link->rest);
        float pull = stretch / yield;
        pull = excess > 0 ? skl_max(pull, excess / skl_max(a->w + c->w, SKL_LEAST_LENGTH)) : pull;
        if (open->can_tear &&
            (pull > open->most_pull || stretch > open->most_strain * link->rest)) {
            tear_thread(open, link);
            continue;
        }
        pull /= length;
        *a = moved(*a, span, -(pull * a->w));
        *c = moved(*c, span, pull * c->w);
    }
}

static void solve_bends(skl_open_patch *open, uint32_t first, uint32_t end) {
    for (skl_body_link *link = open->links + first; link < open->links + end; link++) {
        skl_vec4 *ends[4] = {&open->points[link->near & SKL_END_MASK],
                             &open->points[link->near >> SKL_END_BITS & SKL_END_MASK],
                             &open->points[link->far & SKL_END_MASK],
                             &open->points[link->far >> SKL_END_BITS & SKL_END_MASK]};
        skl_vec4 a = *ends[0];
        skl_vec4 b = *ends[1];
        skl_vec4 c = *ends[2];
        skl_vec4 d = *ends[3];
        float of_b = (float)(link->near >> 2 * SKL_END_BITS) * (1 / SKL_WEIGHT_STEPS);
        float of_d = (float)(link->far >> 2 * SKL_END_BITS) * (1 / SKL_WEIGHT_STEPS);
        float gives[4] = {(1 - of_b) * a.w, of_b * b.w, (1 - of_d) * c.w, of_d * d.w};
        float give =
            (gives[0] * (1 - of_b) + gives[1] * of_b) + (gives[2] * (1 - of_d) + gives[3] * of_d);
        skirl_vec3 span = skl_sub(skl_row_vector(a), skl_row_vector(c));
        span = skl_add_scaled(span, skl_sub(skl_row_vector(b), skl_row_vector(a)), of_b);
        span = skl_add_scaled(span, skl_sub(skl_row_vector(c), skl_row_vector(d)), of_d);
        float length = skl_max(skl_length(span), SKL_LEAST_LENGTH);
        float stretch = length - link->rest;
        if (link->compliance < 0 || stretch > open->most_bend) {
            link->compliance = -1;
            continue;
        }
        float pull = stretch / (length * yield_of(open, give, link->compliance));
        /* Where d is c, it has no weight, so c goes last. */
        *ends[3] = moved(d, span, pull * gives[3]);
        *ends[2] = moved(c, span, pull * gives[2]);
        *ends[1] = moved(b, span, -(pull * gives[1]));
        *ends[0] = moved(a, span, -(pull * gives[0]));
    }
}

const skl_link_kernel skl_link_kernel_reference = {load, solve_threads, solve_bends, store};

static const skl_link_kernel *const kernels[] = {
    [SKIRL_KERNEL_REFERENCE] = &skl_link_kernel_reference,
#if defined(SKL_X86_64)
    [SKIRL_KERNEL_SSE2] = &skl_link_kernel_sse2,
    [SKIRL_KERNEL_AVX2] = &skl_link_kernel_avx2,
#elif defined(SKL_ARM64)
    [SKIRL_KERNEL_NEON] = &skl_link_kernel_neon,
#endif
};

static void open_patch(const skl_body_work *work, skl_run run, skl_open_patch *open) {
    const skl_arrays *at = &work->at;
    const skl_patch *patch = open->patch = &at->patches[run.first];
    float seconds = open->seconds = work->tick->substep_seconds;
    open->members = at->members + patch->first_member;
    open->places = at->places + patch->first_particle;
    open->nodes = at->nodes + patch->first_particle;
    open->goings = at->goings + patch->first_particle;
    open->links = patch->colours > 0 ? at->links + patch->first_link : NULL;
    open->state = &at->states[run.body];
    open->origin = open->places[open->members[patch->count / 2]].base;
    open->kick_seconds =
        work->turn.given.x ? skl_kick_seconds(work->tick, &at->bodies[run.body], work->turn.substep)
                           : 0;
    open->firmness = 1 / (seconds * seconds);
    open->locking = open->state->is_engaged ? 1 + patch->locking_strain : INFINITY;
    open->is_tethered = work->turn.given.x && patch->has_tethers;
    open->can_tear = patch->longest_link > 0;
    open->most_pull = patch->tear_force > 0 ? patch->tear_force * seconds * seconds : INFINITY;
    open->most_strain = patch->tear_strain > 0 ? patch->tear_strain : INFINITY;
    open->most_bend = open->can_tear ? patch->longest_link : INFINITY;
}

void skl_solve_patch(const skl_body_work *work, skl_run run) {
    const skl_link_kernel *kernel = kernels[work->kernel];
    skl_open_patch open;
    open_patch(work, run, &open);
    const skl_patch *patch = open.patch;
    if (open.links && patch->has_weak_link && open.state->is_snapped &&
        open.links->compliance >= 0) {
        tear_thread(&open, open.links);
    }
    kernel->load(&open, 0, patch->count);
    uint32_t first = 0;
    for (uint32_t colour = 0; colour < patch->colours; colour++) {
        uint32_t end = patch->ends[colour] & ~SKL_BENDS;
        (patch->ends[colour] & SKL_BENDS ? kernel->bends : kernel->threads)(&open, first, end);
        first = end;
    }
    kernel->store(&open, 0, patch->count);
}

static void solve_group(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    if (skl_is_stepped(&work->at.states[run.body])) {
        skl_solve_patch(work, run);
    }
}

const skl_body_pass skl_patch_pass = {"links",
                                      skl_bodies_flexible_links_wgsl,
                                      {SKL_RUNS, SKL_PATCHES, SKL_MEMBERS, SKL_PLACES, SKL_NODES,
                                       SKL_WRITE(SKL_BODY_LINKS), SKL_WRITE(SKL_GOINGS),
                                       SKL_WRITE(SKL_STATES)},
                                      solve_group,
                                      3};
