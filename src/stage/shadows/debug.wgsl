// The first mapped light's cascades in red, green, blue and yellow, and its shadows.
#include "stage/gbuffer.wgsl"
#include "stage/shadows/shadows.wgsl"

@group(0) @binding(5) var<uniform> to_light: vec4f; // A place, or with a w of 0 a direction.
@group(0) @binding(6) var picture: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let depth = textureLoad(depths, id.xy, 0).x;
    if is_outside(id.xy, textureDimensions(picture)) || depth <= 0.0 {
        return;
    }
    var tints = array(vec3f(0.9, 0.2, 0.2), vec3f(0.2, 0.8, 0.2), vec3f(0.2, 0.3, 0.9), vec3f(0.9, 0.8, 0.2));
    let at = shading_of(read_surface(id.xy, depth));
    let chain = shadows.chains[0].xy;
    var tint = vec3f(0.5);
    for (var map = chain.y; map > chain.x; map--) {
        tint = mix(tint, tints[map - 1u - chain.x], map_hold(map - 1u, at.position));
    }
    let toward = normalize(to_light.xyz - at.position * to_light.w);
    let light = mapped_shadow(0u, at, toward, vec2f(id.xy)) * saturate(0.5 + dot(at.normal, toward));
    textureStore(picture, id.xy, vec4f(tint * (0.15 + 0.85 * light), 1.0));
}
