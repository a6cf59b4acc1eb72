// The normal and the radius of the nearest drop of a clear liquid, for join_drops.wgsl.
#include "stage/figures/place.wgsl"

@fragment
fn fragment(point: FigurePoint) -> @location(0) vec4f {
    let radius = shown[figures[point.ids.x].first_owner + point.ids.y].radius;
    let pixels = radius / (distance_at(point.pixel.z) * pixel_angle());
    return vec4f(normalize_or(point.normal, point.axis), select(0.0, pixels, is_liquid(point.ids.x)));
}
