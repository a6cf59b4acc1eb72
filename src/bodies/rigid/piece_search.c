/* As a round begins, each piece lists the pairs that it owns. A pair that goes on keeps its slot,
 * and so its grip and its load. */
#include "bodies/grid/grid.h"
#include "bodies/rigid/piece_core.h"
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/piece_search.wgsl.h"

/* The nearest that a piece has found, in order. Solids and walls come before any piece. */
typedef struct shortlist {
    const skl_body_work *work;
    const skl_piece *piece;
    uint32_t index;
    uint32_t count, dropped;
    struct offer {
        float gap;
        uint32_t other, solid;
    } offers[SKL_PAIR_SLOTS + 1];
} shortlist;

static void offer(shortlist *list, struct offer made) {
    uint32_t place = list->count;
    for (; place > 0; place--) {
        struct offer before = list->offers[place - 1];
        if (before.gap < made.gap || (before.gap == made.gap && before.other < made.other)) {
            break;
        }
        list->offers[place] = before;
    }
    list->offers[place] = made;
    list->dropped += list->count == SKL_PAIR_SLOTS;
    list->count = skl_min_u32(list->count + 1, SKL_PAIR_SLOTS);
}

static uint32_t slot_of(const shortlist *list, uint32_t other) {
    const skl_pair *pairs = list->work->at.pairs + (size_t)list->index * SKL_PAIR_SLOTS;
    for (uint32_t slot = 0; slot < list->piece->pair_end; slot++) {
        if (pairs[slot].other == other) {
            return slot;
        }
    }
    return SKL_PAIR_SLOTS;
}

static void offer_solids(shortlist *list) {
    const skl_body_work *work = list->work;
    const skl_piece *piece = list->piece;
    float seconds = work->tick->round_seconds;
    float reach = piece->radius + skl_pair_margin(work->tick, piece->radius);
    float travel = skl_length(piece->velocity) * seconds;
    skl_box box = skl_tree_box(work->tick, skl_piece_centre(piece), reach + travel);
    uint32_t node = SKL_FIRST_NODE_ROW;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(work->colliders, &node, skl_nodes_end(work->colliders), box.min,
                                 box.max))) {
        const skl_vec4 *solid = skl_leaf_solid(work->colliders, leaf);
        skl_nearness near = skl_near_solid(work, solid, piece->base, piece->offset);
        float sureness = skl_is_sampled(solid) ? skl_solid_grid(solid)[SKL_GRID_CENTRE].w : 1;
        float gap =
            near.gap * sureness - skl_length(skl_sub(piece->velocity, near.velocity)) * seconds;
        bool may_break = piece->strength > 0 && solid[SKL_SOLID_TRAVEL].w > 0;
        if (gap < SKL_SOLID_REACH * reach && (piece->inverse_mass > 0 || may_break)) {
            offer(list, (struct offer){gap - SKL_SOLID_LEAD,
                                       SKL_OTHER_SOLID | (uint32_t)solid[SKL_SOLID_NAME].x,
                                       (uint32_t)leaf[1].w});
        }
    }
    for (uint32_t tank = 0; piece->inverse_mass > 0 && tank < work->tick->tank_count; tank++) {
        bool holds = skl_tank_holds(&work->tick->tanks[tank], skl_piece_centre(piece));
        for (uint32_t wall = tank * SKL_TANK_WALLS; holds && wall < (tank + 1) * SKL_TANK_WALLS;
             wall++) {
            float gap = skl_wall_surface(work->tick, wall, piece->base, piece->offset).gap - travel;
            if (gap < reach) {
                offer(list, (struct offer){gap - SKL_SOLID_LEAD, SKL_OTHER_WALL | wall});
            }
        }
    }
}

/* How far a piece looks for those of a layer. */
static float sight(const skl_body_tick *tick, const skl_entry *entry, uint32_t layer) {
    const skl_grid_layer *seen = &tick->grid.layers[layer];
    float reach = entry->radius + (1 + SKL_FAST_SHARE) * seen->radius +
                  2 * skl_length(entry->velocity) * tick->round_seconds;
    return skl_min(reach, (SKL_WIDEST_WALK / 2) / seen->cells_per_metre);
}

/* The piece of the smaller layer owns a pair, and within a layer they share them out evenly. But
 * one that is too fast for the owner to see coming takes the pair itself. */
static bool owns(const skl_body_tick *tick, const skl_entry *own, uint32_t own_layer,
                 const skl_entry *other, uint32_t layer) {
    bool is_lower = own->item < other->item;
    bool comes_first =
        own_layer == layer ? is_lower == (bool)((own->item ^ other->item) & 1) : own_layer < layer;
    skirl_vec3 apart = skl_sub(own->position, other->position);
    float distance = skl_max(skl_peak(apart), -skl_least(apart));
    float seen = sight(tick, comes_first ? own : other, skl_max_u32(own_layer, layer));
    return comes_first == (distance < 0.99F * seen);
}

/* How far `piece`'s box reaches along a direction of its frame, from the box's centre. */
static float box_reach(const skl_piece *piece, skirl_vec3 along) {
    return skl_dot(piece->half_size, (skirl_vec3){fabsf(along.x), fabsf(along.y), fabsf(along.z)});
}

/* The widest gap that an axis of one piece's box keeps from the other's, throughout their travel.
 */
static float box_gap(const skl_piece *piece, const skl_piece *other, skirl_vec3 apart,
                     skirl_vec3 travel) {
    skirl_quat back = skl_quat_inverse(piece->rotation);
    skirl_quat to_other = skl_quat_mul(skl_quat_inverse(other->rotation), piece->rotation);
    apart =
        skl_sub(apart, skl_rotate(other->rotation, skl_scale(other->form_centre, other->scale)));
    apart = skl_add_scaled(skl_rotate(back, apart), piece->form_centre, piece->scale);
    travel = skl_rotate(back, travel);
    float widest = -INFINITY;
    for (uint32_t i = 0; i < 3; i++) {
        skirl_vec3 axis = {i == 0, i == 1, i == 2};
        axis = skl_scale(axis, skl_dot(axis, apart) < 0 ? -1 : 1);
        float gap = skl_dot(axis, apart) + skl_min(skl_dot(axis, travel), 0) -
                    box_reach(piece, axis) - box_reach(other, skl_rotate(to_other, axis));
        widest = skl_max(widest, gap);
    }
    return widest;
}

static void offer_piece(shortlist *list, uint32_t index) {
    const skl_body_work *work = list->work;
    const skl_piece *piece = list->piece;
    const skl_piece *other = &work->at.pieces[index];
    if (piece->state != SKL_PIECE_AWAKE && other->state != SKL_PIECE_AWAKE) {
        if (slot_of(list, SKL_OTHER_PIECE | index) < SKL_PAIR_SLOTS) {
            offer(list, (struct offer){0, SKL_OTHER_PIECE | index});
        }
        return;
    }
    skirl_vec3 apart = skl_between(piece->base, piece->offset, other->base, other->offset);
    skirl_vec3 travel =
        skl_scale(skl_sub(piece->velocity, other->velocity), work->tick->round_seconds);
    float margin = skl_pair_margin(work->tick, skl_min(piece->radius, other->radius)) +
                   skl_piece_sweep(work->tick, piece) + skl_piece_sweep(work->tick, other);
    float gap = skl_max(box_gap(piece, other, apart, travel),
                        box_gap(other, piece, skl_scale(apart, -1), skl_scale(travel, -1)));
    if (gap < margin) {
        skl_core core = skl_core_of(&work->at, piece, SKL_ZERO);
        skl_core other_core = skl_core_of(&work->at, other, skl_scale(apart, -1));
        skirl_vec3 normal = skl_normalize(apart, SKL_UP);
        gap = skl_max(gap, skl_separation(&core, &other_core, normal) - core.rounding -
                               other_core.rounding + skl_min(skl_dot(normal, travel), 0));
    }
    if (gap < margin) {
        offer(list, (struct offer){gap, SKL_OTHER_PIECE | index});
    }
}

static void offer_pieces(shortlist *list) {
    const skl_body_tick *tick = list->work->tick;
    const skl_piece *piece = list->piece;
    skl_entry own = {skl_piece_centre(piece), piece->radius, piece->velocity,
                     SKL_PIECE_ITEM | list->index};
    uint32_t own_layer = skl_layer_for(&tick->grid, SKL_CLASS_PIECES, own.radius);
    bool is_fast = skl_length(own.velocity) * tick->round_seconds > SKL_FAST_SHARE / 2 * own.radius;
    float margin = skl_pair_margin(tick, own.radius);
    for (uint32_t layer = is_fast ? 0 : own_layer; layer < tick->grid.layer_count; layer++) {
        if (tick->grid.layers[layer].item_class != SKL_CLASS_PIECES) {
            continue;
        }
        float reach = sight(tick, &own, layer);
        skl_grid_walk walk = skl_walk_grid(&tick->grid.layers[layer], own.position,
                                           (skirl_vec3){reach, reach, reach});
        const skl_entry *entry = NULL;
        while ((entry = skl_next_entry(&list->work->at, &walk))) {
            float travel = skl_length(skl_sub(own.velocity, entry->velocity)) * tick->round_seconds;
            float gap =
                skl_length(skl_sub(own.position, entry->position)) - own.radius - entry->radius;
            if (gap - travel < margin && entry->item != own.item &&
                owns(tick, &own, own_layer, entry, layer)) {
                offer_piece(list, entry->item & ~SKL_PIECE_ITEM);
            }
        }
    }
}

static void search_piece(const skl_body_work *work, uint32_t index) {
    skl_piece *piece = &work->at.pieces[index];
    skl_pair *pairs = work->at.pairs + (size_t)index * SKL_PAIR_SLOTS;
    shortlist list = {work, piece, index};
    offer_solids(&list);
    offer_pieces(&list);
    uint32_t slots[SKL_PAIR_SLOTS];
    uint32_t taken = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        slots[i] = slot_of(&list, list.offers[i].other);
        taken |= 1U << slots[i];
    }
    uint32_t end = 0;
    uint32_t vacant = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (slots[i] == SKL_PAIR_SLOTS) {
            while (taken >> vacant & 1) {
                vacant++;
            }
            slots[i] = vacant;
            taken |= 1U << vacant;
            pairs[vacant] = (skl_pair){list.offers[i].other};
        }
        pairs[slots[i]].solid = list.offers[i].solid;
        end = skl_max_u32(end, slots[i] + 1);
    }
    for (uint32_t slot = 0; slot < piece->pair_end; slot++) {
        pairs[slot].other = taken >> slot & 1 ? pairs[slot].other : SKL_NO_OTHER;
    }
    piece->pair_end = end;
    if (list.dropped > 0) {
        skl_add_count(&work->at.counts[SKL_COUNT_PAIRS], list.dropped);
    }
}

static void search_group(const skl_body_work *work, uint32_t group) {
    skl_each_piece(work, group, SKL_SEARCH_GROUP, search_piece);
}

const skl_body_pass skl_pair_search_pass = {"pieces: search",
                                            skl_bodies_rigid_piece_search_wgsl,
                                            {SKL_WRITE(SKL_PIECES), SKL_WRITE(SKL_PAIRS),
                                             SKL_BODIES, SKL_HULLS, SKL_CELLS, SKL_ENTRIES,
                                             SKL_SOLIDS, SKL_WRITE(SKL_COUNTS)},
                                            search_group,
                                            8};
