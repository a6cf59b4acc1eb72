// The twin of contact_search.c's search_pieces. A thread has one entry of the grid.
#include "bodies/particles/contact_list.wgsl"
#include "bodies/rigid/piece.wgsl"

@group(0) @binding(8) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(9) var<storage, read> hulls: array<vec4f>;

fn search_piece_layer(layer: skl_grid_layer) {
    let skin = bodies[body].skin;
    let rush = (length(own.velocity) + SKL_PIECE_RUSH) * tick.round_seconds;
    let reach = layer.radius + skin + min(rush, SKL_PIECE_SIGHT * layer.radius);
    var walk = walk_grid(layer, own.position, vec3f(reach));
    for (var entry = next_entry(&walk); entry != NO_ENTRY; entry = next_entry(&walk)) {
        let index = entries[entry].item & ~SKL_PIECE_ITEM;
        let piece = pieces[index];
        if (any(bodies[body].carried.xy == vec2u(index + 1u)) ||
            (piece.state == SKL_PIECE_ASLEEP && states[body].is_asleep != 0u)) {
            continue;
        }
        let nearness = near_piece(piece, own.position, vec3f());
        let speed = distance(own.velocity, nearness.velocity) + SKL_PARTING_SPEED;
        if (nearness.gap - skin < speed * tick.round_seconds) {
            offer(index | SKL_PIECE_ITEM, nearness.gap - skin, piece.body);
        }
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = (turn.first + id.x) * SKL_GROUP + thread;
    if (number >= particle_entries()) {
        return;
    }
    own = entries[number];
    body = near[own.item].body;
    if ((body & SKL_PINNED_BIT) != 0u || (bodies[body].flags & SKL_MEETS_BODIES) == 0u) {
        return;
    }
    count = near[own.item].count;
    part = vec2u(count, SKL_CONTACTS);
    for (var layer = 0u; layer < tick.grid.layer_count; layer++) {
        if (tick.grid.layers[layer].item_class == SKL_CLASS_PIECES) {
            search_piece_layer(tick.grid.layers[layer]);
        }
    }
    close_list();
    for (var i = part.x; i < count; i++) {
        let index = near[own.item].items[i] & SKL_ITEM_MASK & ~SKL_PIECE_ITEM;
        atomicAdd(&piece_sums[index].leaners, 1u);
        if (is_restless(body)) {
            atomicStore(&piece_sums[index].is_stirred, 1u);
        }
        if (pieces[index].state == SKL_PIECE_AWAKE && pieces[index].still_seconds < SKL_RESTLESS_SECONDS) {
            stir(body);
        }
    }
}
