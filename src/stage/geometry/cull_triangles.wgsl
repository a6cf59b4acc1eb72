// The second step of culling: a thread for each batch of the props that are left drops the
// triangles that face away, are hidden, or fall between samples.
#include "stage/geometry/sighting.wgsl"

@group(0) @binding(8) var<storage, read_write> batches: array<Batch>;

const PROP_SHIFT = 16u; // Props and triangles are counted in one scan.

var<workgroup> batch_starts: array<u32, SKL_CULL_CHUNKS>;
var<workgroup> batch_count: u32;

// The last one that starts no later than the batch.
fn chunk_with(batch: u32) -> u32 {
    var chunk = 0u;
    for (var step = SKL_CULL_CHUNKS / 2u; step > 0u; step /= 2u) {
        chunk += select(0u, step, batch_starts[chunk + step] <= batch);
    }
    return chunk;
}

// Likewise, for a batch that is counted from its chunk's first.
fn sighting_with(batch: u32, span: vec2u) -> u32 {
    var range = span;
    while range.y - range.x > 1u {
        let middle = (range.x + range.y) / 2u;
        let is_later = (sightings[middle] >> SIGHTING_SHIFT) > batch;
        range = select(vec2u(middle, range.y), vec2u(range.x, middle), is_later);
    }
    return range.x;
}

fn kept_of(triangles: vec2u, pose: Pose, shows_backs: bool, draw: skl_prop_draw) -> u32 {
    let eye = local_eye(pose, draw);
    let handedness = sign(pose.scale.x) * sign(pose.scale.y) * sign(pose.scale.z);
    var kept = 0u;
    for (var triangle = triangles.x; triangle < triangles.y; triangle++) {
        let corners = corners_of(triangle);
        let a = local_position(corners.x, pose);
        let b = local_position(corners.y, pose);
        let c = local_position(corners.z, pose);
        if shows_backs || handedness * dot(cross(b - a, c - a), eye - a * draw.eye.w) > 0.0 {
            let bounds = joined(bounds_of(clip_of(a, pose, draw)),
                                joined(bounds_of(clip_of(b, pose, draw)), bounds_of(clip_of(c, pose, draw))));
            kept |= u32(may_be_seen(bounds, draw)) << (triangle - triangles.x);
        }
    }
    return kept;
}

// `before` is 1 if it is its prop's first.
fn batch_at(index: u32) -> Batch {
    let which = chunk_with(index);
    let chunk = tallies.prop_chunks[which];
    let draw = draws[chunk.draw];
    let in_chunk = index - batch_starts[which];
    let place = sighting_with(in_chunk, draw.first_sighting + chunk.span);
    let sighting = sightings[place];
    let in_prop = in_chunk - (sighting >> SIGHTING_SHIFT);
    let prop = prop_at(place - draw.first_sighting, draw);
    let all_triangles = triangles_of(props[prop].mesh, sighting % SHOWS_BACKS);
    let first = all_triangles.x + in_prop * SKL_BATCH_TRIANGLES;
    let triangles = vec2u(first, min(first + SKL_BATCH_TRIANGLES, all_triangles.y));
    let kept = kept_of(triangles, pose_of(prop, draw), has(sighting, SHOWS_BACKS), draw);
    return Batch(prop, first, kept, u32(in_prop == 0u));
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) chunk: vec3u, @builtin(local_invocation_index) thread: u32) {
    let starts = scan_workgroup(thread, select(0u, tallies.prop_chunks[thread].batches, thread < params.prop_chunks));
    batch_starts[thread] = starts.before;
    if thread == 0u {
        batch_count = min(starts.total, params.batch_room);
    }
    if chunk.x == 0u {
        tallies.batch_starts[thread] = starts.before;
        if thread == 0u {
            tallies.batch_starts[SKL_CULL_CHUNKS] = starts.total;
        }
    }
    let span = chunk_span(workgroupUniformLoad(&batch_count), params.batch_chunks, chunk.x);
    var totals = vec2u();
    for (var first = span.x; first < span.y; first += SCAN_THREADS) {
        let index = first + thread;
        var batch = Batch();
        if index < span.y {
            batch = batch_at(index);
        }
        let scan = scan_workgroup(thread, countOneBits(batch.kept) | (batch.before << PROP_SHIFT));
        if index < span.y {
            batch.before = totals.x + scan.before % (1u << PROP_SHIFT);
            batches[index] = batch;
        }
        totals += vec2u(scan.total % (1u << PROP_SHIFT), scan.total >> PROP_SHIFT);
    }
    if thread == 0u {
        tallies.batch_chunks[chunk.x] = totals;
    }
}
