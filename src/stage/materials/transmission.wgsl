// Glass that tints what is behind it, and bends it. skl_stage_add_transmission binds what it needs.
#include "stage/materials/glazing.wgsl"
#include "stage/materials/maps.wgsl"
#include "stage/materials/refraction.wgsl"

@group(0) @binding(11) var backdrop: texture_2d<f32>;

override TRANSMITS: bool = false; // Whether any material does.

// Premultiplied. Blending cannot tint, so it lets through only what all colours share, and the rest
// comes from the copy. A thin pane therefore still shows the glass behind it.
fn glazed_prop(found: Mapped, material: u32, pixel: vec4f) -> vec4f {
    var at = shading_of(found.surface);
    let clear = select(0.0, found.transmission, TRANSMITS) * found.opacity;
    let passed = at.diffuse * clear + (1.0 - found.opacity) * (1.0 - mirrored_share(at).g * (1.0 - found.surface.metallic));
    var bent = vec3f();
    var blended = min(passed.r, min(passed.g, passed.b));
    if TRANSMITS {
        let glass = material_texel(material, SKL_TEXEL_GLASS);
        let way = refract(-at.to_eye, at.normal, 1.0 / glass.y) * glass.z;
        let straight = textureLoad(backdrop, vec2u(pixel.xy), 0).rgb;
        let is_thick = glass.z > 0.0 && clear > 0.0;
        blended = select(blended, 0.0, is_thick);
        bent = select(straight, refracted(at.position + way, distance_at(pixel.z), straight), is_thick);
    }
    at.diffuse *= found.opacity - clear;
    let own = min(found.surface.glow * found.opacity + forward_radiance(at), vec3f(BRIGHTEST));
    return from_afar(vec4f(own + (passed - blended) * bent, 1.0 - blended), at, pixel);
}
