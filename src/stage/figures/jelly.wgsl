// The nearest clear body at each pixel. It bends the picture behind it, and dyes and clouds it by
// the length of the way through.
#include "stage/figures/surface.wgsl"
#include "stage/materials/glazing.wgsl"
#include "stage/materials/refraction.wgsl"

@group(0) @binding(8) var backdrop: texture_2d<f32>; // See backdrop.wgsl.
@group(0) @binding(9) var joined: texture_2d<f32>;   // See join_drops.wgsl.

const REFRACTIVE_INDEX = 1.4;
const LONGEST_WAY = 2.0; // In thicknesses.
const BENDING = 0.75;    // Of the way through, over which the ray is taken to be bent.
const TRAPPED_SHARE = 0.7;
const LONE_DROP = 0.12;  // Its thickness, over that of a pool.
const PANEL_SPAN = vec2f(0.36, 0.24); // Radians, to either side.

struct Seen {
    @location(0) color: vec4f,
    @location(1) face: vec4f, // For the G-buffer's glow.
    @location(2) travel: vec4f,
}

// 1 within a soft-edged panel round `centre`.
fn panel(centre: vec3f, direction: vec3f) -> f32 {
    let across = normalize_or(cross(centre, vec3f(0.0, 1.0, 0.0)), vec3f(1.0, 0.0, 0.0));
    let offset = abs(vec2f(dot(direction, across), dot(direction, cross(across, centre)))) / PANEL_SPAN;
    let inside = smoothstep(vec2f(-1.15), vec2f(-0.85), -offset);
    return inside.x * inside.y * step(0.0, dot(direction, centre));
}

// A point of light would leave a wet surface looking matt, so the first light is also seen as a
// panel: on the near side, and dyed on the inside of the far one, which is taken to be a ball's.
fn glints(at: Shading, bent: vec3f, dye: vec3f) -> vec3f {
    let light = lights.list[0];
    let to_light = normalize_or(light.start - at.position, at.normal);
    var facing_it = at;
    facing_it.normal = to_light;
    facing_it.diffuse = vec3f(PI);
    facing_it.within = vec3f();
    var irradiance = light_from(light, facing_it, 0.0) * f32(lights.count > 0u);
    if lights.shadow_count > 0u {
        irradiance *= mapped_shadow(0u, at, light.start - at.position, vec2f());
    }
    let inner = reflect(bent, reflect(at.normal, bent));
    let near = mirrored_share(at) * panel(to_light, at.reflected);
    let far = DIELECTRIC_REFLECTANCE * dye * smoothstep(0.55, 1.0, dot(inner, to_light));
    let polish = saturate(1.0 - 2.5 * at.roughness);
    return irradiance * polish * (near + far) / (4.0 * PANEL_SPAN.x * PANEL_SPAN.y);
}

@fragment
fn fragment(point: FigurePoint, @builtin(front_facing) is_front_facing: bool) -> Seen {
    var surface = figure_surface(point, is_front_facing);
    let opacity = figures[point.ids.x].color.a;
    let behind = textureLoad(backdrop, vec2u(point.pixel.xy), 0);
    let near = distance_at(point.pixel.z);
    let thickness = figure_thickness(point);
    var bulk = 1.0;
    if is_liquid(point.ids.x) {
        let drops = textureLoad(joined, vec2u(point.pixel.xy), 0);
        surface.normal = normalize_or(drops.xyz, surface.normal);
        bulk = mix(LONE_DROP, 1.0, drops.w * drops.w);
    }
    var at = shading_of(surface);

    // A bent ray goes further through the rim than a straight one would.
    let straight = (behind.a - near) * distance(view.eye, at.position) / near;
    let rim = select(0.35, 0.25, FORM == SKL_FIGURE_GRAINS);
    let way = mix(clamp(straight / thickness, 0.0, LONGEST_WAY), 1.0, rim) * bulk;
    let bent = refract(-at.to_eye, at.normal, 1.0 / REFRACTIVE_INDEX);
    let beyond = refracted(at.position + bent * (BENDING * way * thickness), near, behind.rgb);

    let dye = dye_of(surface.albedo);
    let cloud = 1.0 - pow(1.0 - opacity, way * opacity);
    let depth_color = at.diffuse * pow(dye, vec3f(0.5 * way - 0.3));
    at.diffuse = 0.2 * cloud * depth_color;
    at.through = 0.7 * cloud * depth_color;
    at.within = 0.3 * cloud * depth_color;
    // Toward the outline, much of the light is mirrored back inside.
    let trapped = TRAPPED_SHARE * smoothstep(0.35, 0.85, 1.0 - at.facing) * f32(FORM != SKL_FIGURE_GRAINS);
    let passes = pow(dye, vec3f(0.9 * way + 2.0 * trapped)) * (1.0 - trapped) * (1.0 - cloud) *
                 (1.0 - mirrored_share(at).g);
    let radiance = forward_radiance(at) + glints(at, bent, dye) + surface.glow * cloud;
    let own = from_afar(vec4f(radiance, 1.0), at, point.pixel);
    let color = own.rgb + mix(behind.rgb, beyond * passes, own.a);
    return Seen(vec4f(color, 0.0), vec4f(vec3f(), figure_face(point, is_front_facing)),
                vec4f(point.travel, 0.0));
}
