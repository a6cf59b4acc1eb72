// Places the bodies' vertices for one of the stage's eyes.
#include "draw/figure.wgsl"
#include "stage/figures/travel.wgsl"
#include "stage/materials/materials_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(7) var<storage> dressings: array<skl_stage_dressing>;

override IS_SHADOW: bool = false;
override HAS_TRAVEL: bool = false;

fn dressing_of(point: FigurePoint) -> skl_stage_dressing {
    return dressings[figures[point.ids.x].slot];
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> FigurePoint {
    var point = figure_point(index);
    if HAS_TRAVEL {
        point.travel = figure_travel(point, index);
    }
    let is_left_out = IS_SHADOW && dressing_of(point).is_shadowless != 0u;
    point.pixel = view.to_clip * vec4f(select(point.position, vec3f(), is_left_out), 1.0);
    return point;
}

// A sheet's two sides differ, which marks the edges of most folds. Grains are too small to tell
// apart, and a liquid's drops make one surface.
fn figure_face(point: FigurePoint, is_front_facing: bool) -> f32 {
    let seed = select(thing_seed(point), figures[point.ids.x].seed, FORM == SKL_FIGURE_GRAINS);
    return face_number(seed, point.ids.w + u32(is_front_facing));
}
