// Fills the G-buffer where terrain or grass is seen.
#include "draw/surfaces.wgsl"
#include "stage/gbuffer_targets.wgsl"
#include "stage/land/reading.wgsl"
#include "stage/land/soil.wgsl"

@group(0) @binding(5) var albedos: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var normals: texture_storage_2d<rgba16float, write>;
@group(0) @binding(7) var glows: texture_storage_2d<rgba16float, write>;
@group(0) @binding(8) var travels: texture_storage_2d<rgba16float, write>;

override IS_HELD_OUT: bool;

fn unpacked_color(bits: u32) -> vec3f {
    let root = unpack4x8unorm(bits).rgb;
    return root * root;
}

// A blade is a fabric for the light that comes through it, but has no loose fibres. This is the
// albedo that gives `color` once their sheen has been added.
fn without_sheen(color: vec3f, facing: f32, roughness: f32) -> vec3f {
    let sheen = fabric_sheen(vec3f(1.0), facing, sheen_of(roughness));
    let root = 0.5 * (sqrt(sheen * sheen + 4.0 * color) - sheen);
    return root * root;
}

// `place` is from the middle of the head, to 1 at its rim.
fn flower_color(petals: vec3f, place: vec2f) -> vec3f {
    const HEART = vec3f(0.8, 0.45, 0.02);
    let radius = length(place);
    let gaps = 0.5 + 0.5 * cos(10.0 * atan2(place.y, place.x + 1.0e-6));
    return mix(HEART, petals * (1.0 - 0.35 * gaps), smoothstep(0.3, 0.42, radius));
}

fn blade_surface(blade: skl_stage_blade, position: vec3f, along: f32, across: f32) -> Surface {
    let head = unpack4x8unorm(blade.head_color).w;
    let is_head = head < 1.0 && along > head;
    let blending = max(blade.blending, f32(is_head));
    let to_eye = normalize(view.eye - position);
    let tangent = blade.tip * along + vec3f(0.0, blade.knee * (1.0 - 2.0 * along) + 1.0e-5, 0.0);
    let flat = normalize(cross(blade.side, tangent) + 1.0e-6 * to_eye);
    let front = flat * select(1.0, -1.0, dot(flat, to_eye) < 0.0);
    let own = normalize(front + blade.side * (0.5 * across) + 0.15 * to_eye + 0.25 * blade.turf_normal);
    let lean = clamp(4.0 * dot(blade.side, blade.tip) / (length(blade.tip) + 1.0e-6), -1.0, 1.0);
    let among = normalize(blade.turf_normal + blade.side * ((1.0 - blade.shade) * (0.9 * across + lean)));
    let normal = normalize(mix(own, among, blending) + 1.0e-4 * to_eye);

    let leaf = mix(unpacked_color(blade.root_color), unpacked_color(blade.tip_color), along * sqrt(along));
    let rib = 1.0 - 0.18 * (1.0 - blending) * saturate(1.0 - 4.0 * abs(across));
    let petals = unpacked_color(blade.head_color);
    let flower = flower_color(petals, vec2f(0.9 * across, 1.0 - 2.0 * (1.0 - along) / max(1.0 - head, 1.0e-3)));
    let color = select(leaf * rib, mix(petals, flower, unpack4x8unorm(blade.tip_color).w), is_head);
    let shade = mix(blade.shade, 1.0, smoothstep(0.0, 0.8, along));
    let roughness = mix(mix(0.9, blade.roughness, shade), CANOPY, blending);
    return Surface(position, normal, without_sheen(color * shade, saturate(dot(normal, to_eye)), roughness),
                   vec3f(), roughness, 0.0, true);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(seens)) {
        return;
    }
    let seen = textureLoad(seens, id.xy, 0).x;
    if (seen >> SKL_SEEN_SHIFT) < SKL_SEEN_TERRAIN {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    let position = position_at(vec2f(id.xy), depth);
    var surface: Surface;
    var travel = vec3f();
    if (seen >> SKL_SEEN_SHIFT) == SKL_SEEN_GRASS {
        let blade = blades[land_item(seen)];
        let shares = land_steps(seen) / vec2f(f32(SKL_LAND_ALONG), f32(SKL_LAND_ACROSS));
        surface = blade_surface(blade, position, shares.x, 2.0 * shares.y - 1.0);
        travel = blade.travel * (shares.x * shares.x);
    } else {
        surface = ground_surface(grounds[patches[land_item(seen)].ground], position, pixel_angle() * distance_at(depth));
    }
    var targets = targets_of(surface, land_face(seen), travel);
    if IS_HELD_OUT {
        targets.glow.r = -1.0;
    }
    textureStore(albedos, id.xy, targets.albedo);
    textureStore(normals, id.xy, targets.normal);
    textureStore(glows, id.xy, targets.glow);
    textureStore(travels, id.xy, targets.travel);
}
