// Blends sheer cloth over the picture, or the clear bodies that lie behind the nearest.
#include "stage/figures/surface.wgsl"
#include "stage/materials/glazing.wgsl"

@group(0) @binding(8) var backs: texture_2d<f32>; // The depth of the nearest one's far side.

override IS_BEHIND: bool;

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> @location(0) vec4f {
    let surface = figure_surface(point, is_front_facing);
    if IS_BEHIND && point.pixel.z >= textureLoad(backs, vec2u(point.pixel.xy), 0).x {
        discard;
    }
    // A slanting ray goes through more of a sheet.
    let facing = abs(dot(surface.normal, normalize(view.eye - surface.position)));
    let slant = select(1.0 / (0.5 + facing), 0.6 + facing, IS_BEHIND);
    return glazed(surface, 1.0 - pow(1.0 - figures[point.ids.x].color.a, slant), point.pixel);
}
