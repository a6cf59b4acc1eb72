// From a primitive's vertices to the surface at a fragment.
#include "stage/materials/patterns.wgsl"
#include "stage/geometry/shapes.wgsl"
#include "stage/surface.wgsl"

// Chosen for each pipeline, since a software adapter pays for both sides of a branch.
override IS_WET: bool = false;
override IS_CUT_BY_FLOOR: bool = false;
override IS_TWO_SIDED: bool = false;

// Across a tube, these average to 1.
const RIM_GLOW = 0.2;
const CORE_GLOW = 1.5;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) local: vec3f,
    @location(2) local_normal: vec3f,
    @location(3) @interpolate(flat) rotation: vec4f,
    @location(4) @interpolate(flat) inner_and_metallic: vec4f, // Half the box inside the bevels.
    @location(5) @interpolate(flat) color: vec4f,
    @location(6) @interpolate(flat) glow_and_roughness: vec4f,
    @location(7) @interpolate(flat) pattern: vec4f, // Its colour and size.
    @location(8) @interpolate(flat) offset_wetness_bevel: vec4f,
    @location(9) @interpolate(flat) face_and_core: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> Fragment {
    let instance = instances[which];
    let corner = vertices[index];
    var out: Fragment;
    out.local = local_position(corner, instance);
    out.position = placed(out.local, instance);
    out.pixel = view.to_clip * vec4f(out.position, 1.0);
    out.local_normal = normalize(corner.normal / instance.scale);
    out.rotation = instance.rotation;
    out.inner_and_metallic = vec4f(0.5 * instance.scale - instance.bevel, instance.metallic);
    out.color = instance.color;
    out.glow_and_roughness = vec4f(instance.glow, instance.roughness);
    out.pattern = vec4f(instance.pattern_color, instance.pattern_size);
    out.offset_wetness_bevel = vec4f(pattern_offset(instance.seed), instance.wetness, instance.bevel);
    out.face_and_core = vec2f(face_number(instance.seed, corner.face), instance.core);
    return out;
}

fn surface_of(in: Fragment) -> Surface {
    let axes = face_axes(in.local_normal);
    let bevel = in.offset_wetness_bevel.w;
    var normal = bevelled(in.local_normal, in.local, in.inner_and_metallic.xyz, bevel);
    if IS_TWO_SIDED {
        normal *= select(1.0, -1.0, dot(normal, cross(dpdy(in.local), dpdx(in.local))) < 0.0);
    }
    let footprint = abs(dpdx(in.local) * axes) + abs(dpdy(in.local) * axes) + 1.0e-3 * in.pattern.w;
    let is_top = abs(rotate(in.rotation, in.local_normal).y) > 0.9;
    let ray = rotate(in.rotation * vec4f(-1.0, -1.0, -1.0, 1.0), in.position - view.eye);
    let place = Place(in.local * axes, footprint, is_top, (in.inner_and_metallic.xyz + bevel) * axes,
                      sight_on(axes, in.local_normal, ray));

    var finish = Finish(in.color.rgb, in.glow_and_roughness.rgb, in.glow_and_roughness.w, vec2f());
    finish = patterned(finish, firstTrailingBit(PATTERNS), place, in.pattern, in.offset_wetness_bevel.xy);
    if IS_WET {
        finish = wet(finish, place, in.offset_wetness_bevel.z);
    }
    if IS_CUT_BY_FLOOR && in.position.y < view.floor_height {
        discard;
    }
    let bumped = rotate(in.rotation, normalize(normal - axes * finish.slope));
    let facing = dot(bumped, normalize(view.eye - in.position));
    let squared = facing * facing;
    let glow = finish.glow * mix(1.0, RIM_GLOW + CORE_GLOW * squared * squared, in.face_and_core.y);
    return Surface(in.position, bumped, finish.albedo, glow, finish.roughness,
                   in.inner_and_metallic.w, false);
}
