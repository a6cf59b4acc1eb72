// A whole substep. A workgroup serves a wet block: it loads the block's tile, and each particle
// gathers, moves and scatters; then it adds the tile's sums to the next grid. Three grids take
// turns to be read, written and cleared. The including shader has binding 6, `clear_spent_grid` and
// `meet_guests`.
#include "fluid/ledger.wgsl"
#include "fluid/particle.wgsl"
#include "fluid/transfer.wgsl"

const THREADS = 256u;

@group(0) @binding(0) var<uniform> tick: skl_fluid_tick;
@group(0) @binding(1) var<uniform> turn: skl_turn;
@group(0) @binding(2) var<storage> index: array<u32>;
@group(0) @binding(3) var<storage, read_write> particles: array<vec4u>;
@group(0) @binding(4) var<storage> read_grid: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> written_grid: array<atomic<u32>>;
@group(0) @binding(7) var<storage> colliders: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> drops: array<skl_drop>;
@group(0) @binding(9) var<storage, read_write> ledger: Ledger;

fn id_in(slot: u32) -> u32 {
    return index[turn.ids + slot];
}

// The nodes of a tile are numbered page by page.
fn node_in_tile(number: u32) -> vec3u {
    let in_page = (vec3u(number) >> vec3u(0u, 2u, 4u)) & vec3u(SKL_PAGE_SIDE - 1u);
    return page_of_tile(number / SKL_PAGE_NODES) * SKL_PAGE_SIDE + in_page;
}

fn node_in_grid(table: u32, block: vec3u, number: u32) -> u32 {
    let page = index[table + page_number(block + page_of_tile(number / SKL_PAGE_NODES))];
    return page * SKL_PAGE_NODES + number % SKL_PAGE_NODES;
}

fn load_node(block: vec3u, number: u32) {
    let sums = read_grid[node_in_grid(turn.read_table, block, number)];
    let mass = f32(sums.w);
    let scale = select(0.0, turn.substep.carry / mass, sums.w != 0u);
    let at = tile_place(node_in_tile(number));
    tile_nodes[at] = vec4f(vec3f(vec3i(sums.xyz)) * scale + tick.gravity, mass * tick.unit_density);
    atomicStore(&tile_sums[at], 0u);
    atomicStore(&tile_sums[at + SKL_TILE_NODES], 0u);
    atomicStore(&tile_sums[at + 2u * SKL_TILE_NODES], 0u);
    atomicStore(&tile_sums[at + 3u * SKL_TILE_NODES], 0u);
}

fn flush_node(block: vec3u, number: u32) {
    let at = tile_place(node_in_tile(number));
    let mass = atomicLoad(&tile_sums[at + 3u * SKL_TILE_NODES]);
    if (mass != 0u) {
        let to = 4u * node_in_grid(turn.table, block, number);
        atomicAdd(&written_grid[to], atomicLoad(&tile_sums[at]));
        atomicAdd(&written_grid[to + 1u], atomicLoad(&tile_sums[at + SKL_TILE_NODES]));
        atomicAdd(&written_grid[to + 2u], atomicLoad(&tile_sums[at + 2u * SKL_TILE_NODES]));
        atomicAdd(&written_grid[to + 3u], mass);
    }
}

fn pages_ran_out() -> bool {
    return SKL_FIRST_PAGE + index[turn.totals + SKL_TOTAL_PAGES] > tick.page_capacity;
}

// Which sparse blocks got their pages is a race, so they all go without.
fn is_starved(block: vec3u, count: u32) -> bool {
    if (!pages_ran_out()) {
        return false;
    }
    var lacks = count < SKL_CROWDED_BLOCK;
    for (var which = 0u; which < SKL_TILE_PAGES; which++) {
        lacks = lacks || index[turn.table + page_number(block + page_of_tile(which))] == 0u;
    }
    return lacks;
}

fn step_particles(wet: u32, block: vec3u, thread: u32) {
    let first = index[wet + SKL_WET_FIRST];
    let count = index[wet + SKL_WET_COUNT];
    let nodes = vec2u(index[wet + SKL_WET_FIRST_NODE], index[wet + SKL_WET_END_NODE]);
    let starved = is_starved(block, count);
    for (var slot = first + thread; slot < first + count; slot += THREADS) {
        let particle = particles[slot];
        if (!is_gone(particle)) {
            let gathered = gather(stencil_at(position_of(particle), block));
            let next = advance_particle(nodes, starved, slot, particle, gathered);
            particles[slot] = next.particle;
            if (all(next.particle.xyz == position_of(next.particle))) {
                scatter(stencil_at(next.particle.xyz, block), next.field);
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    clear_spent_grid(id.x * THREADS + thread, groups.x * THREADS);
    if (id.x == 0u && thread == 0u && pages_ran_out()) {
        atomicAdd(&ledger.tallies[SKL_TALLY_OVERFLOWS], 1u);
    }
    for (var number = id.x; number < index[turn.totals + SKL_TOTAL_BLOCKS]; number += groups.x) {
        let wet = turn.wet + number * SKL_WET_WORDS;
        let block = unpack_block(index[wet + SKL_WET_BLOCK]);
        for (var node = thread; node < SKL_TILE_NODES; node += THREADS) {
            load_node(block, node);
        }
        workgroupBarrier();
        step_particles(wet, block, thread);
        workgroupBarrier();
        for (var node = thread; node < SKL_TILE_NODES; node += THREADS) {
            flush_node(block, node);
        }
    }
}
