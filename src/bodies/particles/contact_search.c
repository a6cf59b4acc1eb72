/* Lists what each free particle may meet before the next search. A list that is full keeps the
 * nearest, so it is the same in whatever order the grid gives them. contact_search.wgsl and
 * contact_search_pieces.wgsl are its twins. */
#include "bodies/grid/grid.h"
#include "bodies/particles/free.h"
#include "bodies/rigid/piece.h"

#include "bodies/particles/contact_search.wgsl.h"
#include "bodies/particles/contact_search_pieces.wgsl.h"

typedef struct shortlist {
    skl_contacts *near;
    float gaps[SKL_CONTACTS];
    uint32_t first, end; /* Its part of the items. */
    uint32_t touching;
} shortlist;

static bool is_further(float gap, uint32_t item, float other_gap, uint32_t other_item) {
    return gap > other_gap || (gap == other_gap && item > other_item);
}

static void offer(shortlist *list, uint32_t item, float gap, const skl_body *a, const skl_body *b) {
    uint32_t *items = list->near->items;
    float friction = skl_pair_material(a->material, b->material).x * SKL_FRICTION_STEPS + 0.5F;
    item |= (uint32_t)skl_min(friction, SKL_MOST_FRICTION) << SKL_FRICTION_SHIFT;
    list->touching += gap < 0;
    uint32_t place = list->near->count;
    if (place < list->end) {
        list->near->count++;
    } else {
        place = list->first;
        for (uint32_t i = place + 1; i < list->end; i++) {
            place =
                is_further(list->gaps[i], items[i], list->gaps[place], items[place]) ? i : place;
        }
        if (is_further(gap, item, list->gaps[place], items[place])) {
            return;
        }
    }
    items[place] = item;
    list->gaps[place] = gap;
}

static void count_crowded_out(const shortlist *list, skl_body_state *state) {
    if (list->touching > list->end - list->first) {
        skl_add_count(&state->crowded_out, list->touching - (list->end - list->first));
    }
}

static void stir_if(skl_atomic *is_stirred, float still_seconds) {
    if (still_seconds < SKL_RESTLESS_SECONDS) {
        skl_raise_count(is_stirred, 1);
    }
}

/* The free particles' entries come first. */
static skl_span entries_of(const skl_body_work *work, uint32_t group) {
    const skl_grid_plan *plan = &work->tick->grid;
    uint32_t layer = 0;
    while (layer < plan->layer_count && plan->layers[layer].item_class == SKL_CLASS_PARTICLES) {
        layer++;
    }
    uint32_t end =
        work->at
            .cells[layer < plan->layer_count ? plan->layers[layer].first_cell : plan->cell_count];
    uint32_t first = skl_min_u32(group * SKL_GROUP, end);
    return (skl_span){first, skl_min_u32(end - first, SKL_GROUP)};
}

/* Ropes that are tied to one piece may overlap there for good, and would drive it. */
static bool share_a_load(const skl_body *a, const skl_body *b) {
    return (a->carried.x && (a->carried.x == b->carried.x || a->carried.x == b->carried.y)) ||
           (a->carried.y && (a->carried.y == b->carried.x || a->carried.y == b->carried.y));
}

static bool may_meet(const skl_arrays *at, const skl_entry *own, const skl_entry *other) {
    const skl_rest *a = &at->rests[own->item];
    const skl_rest *b = &at->rests[other->item];
    const skl_body *body = &at->bodies[a->body];
    if (at->states[a->body].is_asleep && at->states[b->body].is_asleep) {
        return false;
    }
    if (a->body != b->body) {
        const skl_body *met = &at->bodies[b->body];
        return (body->flags & met->flags & SKL_MEETS_BODIES) && !share_a_load(body, met);
    }
    return (body->flags & SKL_MEETS_ITSELF) && skl_length(skl_sub(a->position, b->position)) >
                                                   SKL_KIN_REACH * (own->radius + other->radius);
}

static float depth_of(const skl_body *body, const skl_entry *entry) {
    return body->kind == SKL_SOFT ? SKL_RECESS_SHARE * entry->radius : 0;
}

/* Within a layer the faster of two lists the other, so a slow one need not look far. Between layers
 * the smaller does. */
static void search_layer(const skl_body_work *work, const skl_entry *own, uint32_t layer,
                         bool is_own, shortlist *list) {
    const skl_arrays *at = &work->at;
    uint32_t slot = at->rests[own->item].body;
    float seconds = work->tick->round_seconds;
    float square = skl_dot(own->velocity, own->velocity);
    float radii = own->radius + work->tick->grid.layers[layer].radius;
    float reach = SKL_PARTICLE_SIGHT * radii;
    reach =
        is_own ? skl_min(reach, (1 + SKL_NEAR_SHARE) * radii + 2 * sqrtf(square) * seconds) : reach;
    skl_grid_walk walk = skl_walk_grid(&work->tick->grid.layers[layer], own->position,
                                       (skirl_vec3){reach, reach, reach});
    for (const skl_entry *other = skl_next_entry(at, &walk); other;
         other = skl_next_entry(at, &walk)) {
        float other_square = skl_dot(other->velocity, other->velocity);
        if (is_own && !is_further(square, other->item, other_square, own->item)) {
            continue;
        }
        radii = own->radius + other->radius;
        float gap = skl_length(skl_sub(own->position, other->position)) - radii;
        float margin =
            SKL_NEAR_SHARE * radii + skl_length(skl_sub(own->velocity, other->velocity)) * seconds;
        if (gap < margin && may_meet(at, own, other)) {
            uint32_t met = at->rests[other->item].body;
            gap += depth_of(&at->bodies[slot], own) + depth_of(&at->bodies[met], other);
            offer(list, other->item, gap, &at->bodies[slot], &at->bodies[met]);
            skl_raise_count(&at->states[slot].is_engaged, 1);
            if (met != slot) {
                skl_raise_count(&at->states[met].is_engaged, 1);
                stir_if(&at->states[slot].is_stirred, at->states[met].still_seconds);
                stir_if(&at->states[met].is_stirred, at->states[slot].still_seconds);
            }
        }
    }
}

static uint32_t pack_part(float part) {
    return (uint32_t)(int32_t)floorf(part * SKL_RECESS_STEPS + 0.5F) & UINT8_MAX;
}

static uint32_t pack_normal(skirl_vec3 normal) {
    return pack_part(normal.x) | pack_part(normal.y) << 8 | pack_part(normal.z) << 16;
}

static void search_particles(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    const skl_grid_plan *plan = &work->tick->grid;
    for (uint32_t i = group * SKL_GROUP;
         i < skl_min_u32((group + 1) * SKL_GROUP, work->tick->piece_end); i++) {
        at->piece_sums[i].leaners = 0;
    }
    skl_span span = entries_of(work, group);
    for (const skl_entry *own = at->entries + span.first;
         own < at->entries + span.first + span.count; own++) {
        uint32_t slot = at->rests[own->item].body;
        shortlist list = {&at->near[own->item], .end = SKL_PARTICLE_CONTACTS};
        list.near->count = 0;
        list.near->body = slot | (list.near->body & SKL_PINNED_BIT);
        list.near->recess =
            at->bodies[slot].kind == SKL_SOFT ? pack_normal(at->shown[own->item].normal) : 0;
        uint32_t first = skl_layer_for(plan, SKL_CLASS_PARTICLES, own->radius);
        for (uint32_t i = first;
             i < plan->layer_count && plan->layers[i].item_class == SKL_CLASS_PARTICLES; i++) {
            search_layer(work, own, i, i == first, &list);
        }
        count_crowded_out(&list, &at->states[slot]);
    }
}

const skl_body_pass skl_search_particles_pass = {"search particles",
                                                 skl_bodies_particles_contact_search_wgsl,
                                                 {SKL_CELLS, SKL_ENTRIES, SKL_BODIES,
                                                  SKL_WRITE(SKL_NEAR), SKL_WRITE(SKL_STATES),
                                                  SKL_WRITE(SKL_PIECE_SUMS), SKL_RESTS, SKL_SHOWN},
                                                 search_particles,
                                                 1};

static void search_piece_layer(const skl_body_work *work, const skl_entry *own,
                               const skl_grid_layer *layer, shortlist *list) {
    const skl_arrays *at = &work->at;
    const skl_body *body = &at->bodies[list->near->body];
    float seconds = work->tick->round_seconds;
    float rush = (skl_length(own->velocity) + SKL_PIECE_RUSH) * seconds;
    float reach = layer->radius + body->skin + skl_min(rush, SKL_PIECE_SIGHT * layer->radius);
    skl_grid_walk walk = skl_walk_grid(layer, own->position, (skirl_vec3){reach, reach, reach});
    for (const skl_entry *other = skl_next_entry(at, &walk); other;
         other = skl_next_entry(at, &walk)) {
        uint32_t index = other->item & ~SKL_PIECE_ITEM;
        const skl_piece *piece = &at->pieces[index];
        if (index + 1 == body->carried.x || index + 1 == body->carried.y ||
            (piece->state == SKL_PIECE_ASLEEP && at->states[list->near->body].is_asleep)) {
            continue;
        }
        skl_nearness near = skl_near_piece(at, piece, own->position, SKL_ZERO);
        float speed = skl_length(skl_sub(own->velocity, near.velocity)) + SKL_PARTING_SPEED;
        if (near.gap - body->skin < speed * seconds) {
            offer(list, other->item, near.gap - body->skin, body, &at->bodies[piece->body]);
        }
    }
}

static void search_pieces(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    const skl_grid_plan *plan = &work->tick->grid;
    skl_span span = entries_of(work, group);
    for (const skl_entry *own = at->entries + span.first;
         own < at->entries + span.first + span.count; own++) {
        skl_contacts *near = &at->near[own->item];
        if ((near->body & SKL_PINNED_BIT) || !(at->bodies[near->body].flags & SKL_MEETS_BODIES)) {
            continue;
        }
        skl_body_state *state = &at->states[near->body];
        shortlist list = {near, .first = near->count, .end = SKL_CONTACTS};
        for (uint32_t i = 0; i < plan->layer_count; i++) {
            if (plan->layers[i].item_class == SKL_CLASS_PIECES) {
                search_piece_layer(work, own, &plan->layers[i], &list);
            }
        }
        count_crowded_out(&list, state);
        for (uint32_t i = list.first; i < near->count; i++) {
            uint32_t index = near->items[i] & SKL_ITEM_MASK & ~SKL_PIECE_ITEM;
            skl_add_count(&at->piece_sums[index].leaners, 1);
            skl_raise_count(&state->is_engaged, 1);
            stir_if(&at->piece_sums[index].is_stirred, state->still_seconds);
            if (at->pieces[index].state == SKL_PIECE_AWAKE) {
                stir_if(&state->is_stirred, at->pieces[index].still_seconds);
            }
        }
    }
}

const skl_body_pass skl_search_pieces_pass = {"search near pieces",
                                              skl_bodies_particles_contact_search_pieces_wgsl,
                                              {SKL_CELLS, SKL_ENTRIES, SKL_BODIES,
                                               SKL_WRITE(SKL_NEAR), SKL_WRITE(SKL_STATES),
                                               SKL_WRITE(SKL_PIECE_SUMS), SKL_PIECES, SKL_HULLS},
                                              search_pieces,
                                              2};
