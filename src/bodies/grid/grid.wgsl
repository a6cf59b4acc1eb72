// The twin of grid.h's queries. The including shader binds `cells` and `entries`.
#include "bodies/grid/grid_cell.wgsl"

const NO_ENTRY = 0xFFFFFFFFu;

struct GridWalk {
    layer: skl_grid_layer,
    least: vec3f,
    greatest: vec3f,
    low: vec3i,
    high: vec3i,
    at: vec3i,
    entry: u32,
    end: u32,
}

fn walk_grid(layer: skl_grid_layer, centre: vec3f, wanted_reach: vec3f) -> GridWalk {
    let reach = min(wanted_reach, vec3f((SKL_WIDEST_WALK / 2.0) / layer.cells_per_metre));
    let low = cell_at(layer, centre - reach);
    return GridWalk(layer, centre - reach, centre + reach, low, cell_at(layer, centre + reach), low,
                    0u, 0u);
}

fn next_stretch(walk: ptr<function, GridWalk>) -> bool {
    var at = (*walk).at;
    let low = (*walk).low;
    let high = (*walk).high;
    if (at.x > high.x) {
        at = select(vec3i(low.x, at.y + 1, at.z), vec3i(low.xy, at.z + 1), at.y == high.y);
    }
    if (at.z > high.z) {
        return false;
    }
    let layer = (*walk).layer;
    let first = cell_number(layer, at);
    let count = min(u32(high.x - at.x), layer.cell_mask - first) + 1u;
    (*walk).at = vec3i(at.x + i32(count), at.yz);
    (*walk).entry = cells[layer.first_cell + first];
    (*walk).end = cells[layer.first_cell + first + count];
    return true;
}

fn is_in_row(walk: ptr<function, GridWalk>, position: vec3f) -> bool {
    return all(cell_at((*walk).layer, position).yz == (*walk).at.yz);
}

fn nearest_approach(span: vec3f, drift: vec3f) -> f32 {
    let soonest = -dot(span, drift) / max(dot(drift, drift), 1.0e-12);
    return length(span + drift * clamp(soonest, 0.0, tick.round_seconds));
}

// The index of an entry, or NO_ENTRY after the last.
fn next_entry(walk: ptr<function, GridWalk>) -> u32 {
    var found = NO_ENTRY;
    while (found == NO_ENTRY) {
        let entry = (*walk).entry;
        if (entry < (*walk).end) {
            let position = entries[entry].position.xyz;
            let is_within = all((position >= (*walk).least) & (position <= (*walk).greatest));
            found = select(NO_ENTRY, entry, is_within && is_in_row(walk, position));
            (*walk).entry++;
        } else if (!next_stretch(walk)) {
            break;
        }
    }
    return found;
}
