// Lists the glass props, with keys that sort them from far to near.
#include "gpu/sort.wgsl"
#include "stage/geometry/geometry_shared.h"

@group(0) @binding(0) var<uniform> draw: skl_prop_draw;
@group(0) @binding(1) var<storage, read> props: array<skl_stage_instance>;
@group(0) @binding(2) var<storage, read_write> list: SortList;

@compute @workgroup_size(SKL_CULL_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        list.count = draw.prop_count;
    }
    if id.x < draw.prop_count {
        let metres = max(distance(props[id.x].position - draw.origin, draw.eye.xyz), draw.near);
        let is_glass = (props[id.x].flags & SKL_PROP_GLASS) != 0u;
        list.items[id.x] = vec2u(select(SKL_SORT_DROP, ~bitcast<u32>(metres), is_glass), id.x);
    }
}
