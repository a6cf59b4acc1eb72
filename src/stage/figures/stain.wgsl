// The colour that sheer and clear bodies give a light, over SKL_STAGE_BRIGHTEST_STAIN. Only those
// in front of all that is solid are drawn, so it holds for whatever the light reaches.
#include "draw/figure_finish.wgsl"
#include "stage/figures/place.wgsl"

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> @location(0) vec4f {
    let finish = figure_finish(point, is_front_facing);
    let dye = dye_of(finish.albedo);
    let sheer = mix(vec3f(1.0), 0.25 * dye, finish.opacity);

    // Like a lens, a round body gathers the light from its rim into its middle.
    let facing = abs(dot(finish.normal, normalize(cross(view.ray_step_x, view.ray_step_y))));
    let focus = select(0.3 + 1.25 * pow(facing, 5.0), 0.9, FORM != SKL_FIGURE_SKIN);
    let depth = select(0.75, 0.3, is_liquid(point.ids.x));
    let clear = pow(dye, vec3f(depth)) * (1.0 - 0.75 * finish.opacity * finish.opacity) * focus;
    return vec4f(select(clear, sheer, finish.is_fabric) / SKL_STAGE_BRIGHTEST_STAIN, 1.0);
}
