// Transparent props, lit and blended over the picture.
#include "stage/geometry/material.wgsl"
#include "stage/materials/transmission.wgsl"

const FAR_OVER_FLOOR = 1.0e9; // Metres. So it is with no floor.

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) prop: u32,
    @location(1) local_and_over_floor: vec4f,
    @location(2) normal: vec3f,
    @location(3) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = corner_at(index);
    return Fragment(corner.clip, corner.prop, vec4f(corner.local, min(corner.over_floor, FAR_OVER_FLOOR)),
                    vertex_normal(corner.vertex), vertex_uv(corner.vertex));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let local = in.local_and_over_floor.xyz;
    let spot = Spot(local, dpdx(local), dpdy(local), in.normal, dpdx(in.normal), dpdy(in.normal), in.uv,
                    dpdx(in.uv), dpdy(in.uv));
    let found = surface_at(props[in.prop], pose_of(in.prop, draw), spot);
    let color = glazed_prop(found, props[in.prop].material, in.pixel);
    return select(color, vec4f(), found.is_hole || in.local_and_over_floor.w < 0.0);
}
