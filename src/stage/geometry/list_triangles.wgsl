// The last step of culling: lists the triangles that are kept, and gives each draw its part.
#include "stage/geometry/tallies.wgsl"
#include "stage/geometry/triangle_list.wgsl"
#include "stage/stage_shared.h"

struct DrawArguments {
    vertex_count: u32,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(1) var<storage, read> batches: array<Batch>;
@group(0) @binding(2) var<storage, read_write> listed: TriangleList;
@group(0) @binding(5) var<storage, read_write> arguments: array<DrawArguments>;
@group(0) @binding(6) var<storage, read_write> counters: array<atomic<u32>, SKL_COUNTERS>;

var<workgroup> triangle_starts: array<u32, SKL_CULL_CHUNKS>;

// Where the triangles of a chunk of props begin.
fn start_of(prop_chunk: u32, batch_count: u32, end: u32) -> u32 {
    let batch = tallies.batch_starts[prop_chunk];
    if batch >= batch_count {
        return min(end, params.triangle_room);
    }
    let chunk = batch / chunk_length(batch_count, params.batch_chunks);
    return min(triangle_starts[chunk] + batches[batch].before, params.triangle_room);
}

fn count(triangles: u32, end: u32, lost_batches: u32) {
    const MOST_LOST_BATCHES = 1u << 26u;
    let lost = end - min(end, params.triangle_room);
    atomicMax(&counters[SKL_COUNTER_DROPPED_TRIANGLES],
              lost + min(lost_batches, MOST_LOST_BATCHES) * SKL_BATCH_TRIANGLES);
    atomicAdd(&counters[SKL_COUNTER_TRIANGLES], (triangles - lost) * params.is_counted);
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) chunk: vec3u, @builtin(local_invocation_index) thread: u32) {
    var listed_before = 0u;
    if params.first_draw > 0u {
        listed_before = listed.spans[params.first_draw - 1u].y;
    }
    let totals = select(vec2u(), tallies.batch_chunks[thread], thread < params.batch_chunks);
    let starts = scan_workgroup(thread, totals.x);
    triangle_starts[thread] = listed_before + starts.before;
    workgroupBarrier();

    let wanted_batches = tallies.batch_starts[SKL_CULL_CHUNKS];
    let batch_count = min(wanted_batches, params.batch_room);
    let span = chunk_span(batch_count, params.batch_chunks, chunk.x);
    for (var index = span.x + thread; index < span.y; index += SCAN_THREADS) {
        let batch = batches[index];
        var place = triangle_starts[chunk.x] + batch.before;
        for (var left = batch.kept; left != 0u && place < params.triangle_room; left &= left - 1u) {
            listed.entries[place] = vec2u(batch.prop, batch.first_triangle + firstTrailingBit(left));
            place++;
        }
    }

    if chunk.x > 0u {
        return;
    }
    let end = listed_before + starts.total;
    if thread < params.draw_count {
        let first_chunk = draws[thread].first_chunk;
        let first = start_of(first_chunk, batch_count, end);
        let after = start_of(first_chunk + draws[thread].chunk_count, batch_count, end);
        listed.spans[params.first_draw + thread] = vec2u(first, after);
        arguments[params.first_draw + thread] = DrawArguments(3u * (after - first), 1u, 0u, 0u);
    }
    if params.is_counted != 0u && totals.y > 0u {
        atomicAdd(&counters[SKL_COUNTER_INSTANCES], totals.y);
    }
    if thread == 0u {
        count(starts.total, end, wanted_batches - batch_count);
    }
}
