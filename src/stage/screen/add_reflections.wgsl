// Where an image was found, it takes the place of the sky that compose.wgsl had the surface mirror.
#include "stage/screen/card.wgsl"
#include "stage/screen/imaged.wgsl"
#include "stage/screen/sketch.wgsl"
#include "stage/screen/surroundings.wgsl"

@group(0) @binding(7) var<uniform> sky: skl_stage_sky;
@group(0) @binding(8) var picture: texture_2d<f32>;
@group(0) @binding(9) var opennesses: texture_2d<f32>;
@group(0) @binding(10) var reflections: texture_2d<f32>;
@group(0) @binding(11) var lit: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(lit)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    let surface = read_surface(id.xy, depth);
    var radiance = textureLoad(picture, id.xy, 0).rgb;
    if depth > 0.0 && surface.roughness < SKL_SCREEN_ROUGHEST {
        let at = shading_of(surface);
        let image = enlarged(reflections, id.xy, depth, surface.normal, surface.roughness);
        let replaced = image.a * surroundings(at) * texel_or_blank(opennesses, id.xy).g;
        let clearness = haze_transmittance(-at.to_eye, distance(at.position, view.eye));
        radiance += (image.rgb - replaced) * mirrored_share(at) * (glossiness(at) * clearness);
    }
    textureStore(lit, id.xy, carded(max(radiance, vec3f()), id.xy, depth));
}
