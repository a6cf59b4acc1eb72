// The twin of grain_sand.c's search_run.
#include "bodies/grid/grid.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read> cells: array<u32>;
@group(0) @binding(7) var<storage, read> entries: array<skl_entry>;
@group(0) @binding(8) var<storage, read_write> grips: array<skl_grips>;
@group(0) @binding(9) var<storage, read_write> counts: array<atomic<u32>>;

var<private> items: array<u32, SKL_SAND_GRIPS>;
var<private> gaps: array<f32, SKL_SAND_GRIPS>;
var<private> listed: u32;

fn offer(item: u32, gap: f32) {
    var i = listed;
    listed = min(i + 1u, SKL_SAND_GRIPS);
    for (; i > 0u && (gap < gaps[i - 1u] || (gap == gaps[i - 1u] && item < items[i - 1u])); i--) {
        if (i < SKL_SAND_GRIPS) {
            items[i] = items[i - 1u];
            gaps[i] = gaps[i - 1u];
        }
    }
    if (i < SKL_SAND_GRIPS) {
        items[i] = item;
        gaps[i] = gap;
    }
}

fn list_near(body: u32, grain: u32) {
    let place = places[grain];
    let position = place.base + place.offset;
    let velocity = goings[grain].velocity;
    let first = bodies[body].first[SKL_PER_PARTICLE];
    let count = bodies[body].count[SKL_PER_PARTICLE];
    let reach = bodies[body].grains.reach;
    let last = layer_for(SKL_CLASS_PARTICLES, SKL_SAND_LARGEST * reach);
    var touching = 0u;
    listed = 0u;
    for (var layer = layer_for(SKL_CLASS_PARTICLES, SKL_SAND_SMALLEST * reach); layer <= last;
         layer++) {
        var walk = walk_grid(tick.grid.layers[layer], position, vec3f(reach));
        for (var i = next_entry(&walk); i != NO_ENTRY; i = next_entry(&walk)) {
            let other = entries[i];
            let gap = nearest_approach(other.position - position, other.velocity - velocity) -
                      (place.radius + other.radius);
            if (gap < SKL_SAND_MARGIN * reach && other.item != grain &&
                other.item - first < count) {
                offer(other.item, gap);
                touching += u32(gap < 0.0);
            }
        }
    }
    if (touching > SKL_SAND_GRIPS) {
        atomicAdd(&counts[SKL_COUNT_CONTACTS], touching - SKL_SAND_GRIPS);
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count || (bodies[run.body].flags & SKL_IS_SAND) == 0u) {
        return;
    }
    let grain = run.first + thread;
    list_near(run.body, grain);
    var old = grips[grain];
    for (var i = 0u; i < listed; i++) {
        var shear = vec3f();
        for (var j = 0u; j < old.count; j++) {
            shear = select(shear, old.on[j].shear, old.on[j].item == items[i]);
        }
        grips[grain].on[i] = skl_grip(shear, items[i]);
    }
    grips[grain].count = listed;
}
