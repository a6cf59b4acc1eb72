// Counts each cell's items, or puts them in their places. One shader does both, so that both find
// the same cell. The twin of grid.c's file_group.
#include "bodies/grid/grid_cell.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(7) var<storage, read> cells: array<u32>;
@group(0) @binding(8) var<storage, read_write> filings: array<atomic<u32>>;
@group(0) @binding(9) var<storage, read_write> entries: array<EntryRows>;

fn file(item_class: u32, position: vec3f, radius: f32, item: u32) {
    let layer = tick.grid.layers[layer_for(item_class, radius)];
    let cell = layer.first_cell + cell_number(layer, cell_at(layer, position));
    if (turn.given.w == 0u) {
        atomicAdd(&filings[cell], 1u);
        return;
    }
    var velocity: vec3f;
    if (item_class == SKL_CLASS_PIECES) {
        velocity = pieces[item & ~SKL_PIECE_ITEM].velocity;
    } else {
        velocity = goings[item].velocity;
    }
    entries[cells[cell + 1u] - atomicSub(&filings[cell], 1u)] =
        EntryRows(vec4f(position, radius), vec4u(bitcast<vec3u>(velocity), item));
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = turn.first + id.x;
    let piece_groups = (tick.piece_end + SKL_GROUP - 1u) / SKL_GROUP;
    if (group < piece_groups) {
        let i = group * SKL_GROUP + thread;
        if (i < tick.piece_end && pieces[i].state != SKL_PIECE_ABSENT) {
            file(SKL_CLASS_PIECES, pieces[i].base + pieces[i].offset, pieces[i].radius,
                 SKL_PIECE_ITEM | i);
        }
        return;
    }
    let number = group - piece_groups;
    let has_agents = number >= turn.given.y;
    let run = runs[number + select(turn.given.x, turn.given.z - turn.given.y, has_agents)];
    if (thread < run.count &&
        (has_agents || (bodies[run.body].flags & tick.grid.filed_flags) != 0u)) {
        let place = places[run.first + thread];
        file(select(SKL_CLASS_PARTICLES, SKL_CLASS_AGENTS, has_agents), place.base + place.offset,
             place.radius, run.first + thread);
    }
}
