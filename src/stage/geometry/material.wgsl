// From a spot on a prop to its surface.
#include "stage/geometry/listed.wgsl"
#include "stage/materials/maps.wgsl"
#include "stage/materials/patterns.wgsl"
#include "stage/surface.wgsl"

override IS_WET: bool = false; // Whether any prop is.

// Across a tube, these average to 1.
const RIM_GLOW = 0.2;
const CORE_GLOW = 1.5;

// What a pixel sees, in the prop's own axes, and how that changes to the right and downward.
struct Spot {
    local: vec3f,
    local_dx: vec3f,
    local_dy: vec3f,
    normal: vec3f, // Before it is scaled.
    normal_dx: vec3f,
    normal_dy: vec3f,
    uv: vec2f,
    uv_dx: vec2f,
    uv_dy: vec2f,
}

// Neon that has been widened gives no more light than it did.
fn glow_of(prop: skl_stage_instance, pose: Pose, eye: vec3f) -> vec3f {
    let widened = silhouette(pose.scale, eye);
    return prop.glow * select(1.0, silhouette(prop.scale, eye) / widened, pose.is_thin && widened > 0.0);
}

fn surface_at(prop: skl_stage_instance, pose: Pose, spot: Spot) -> Mapped {
    let eye = local_eye(pose, draw);
    let outward = normalize_or(spot.normal / pose.scale, vec3f(0.0, 1.0, 0.0));
    let axes = face_axes(outward);
    let is_back = has(pose.flags, SKL_PROP_TWO_SIDED) && dot(outward, cross(spot.local_dy, spot.local_dx)) < 0.0;
    let normal = bevelled(outward, spot.local, 0.5 * pose.scale - prop.bevel, prop.bevel) * select(1.0, -1.0, is_back);
    let footprint = abs(spot.local_dx * axes) + abs(spot.local_dy * axes) + 1.0e-3 * prop.pattern_size;
    let is_top = abs(rotate(pose.rotation, outward).y) > 0.9;
    let place = Place(spot.local * axes, footprint, is_top, 0.5 * abs(pose.scale) * axes,
                      sight_on(axes, outward, spot.local - eye));

    var finish = Finish(prop.color.rgb, glow_of(prop, pose, eye), prop.roughness, vec2f());
    finish = patterned(finish, prop.pattern, place, vec4f(prop.pattern_color, prop.pattern_size),
                       pattern_offset(prop.seed));
    if IS_WET {
        if prop.wetness > 0.0 {
            finish = wet(finish, place, prop.wetness);
        }
    }
    let bumped = normalize(normal - axes * finish.slope);
    let facing = dot(bumped, normalize(eye - spot.local));
    let squared = facing * facing;
    let core = select(prop.core, 0.0, pose.is_thin);
    let glow = finish.glow * mix(1.0, RIM_GLOW + CORE_GLOW * squared * squared, core);
    let surface = Surface(placed(spot.local, pose), rotate(pose.rotation, bumped), finish.albedo, glow,
                          finish.roughness, prop.metallic, false);
    var found = mapped(surface, prop.color.a, prop.material,
                       MapPlace(spot.uv, spot.uv_dx, spot.uv_dy, rotate(pose.rotation, spot.local_dx),
                                rotate(pose.rotation, spot.local_dy)));
    let to_unit = 1.0 / (pose.scale * max(length(spot.normal / pose.scale), 1.0e-20));
    found.surface.roughness = roughened(found.surface.roughness,
                                        normal_variance(spot.normal_dx * to_unit, spot.normal_dy * to_unit));
    return found;
}
