// Lists each cluster's lights, in their order. If there are too many, it walks them again and keeps
// those that give it the most. A great many lights come in rounds, each of which starts from the list
// that the last one left.
#include "draw/slab_walk.wgsl"
#include "draw/view.wgsl"

@group(0) @binding(1) var<storage> slabs: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> dropped: array<atomic<u32>>;
@group(0) @binding(21) var<storage, read_write> light_quads: array<vec4u>;

const RANKS = 64u; // Of irradiance, half an octave apart.
const FAINTEST_OCTAVE = -18.0;

// It holds the cluster.
struct Capsule {
    start: vec3f,
    span: vec3f,
    radius: f32,
}

fn capsule_of(cluster: vec3u) -> Capsule {
    let depths = slice_depths(cluster.z);
    let half = 0.5 * light_grid.tile_pixels;
    let centre = vec2f(cluster.xy) * light_grid.tile_pixels + half;
    let start = position_at(centre, depths.x);
    let end = position_at(centre, depths.y);
    let radius = max(distance(end, position_at(centre + half, depths.y)),
                     distance(end, position_at(centre + vec2f(half, -half), depths.y)));
    return Capsule(start, end - start, radius);
}

// Between two segments, each a start and a span (Ericson, Real-Time Collision Detection, 5.1.9).
fn gap_between(a: vec3f, a_span: vec3f, b: vec3f, b_span: vec3f) -> f32 {
    let offset = a - b;
    let aa = max(dot(a_span, a_span), 1.0e-9);
    let bb = max(dot(b_span, b_span), 1.0e-9);
    let ab = dot(a_span, b_span);
    let a_offset = dot(a_span, offset);
    let b_offset = dot(b_span, offset);
    let guess = saturate((ab * b_offset - a_offset * bb) / max(aa * bb - ab * ab, 1.0e-18));
    let on_b = saturate((ab * guess + b_offset) / bb);
    let on_a = saturate((ab * on_b - a_offset) / aa);
    return length(offset + a_span * on_a - b_span * on_b);
}

fn cone_misses(light: skl_light, capsule: Capsule) -> bool {
    let offset = capsule.start + 0.5 * capsule.span - light.start;
    let along = dot(offset, light.cone_axis) / max(length(light.cone_axis), 1.0e-6);
    let aside = sqrt(max(dot(offset, offset) - along * along, 0.0));
    return dot(cone_edge(light), vec2f(aside, -along)) > 0.5 * length(capsule.span) + capsule.radius;
}

// From 1 up by the light that it gives the cluster, or 0 if it gives none.
fn rank_of(light: skl_light, capsule: Capsule) -> u32 {
    let gap = gap_between(capsule.start, capsule.span, light.start, light.end - light.start);
    let nearest = max(gap - capsule.radius, 0.0);
    let window = range_window(light, nearest * nearest);
    let spread = gap * gap + capsule.radius * capsule.radius + light.radius * light.radius;
    let octave = log2(max(brightest(light.intensity) * window * window / spread, 1.0e-30));
    let rank = u32(clamp(2.0 * (octave - FAINTEST_OCTAVE), 1.0, f32(RANKS - 1u)));
    return select(rank, 0u, window <= 0.0 || cone_misses(light, capsule));
}

var<private> ranks: array<u32, RANKS>; // How many lights have each.

// The rank that fills the list, and the room that it has.
fn cut_off() -> vec2u {
    var cut = vec2u(RANKS - 1u, light_grid.capacity);
    while cut.x > 1u && ranks[cut.x] < cut.y {
        cut = vec2u(cut.x - 1u, cut.y - ranks[cut.x]);
    }
    return cut;
}

// Gives the number that passed the cut, whether they fit or not.
fn list_lights(cluster: vec3u, listed: u32, cut: vec2u) -> u32 {
    let capsule = capsule_of(cluster);
    var walk = SlabWalk(slabs_of(cluster), light_grid.first_quad, light_grid.end_quad, vec4u());
    let first = cluster_quad(cluster);
    var count = 0u;
    var room = cut.y;
    var reread = 0u; // It keeps ahead of `count`, so the list can be thinned in place.
    loop {
        var index: u32;
        if reread < listed {
            reread++;
            index = light_quads[first + reread / 4u][reread % 4u];
        } else {
            index = next_in_slabs(&walk);
        }
        if index >= light_grid.count {
            break;
        }
        let rank = rank_of(load_light(index), capsule);
        ranks[rank]++;
        if rank > cut.x || (rank == cut.x && room > 0u) {
            room -= u32(rank == cut.x);
            count++;
            if count <= light_grid.capacity {
                light_quads[first + count / 4u][count % 4u] = index;
            }
        }
    }
    return count;
}

@compute @workgroup_size(SKL_LIGHT_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let cluster = vec3u(id.x % light_grid.across, id.x / light_grid.across, id.y);
    if cluster.y >= light_grid.down {
        return;
    }
    var listed = 0u;
    if light_grid.first_quad > 0u {
        listed = light_quads[cluster_quad(cluster)].x;
    }
    var cut = vec2u();
    loop {
        let count = list_lights(cluster, listed, cut);
        if count <= light_grid.capacity || cut.x > 0u {
            light_quads[cluster_quad(cluster)].x = min(count, light_grid.capacity);
            break;
        }
        atomicAdd(&dropped[SKL_DROPPED_EVER], count - light_grid.capacity);
        atomicAdd(&dropped[SKL_DROPPED_NOW], count - light_grid.capacity);
        cut = cut_off();
    }
}
