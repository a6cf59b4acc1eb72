// What the passes that shade nothing have in common.
#include "stage/geometry/listed.wgsl"
#include "stage/materials/maps.wgsl"

override IS_CUT_OUT: bool = false;
override IS_CUT_BY_FLOOR: bool = false;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) mark_and_material: vec2u,
    @location(1) uv_and_over_floor: vec3f,
}

// `mark` is what the pass writes.
fn silhouette_at(corner: Corner, mark: u32) -> Fragment {
    var out = Fragment(corner.clip, vec2u(mark, 0u), vec3f());
    if IS_CUT_OUT {
        out.mark_and_material.y = props[corner.prop].material;
        out.uv_and_over_floor = vec3f(vertex_uv(corner.vertex), 0.0);
    }
    if IS_CUT_BY_FLOOR {
        out.uv_and_over_floor.z = corner.over_floor;
    }
    return out;
}

fn mark_of(in: Fragment) -> u32 {
    if IS_CUT_OUT {
        let uv = in.uv_and_over_floor.xy;
        if is_cut_out(in.mark_and_material.y, uv, dpdx(uv), dpdy(uv)) {
            discard;
        }
    }
    if IS_CUT_BY_FLOOR {
        if in.uv_and_over_floor.z < 0.0 {
            discard;
        }
    }
    return in.mark_and_material.x;
}
