// Bodies in a host's frame, lit by its sun, its sky and its lamps.
#include "draw/figure_finish.wgsl"
#include "draw/lamplight.wgsl"
#include "draw/veil.wgsl"
#include "draw/view.wgsl"

@group(0) @binding(7) var depths: texture_2d<f32>;
@group(0) @binding(8) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(9) var<storage> veil_tints: array<vec2u>;

// Clear bodies are blended, and test the depth themselves.
override IS_CLEAR: bool;

const DIELECTRIC_REFLECTANCE = 0.04;
const LEAST_ALPHA = 0.025; // The sun has a size.
const GROUND_SHARE = 0.35; // Of the light of the sky.

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> FigurePoint {
    var point = figure_point(index);
    point.pixel = view.camera.to_clip * vec4f(point.position, 1.0);
    return point;
}

fn ambient_from(direction: vec3f) -> vec3f {
    return view.camera.ambient_color.rgb * (1.0 + 0.35 * direction.y);
}

fn surroundings(direction: vec3f, roughness: f32) -> vec3f {
    let sky = mix(view.camera.horizon_color.rgb, view.camera.sky_color.rgb, sqrt(saturate(direction.y)));
    let sharp = mix(GROUND_SHARE * view.camera.ambient_color.rgb, sky, smoothstep(-0.15, 0.05, direction.y));
    return mix(sharp, ambient_from(direction), saturate(1.5 * roughness));
}

// Premultiplied.
fn lit(finish: FigureFinish, position: vec3f) -> vec4f {
    let to_eye = -ray_to(position);
    let alpha = max(finish.roughness * finish.roughness, LEAST_ALPHA);
    let lamps = lamplight_on(position, finish.normal, to_eye, alpha);
    let facing = saturate(dot(finish.normal, to_eye));
    let sunward = dot(finish.normal, view.camera.to_sun);
    let sun = view.camera.sun_color.rgb;
    let pigment = finish.albedo * (1.0 - finish.metallic);
    let diffuse = pigment + f32(finish.is_fabric) * fabric_sheen(pigment, facing, finish.roughness);
    let through = f32(finish.is_fabric || IS_CLEAR) * fabric_translucency(pigment);
    let scattered = diffuse * (ambient_from(finish.normal) + sun * saturate(sunward) + lamps.front) +
                    through * (sun * saturate(-sunward) + lamps.back);

    let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), finish.albedo, finish.metallic);
    let grazing = max(vec3f(1.0 - finish.roughness), reflectance);
    let share = mix(reflectance, grazing, pow(1.0 - facing, 5.0));
    let highlight = lobe_toward(view.camera.to_sun, finish.normal, to_eye, alpha) * saturate(sunward);
    let mirrored = share * surroundings(reflect(-to_eye, finish.normal), finish.roughness) +
                   reflectance * (sun * highlight + lamps.highlight);
    // A slanting ray goes through more of a clear surface.
    let cover = select(1.0, 1.0 - pow(1.0 - finish.opacity, 1.0 / (0.5 + facing)), IS_CLEAR);
    return vec4f(min((scattered + finish.glow) * cover + mirrored, vec3f(LARGEST_HALF)), cover);
}

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> @location(0) vec4f {
    let color = lit(figure_finish(point, is_front_facing), point.position);
    if !IS_CLEAR {
        return color;
    }
    let pixel = vec2u(point.pixel.xy);
    let depth = depth_of(point.position);
    let in_front = step(vec2f(depth), scene_depths(depths, pixel));
    return veiled(color, pixel, depth, view.fluid_pixels, view.width) * 0.5 * (in_front.x + in_front.y);
}
