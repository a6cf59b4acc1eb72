// The first step of culling: finds the props that may be seen, and the detail that each needs.
#include "stage/geometry/sighting.wgsl"

const MOST_BATCHES = 1u << 23u; // In a chunk, so that the sum of all chunks has 32 bits.

const LEAST_OCCLUDER = 0.003; // Its area, as a share of the square of the picture's height.

// The sides of each level of detail but the last, as primitives.c has them.
const FEW_SIDES = vec3f(4.0, 8.0, 12.0);
const MANY_SIDES = vec3f(16.0, 24.0, 40.0);

fn count_of(holds: vec3<bool>) -> u32 {
    return dot(vec3u(holds), vec3u(1u));
}

// The polygon of neon is never so coarse that it loses much light.
fn detail_of(pose: Pose, mesh: u32, half_size: vec3f, pixel_metres: f32, error: f32) -> u32 {
    let word = mesh_words[mesh + 1u];
    let radius = peak(half_size * bitcast<vec3f>(word.xyz)) / pixel_metres;
    // A side of a polygon of n falls short of its circle by radius * (pi / n)^2 / 2.
    let sides = vec3f(0.5 * TAU * sqrt(radius / (2.0 * error)));
    let detail = count_of(FEW_SIDES < sides) + count_of(MANY_SIDES < sides);
    return min(max(detail, u32(has(pose.flags, SKL_PROP_NEON))), word.w);
}

fn face_bounds(centre: vec4f, across: vec4f, along: vec4f) -> Bounds {
    return joined(joined(bounds_of(centre - across - along), bounds_of(centre + across - along)),
                  joined(bounds_of(centre - across + along), bounds_of(centre + across + along)));
}

// Its count of batches, in place of those before it.
fn sight(index: u32, draw: skl_prop_draw) -> u32 {
    let prop = prop_at(index, draw);
    let pose = pose_of(prop, draw);
    if (pose.flags & draw.mask) != draw.wanted {
        return 0u;
    }
    let mesh = props[prop].mesh;
    let header = mesh_words[mesh];
    let half_size = bitcast<vec3f>(header.xyz) * abs(pose.scale) + vec3f(0.0, abs(pose.cap_offset), 0.0);
    let eye = local_eye(pose, draw);
    let gap = length(max(abs(eye) - half_size, vec3f()));
    let pixel_metres = draw.pixel * select(max(gap, draw.near), 1.0, draw.eye.w == 0.0);
    let height = pixel_metres * draw.size.y;
    let area = silhouette(2.0 * half_size, normalize_or(eye, vec3f(1.0))) / (height * height);
    let size = select(SKL_OCCLUDERS, SKL_NON_OCCLUDERS, area < LEAST_OCCLUDER);
    if draw.sizes != SKL_ANY_SIZE && draw.sizes != size {
        return 0u;
    }

    let axes = mat3x3f(rotate(pose.rotation, vec3f(half_size.x, 0.0, 0.0)),
                       rotate(pose.rotation, vec3f(0.0, half_size.y, 0.0)),
                       rotate(pose.rotation, vec3f(0.0, 0.0, half_size.z)));
    let top = pose.position.y + abs(axes[0].y) + abs(axes[1].y) + abs(axes[2].y);
    let centre = draw.to_clip * vec4f(pose.position, 1.0);
    let across = draw.to_clip * vec4f(axes[0], 0.0);
    let up = draw.to_clip * vec4f(axes[1], 0.0);
    let along = draw.to_clip * vec4f(axes[2], 0.0);
    let bounds = joined(face_bounds(centre - up, across, along), face_bounds(centre + up, across, along));
    if top < draw.floor + SKL_FLAT_ON_FLOOR_METRES || !may_be_seen(bounds, draw) {
        return 0u;
    }

    // From outside, the fronts of a closed solid hide its backs.
    let is_outside = gap > 2.0 * draw.near || draw.eye.w == 0.0;
    let is_plain = (pose.flags & (SKL_PROP_SOLID | SKL_PROP_CUT_OUT)) == SKL_PROP_SOLID;
    let shows_backs = has(pose.flags, SKL_PROP_TWO_SIDED) && !(header.w != 0u && is_plain && is_outside);
    let detail = detail_of(pose, mesh, half_size, pixel_metres, draw.error);
    let triangles = triangles_of(mesh, detail);
    let batches = (triangles.y - triangles.x + SKL_BATCH_TRIANGLES - 1u) / SKL_BATCH_TRIANGLES;
    return (batches << SIGHTING_SHIFT) | select(0u, SHOWS_BACKS, shows_backs) | detail;
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) chunk: vec3u, @builtin(local_invocation_index) thread: u32) {
    var which = 0u;
    while chunk.x >= draws[which].first_chunk + draws[which].chunk_count {
        which++;
    }
    let draw = draws[which];
    let span = chunk_span(draw.prop_count, draw.chunk_count, chunk.x - draw.first_chunk);
    var batches = 0u;
    for (var first = span.x; first < span.y; first += SCAN_THREADS) {
        let index = first + thread;
        var sighting = 0u;
        if index < span.y {
            sighting = sight(index, draw);
        }
        let scan = scan_workgroup(thread, sighting >> SIGHTING_SHIFT);
        if index < span.y {
            let before = min(batches + scan.before, MOST_BATCHES);
            sightings[draw.first_sighting + index] = (before << SIGHTING_SHIFT) | (sighting % (1u << SIGHTING_SHIFT));
        }
        batches = min(batches + scan.total, MOST_BATCHES);
    }
    if thread == 0u {
        tallies.prop_chunks[chunk.x] = PropChunk(batches, which, span);
    }
}
