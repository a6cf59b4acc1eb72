// What both searches for contacts share. See contact_search.c.
#include "bodies/particles/free.wgsl"
#include "bodies/grid/grid.wgsl"

@group(0) @binding(2) var<storage, read> cells: array<u32>;
@group(0) @binding(3) var<storage, read> entries: array<skl_entry>;
@group(0) @binding(4) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(5) var<storage, read_write> near: array<skl_contacts>;
@group(0) @binding(6) var<storage, read_write> states: array<skl_body_state>;
@group(0) @binding(7) var<storage, read_write> piece_sums: array<skl_piece_sum>;

var<private> own: skl_entry;
var<private> body: u32;
var<private> gaps: array<f32, SKL_CONTACTS>;
var<private> part: vec2u; // Of the items: the first, and the end.
var<private> count: u32;
var<private> touching: u32;

fn is_further(gap: f32, item: u32, other_gap: f32, other_item: u32) -> bool {
    return gap > other_gap || (gap == other_gap && item > other_item);
}

fn offer(found: u32, gap: f32, met: u32) {
    let items = &near[own.item].items;
    let friction = pair_material(bodies[body].material, bodies[met].material).x * SKL_FRICTION_STEPS;
    let item = found | (min(u32(friction + 0.5), SKL_MOST_FRICTION) << SKL_FRICTION_SHIFT);
    touching += u32(gap < 0.0);
    var place = count;
    if (place < part.y) {
        count++;
    } else {
        place = part.x;
        for (var i = place + 1u; i < part.y; i++) {
            place = select(place, i, is_further(gaps[i], (*items)[i], gaps[place], (*items)[place]));
        }
        if (is_further(gap, item, gaps[place], (*items)[place])) {
            return;
        }
    }
    (*items)[place] = item;
    gaps[place] = gap;
}

fn close_list() {
    near[own.item].count = count;
    if (count > 0u) {
        engage(body);
    }
    if (touching > part.y - part.x) {
        atomicAdd(&states[body].crowded_out, touching - (part.y - part.x));
    }
}

fn particle_layers() -> u32 {
    var layer = 0u;
    while (layer < tick.grid.layer_count && tick.grid.layers[layer].item_class == SKL_CLASS_PARTICLES) {
        layer++;
    }
    return layer;
}

fn particle_entries() -> u32 {
    let layer = particle_layers();
    if (layer < tick.grid.layer_count) {
        return cells[tick.grid.layers[layer].first_cell];
    }
    return cells[tick.grid.cell_count];
}
