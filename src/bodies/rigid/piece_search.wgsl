// Each piece lists the pairs that it owns. The twin of piece_search.c. Several threads share a
// piece's neighbours, and the first merges their lists. The nearest of all are among the nearest of
// each, so it does not matter which thread gets which.
#include "bodies/grid/grid.wgsl"
#include "bodies/near_solid.wgsl"
#include "bodies/rigid/piece_core.wgsl"

@group(0) @binding(2) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> pairs: array<skl_pair>;
@group(0) @binding(4) var<storage> bodies: array<skl_body>;
@group(0) @binding(5) var<storage> hulls: array<vec4f>;
@group(0) @binding(6) var<storage> cells: array<u32>;
@group(0) @binding(7) var<storage> entries: array<skl_entry>;
@group(0) @binding(8) var<storage> colliders: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> counts: array<atomic<u32>>;

struct Offer {
    gap: f32,
    other: u32,
    solid: u32,
}

const HELPERS = 8u; // Threads of one piece.
const SEARCH_THREADS = SKL_SEARCH_GROUP * HELPERS;

// Each thread's gaps, as bits, and others.
var<workgroup> handed: array<vec2u, SEARCH_THREADS * SKL_PAIR_SLOTS>;
var<workgroup> handed_counts: array<u32, SEARCH_THREADS>;

var<private> helper: u32;
var<private> offers: array<Offer, SKL_PAIR_SLOTS + 1u>;
var<private> offered: u32;

fn offer(made: Offer) {
    var place = min(offered, SKL_PAIR_SLOTS);
    for (; place > 0u; place--) {
        let before = offers[place - 1u];
        if (before.gap < made.gap || (before.gap == made.gap && before.other < made.other)) {
            break;
        }
        offers[place] = before;
    }
    offers[place] = made;
    offered++;
}

fn slot_of(index: u32, other: u32) -> u32 {
    var found = SKL_PAIR_SLOTS;
    for (var slot = 0u; slot < pieces[index].pair_end; slot++) {
        found = select(found, slot, pairs[index * SKL_PAIR_SLOTS + slot].other == other);
    }
    return found;
}

fn offer_solids(index: u32) {
    let piece = &pieces[index];
    let reach = (*piece).radius + pair_margin((*piece).radius);
    let travel = length((*piece).velocity) * tick.round_seconds;
    let centre = in_tree(piece_centre(index));
    let is_free = (*piece).inverse_mass > 0.0;
    var node = SKL_FIRST_NODE_ROW;
    loop {
        let solid = next_solid(&node, u32(colliders[0].x), centre - (reach + travel),
                               centre + (reach + travel));
        if (solid == 0u) {
            break;
        }
        let near = near_solid(solid, (*piece).base, (*piece).offset);
        let sureness =
            select(1.0, colliders[solid_grid(solid) + SKL_GRID_CENTRE].w, is_sampled(solid));
        let gap =
            near.gap * sureness - length((*piece).velocity - near.velocity) * tick.round_seconds;
        let may_break = (*piece).strength > 0.0 && colliders[solid + SKL_SOLID_TRAVEL].w > 0.0;
        if (gap < SKL_SOLID_REACH * reach && (is_free || may_break)) {
            let name = u32(colliders[solid + SKL_SOLID_NAME].x);
            offer(Offer(gap - SKL_SOLID_LEAD, SKL_OTHER_SOLID | name, solid));
        }
    }
    for (var wall = 0u; is_free && wall < tick.tank_count * SKL_TANK_WALLS; wall++) {
        let gap = wall_surface(wall, (*piece).base, (*piece).offset).w - travel;
        if (gap < reach && tank_holds(tick.tanks[wall / SKL_TANK_WALLS], piece_centre(index))) {
            offer(Offer(gap - SKL_SOLID_LEAD, SKL_OTHER_WALL | wall, 0u));
        }
    }
}

fn sight(radius: f32, velocity: vec3f, layer: u32) -> f32 {
    let seen = tick.grid.layers[layer];
    let reach =
        radius + (1.0 + SKL_FAST_SHARE) * seen.radius + 2.0 * length(velocity) * tick.round_seconds;
    return min(reach, (SKL_WIDEST_WALK / 2.0) / seen.cells_per_metre);
}

fn owns(own: skl_entry, own_layer: u32, other: skl_entry, layer: u32) -> bool {
    let is_odd = ((own.item ^ other.item) & 1u) != 0u;
    let comes_first =
        select(own_layer < layer, (own.item < other.item) == is_odd, own_layer == layer);
    let apart = abs(own.position - other.position);
    let seen = sight(select(other.radius, own.radius, comes_first),
                     select(other.velocity, own.velocity, comes_first), max(own_layer, layer));
    return comes_first == (max(apart.x, max(apart.y, apart.z)) < 0.99 * seen);
}

fn box_gap(index: u32, other_index: u32, centres: vec3f, travel: vec3f) -> f32 {
    let piece = &pieces[index];
    let other = &pieces[other_index];
    let back = quat_inverse((*piece).rotation);
    let to_other = compose_turns(quat_inverse((*other).rotation), (*piece).rotation);
    let from_other = centres - rotate((*other).rotation, (*other).form_centre * (*other).scale);
    let apart = rotate(back, from_other) + (*piece).form_centre * (*piece).scale;
    let axes = mat3x3f(abs(rotate(to_other, unit_axis(0u))), abs(rotate(to_other, unit_axis(1u))),
                       abs(rotate(to_other, unit_axis(2u))));
    let gaps = abs(apart) + min(rotate(back, travel) * signs_of(apart), vec3f()) -
               (*piece).half_size - (*other).half_size * axes;
    return max(gaps.x, max(gaps.y, gaps.z));
}

fn offer_piece(index: u32, other_index: u32) {
    let piece = &pieces[index];
    let other = &pieces[other_index];
    var gap = 0.0;
    var is_near = false;
    if ((*piece).state != SKL_PIECE_AWAKE && (*other).state != SKL_PIECE_AWAKE) {
        is_near = slot_of(index, SKL_OTHER_PIECE | other_index) < SKL_PAIR_SLOTS;
    } else {
        let apart = between((*piece).base, (*piece).offset, (*other).base, (*other).offset);
        let travel = ((*piece).velocity - (*other).velocity) * tick.round_seconds;
        let margin = pair_margin(min((*piece).radius, (*other).radius)) + piece_sweep(index) +
                     piece_sweep(other_index);
        gap = max(box_gap(index, other_index, apart, travel),
                  box_gap(other_index, index, -apart, -travel));
        if (gap < margin) {
            let core = core_of(index, vec3f());
            let other_core = core_of(other_index, -apart);
            let normal = normalize_or(apart, UP);
            gap = max(gap, separation(core, other_core, normal) - core.rounding -
                               other_core.rounding + min(dot(normal, travel), 0.0));
        }
        is_near = gap < margin;
    }
    if (is_near) {
        offer(Offer(gap, SKL_OTHER_PIECE | other_index, 0u));
    }
}

// The next piece of the walk whose pair this one would own, or NO_ENTRY. Threads leave this loop
// together, so that they test their pieces side by side.
fn next_owned(walk: ptr<function, GridWalk>, own: skl_entry, own_layer: u32, layer: u32) -> u32 {
    var found = NO_ENTRY;
    while (found == NO_ENTRY) {
        let next = (*walk).entry + helper;
        if (next < (*walk).end) {
            let entry = entries[next];
            let travel = length(own.velocity - entry.velocity) * tick.round_seconds;
            let gap = length(own.position - entry.position) - own.radius - entry.radius;
            if (gap - travel < pair_margin(own.radius) && entry.item != own.item) {
                let is_within =
                    all((entry.position >= (*walk).least) & (entry.position <= (*walk).greatest));
                let is_owned = owns(own, own_layer, entry, layer);
                let is_met_once = is_within && is_in_row(walk, entry.position);
                found = select(NO_ENTRY, next, is_met_once && is_owned);
            }
            (*walk).entry += HELPERS;
        } else if (!next_stretch(walk)) {
            break;
        }
    }
    return found;
}

fn piece_layer(radius: f32) -> u32 {
    var found = 0u;
    while (tick.grid.layers[found].item_class != SKL_CLASS_PIECES ||
           tick.grid.layers[found].radius < radius) {
        found++;
    }
    return found;
}

fn offer_pieces(index: u32) {
    let own = skl_entry(piece_centre(index), pieces[index].radius, pieces[index].velocity,
                        SKL_PIECE_ITEM | index);
    let own_layer = piece_layer(own.radius);
    let is_fast = length(own.velocity) * tick.round_seconds > SKL_FAST_SHARE / 2.0 * own.radius;
    for (var layer = select(own_layer, 0u, is_fast); layer < tick.grid.layer_count; layer++) {
        if (tick.grid.layers[layer].item_class != SKL_CLASS_PIECES) {
            continue;
        }
        var walk = walk_grid(tick.grid.layers[layer], own.position,
                             vec3f(sight(own.radius, own.velocity, layer)));
        loop {
            let found = next_owned(&walk, own, own_layer, layer);
            if (found == NO_ENTRY) {
                break;
            }
            offer_piece(index, entries[found].item & ~SKL_PIECE_ITEM);
        }
    }
}

fn merge_offers(lane: u32) {
    for (var other = lane + 1u; other < lane + HELPERS; other++) {
        let count = min(handed_counts[other], SKL_PAIR_SLOTS);
        for (var i = 0u; i < count; i++) {
            let made = handed[i * SEARCH_THREADS + other];
            offer(Offer(bitcast<f32>(made.x), made.y, 0u));
        }
        offered += handed_counts[other] - count;
    }
}

fn fill_slots(index: u32) {
    let first = index * SKL_PAIR_SLOTS;
    let count = min(offered, SKL_PAIR_SLOTS);
    var taken = 0u;
    var are_new = 0u;
    for (var i = 0u; i < count; i++) {
        let slot = slot_of(index, offers[i].other);
        if (slot < SKL_PAIR_SLOTS) {
            pairs[first + slot].solid = offers[i].solid;
            taken |= 1u << slot;
        } else {
            are_new |= 1u << i;
        }
    }
    for (; are_new != 0u; are_new &= are_new - 1u) {
        let made = offers[firstTrailingBit(are_new)];
        let slot = firstTrailingBit(~taken);
        var pair: skl_pair;
        pair.other = made.other;
        pair.solid = made.solid;
        pairs[first + slot] = pair;
        taken |= 1u << slot;
    }
    for (var gone = ~taken & ((1u << pieces[index].pair_end) - 1u); gone != 0u; gone &= gone - 1u) {
        pairs[first + firstTrailingBit(gone)].other = SKL_NO_OTHER;
    }
    pieces[index].pair_end = 32u - countLeadingZeros(taken);
    if (offered > count) {
        atomicAdd(&counts[SKL_COUNT_PAIRS], offered - count);
    }
}

@compute @workgroup_size(SEARCH_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = (turn.first + group.x) * SKL_SEARCH_GROUP + lane / HELPERS;
    let has_piece = is_there(index);
    helper = lane % HELPERS;
    if (has_piece) {
        offer_pieces(index);
    }
    handed_counts[lane] = offered;
    for (var i = 0u; i < min(offered, SKL_PAIR_SLOTS); i++) {
        handed[i * SEARCH_THREADS + lane] = vec2u(bitcast<u32>(offers[i].gap), offers[i].other);
    }
    // The others have read the piece's pairs by then, too.
    storageBarrier();
    workgroupBarrier();
    if (has_piece && helper == 0u) {
        merge_offers(lane);
        offer_solids(index);
        fill_slots(index);
    }
}
