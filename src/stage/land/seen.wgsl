// The land, into the visibility buffer.
#include "stage/land/vertices.wgsl"

override IS_CUT_BY_FLOOR: bool = false;
override IS_BLADE: bool = true;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) item: u32,
    @location(1) steps_and_height: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vertices[index];
    return Fragment(view.to_clip * vec4f(corner.position, 1.0), corner.seen & ~select(0u, LAND_PLACE, IS_BLADE),
                    vec3f(land_steps(corner.seen) + 0.5, corner.position.y));
}

@fragment
fn fragment(in: Fragment) -> @location(0) u32 {
    if IS_CUT_BY_FLOOR {
        if in.steps_and_height.z < view.floor_height {
            discard;
        }
    }
    if !IS_BLADE {
        return in.item;
    }
    let steps = min(vec2u(in.steps_and_height.xy), vec2u(SKL_LAND_ALONG, SKL_LAND_ACROSS));
    return in.item | (steps.x << SKL_LAND_ALONG_SHIFT) | steps.y;
}
