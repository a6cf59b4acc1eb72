// The G-buffer, for passes that read it. skl_stage_add_gbuffer binds it.
#include "stage/surface.wgsl"
#include "stage/view.wgsl"

@group(0) @binding(1) var albedos: texture_2d<f32>;
@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var glows: texture_2d<f32>;
@group(0) @binding(4) var depths: texture_2d<f32>;

override HAS_FABRIC: bool = true;

fn read_surface(pixel: vec2u, depth: f32) -> Surface {
    let albedo = textureLoad(albedos, pixel, 0);
    let normal = textureLoad(normals, pixel, 0);
    let is_fabric = HAS_FABRIC && normal.w < 0.0;
    return Surface(position_at(vec2f(pixel), depth), normalize(normal.xyz),
                   albedo.rgb * albedo.rgb, textureLoad(glows, pixel, 0).rgb,
                   select(normal.w, -1.0 - normal.w, is_fabric), albedo.a, is_fabric);
}

// Of a screen-sized texture, which is one texel while its feature is off.
fn texel_or_blank(image: texture_2d<f32>, pixel: vec2u) -> vec4f {
    return textureLoad(image, min(pixel, textureDimensions(image) - 1u), 0);
}
