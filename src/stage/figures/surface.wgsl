// From a point of a body to the surface there, with its object's pattern.
#include "draw/figure_finish.wgsl"
#include "stage/figures/maps.wgsl"
#include "stage/materials/patterns.wgsl"
#include "stage/surface.wgsl"

override IS_CUT_BY_FLOOR: bool = false;

const FRACTURE_METRES = 0.12; // The size of the bumps on a broken face.

// Courses run on through a wall. Where it breaks they are ragged, and dusty with mortar.
fn broken_bricks(color: vec3f, dressing: skl_stage_dressing, height: f32, footprint: vec2f,
                 bump: f32) -> vec3f {
    let course = BRICK_SIZE.y * dressing.pattern_size;
    let joint = bands(vec2f(height / course + 0.5 * bump - 0.15), vec2f(0.2), footprint / course).y;
    return mix(color, dressing.pattern_color, 0.14 + 0.6 * joint);
}

fn figure_surface(point: FigurePoint, is_front_facing: bool) -> Surface {
    let figure = &figures[point.ids.x];
    var color = vec4f((*figure).color.rgb, (*figure).metallic);
    var glow = vec4f((*figure).glow, (*figure).roughness);
    if HAS_MATERIALS {
        let material = material_of(point);
        color = select(color, material_texel(material, SKL_TEXEL_COLOR), material != 0u);
        glow = select(glow, material_texel(material, SKL_TEXEL_GLOW), material != 0u);
    }
    let plain = painted_finish(point, is_front_facing, color, glow);
    var finish = Finish(plain.albedo, plain.glow, plain.roughness, vec2f());
    var normal = plain.normal;
    if FORM == SKL_FIGURE_PIECES || (PATTERNS != 0u && FORM <= SKL_FIGURE_PRIMITIVE) {
        let dressing = dressing_of(point);
        let axes = face_axes(point.axis);
        let footprint = abs(dpdx(point.local) * axes) + abs(dpdy(point.local) * axes) + 1.0e-5;
        let place = Place(point.local * axes, footprint, abs(point.axis.y) > 0.9, (*figure).half_size * axes,
                          vec3f(0.0, 0.0, 1.0));
        if FORM == SKL_FIGURE_PIECES && point.ids.w != 0u {
            let bumps = fractal_noise(place.point / FRACTURE_METRES, 3u, footprint.x / FRACTURE_METRES);
            let roughening = f32(plain.opacity >= 1.0);
            if shows(dressing.pattern, SKL_STAGE_BRICKS) {
                finish.albedo = broken_bricks((*figure).color.rgb, dressing, point.local.y, footprint, bumps.x);
            }
            finish.albedo *= 1.0 + roughening * 0.7 * (bumps.x - 0.5);
            finish.slope = roughening * 0.25 * bumps.yz;
        } else {
            let paint = vec4f(dressing.pattern_color, dressing.pattern_size);
            finish = patterned(finish, dressing.pattern, place, paint, pattern_offset((*figure).seed));
        }
        if FORM != SKL_FIGURE_SKIN {
            normal = normalize(normal - rotate(point.rotation, axes * finish.slope));
        }
    }
    let surface = Surface(point.position, normal, finish.albedo, finish.glow, finish.roughness,
                          plain.metallic, plain.is_fabric);
    var dressed = Mapped(surface, 1.0, 0.0, false);
    if HAS_MATERIALS {
        dressed = mapped(surface, 1.0, material_of(point),
                         MapPlace(point.uv, dpdx(point.uv), dpdy(point.uv), dpdx(point.position), dpdy(point.position)));
    }
    if dressed.is_hole || (IS_CUT_BY_FLOOR && point.position.y < view.floor_height) {
        discard;
    }
    return dressed.surface;
}
