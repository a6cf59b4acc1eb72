// Ambient and specular occlusion at the sites. The screen gives each wedge a horizon, and a ray is
// traced only through what that leaves open, so nothing is counted twice.
#include "stage/trace/clipmap.wgsl"
#include "stage/trace/horizon.wgsl"

// The open measure, the whole measure, and the openness of the specular lobe.
@group(0) @binding(3) var occlusion: texture_storage_2d<rgba16float, write>;

override HAS_SCREEN: bool;
override HAS_TRACED: bool;

const SLIGHTEST_MEASURE = 0.02; // A wedge's mean is 0.5. One with less is not worth a ray.
const REACH_OF_SCALE = 0.25;
const REACH_OF_DISTANCE = 0.125;

fn wedge_of(site: Site, to_eye: vec3f, turn: f32) -> Wedge {
    const LEAST_FACING = 0.01;
    let right = normalize(view.ray_step_x - to_eye * dot(view.ray_step_x, to_eye));
    let side = mat2x3f(right, cross(to_eye, right)) * in_disc(turn, 1.0);
    return Wedge(to_eye, side, vec2f(max(dot(site.normal, to_eye), LEAST_FACING), dot(site.normal, side)));
}

fn traced_openness(site: Site, direction: vec3f, reach: f32, dither: f32, steps: u32) -> f32 {
    const SPREAD = 0.06;
    const SOFTNESS = 0.9;
    let spread = SPREAD * (1.0 + dither);
    return 1.0 - march(Ray(site.position, site.normal, direction, reach, spread, SOFTNESS, NO_END, dither), steps).blocked;
}

// One direction of the lobe. The sky's own picture has the ground in it, so a ray that goes down
// is short.
fn specular_openness(site: Site, to_eye: vec3f, reach: f32, spot: vec2f, dither: f32) -> f32 {
    const UPWARD_REACH = 3.0;
    const DOWNWARD_REACH = 0.2;
    let alpha = site.roughness * site.roughness;
    let middle = normalize(mix(reflect(-to_eye, site.normal), site.normal, alpha));
    let stray = middle + axes_across(middle) * in_disc(spot.x, spot.y) * (1.5 * alpha);
    let direction = normalize(stray - site.normal * min(2.0 * dot(stray, site.normal), 0.0));
    let share = mix(DOWNWARD_REACH, UPWARD_REACH, smoothstep(-0.15, 0.1, direction.y));
    return traced_openness(site, direction, share * reach, dither, 2u * siting.occlusion_steps);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) own: vec3u) {
    let texel = interleaved(group.xy, own.xy);
    var site = site_at(vec2i(texel));
    if is_outside(texel, textureDimensions(occlusion)) || site.metres <= 0.0 {
        return;
    }
    site.normal = normalize(site.normal);
    let to_eye = normalize(view.eye - site.position);
    let reach = max(REACH_OF_SCALE * siting.scale, REACH_OF_DISTANCE * site.metres);
    let rank = rank_of(texel);
    let dither = lattice(rank, f32(SITE_RANKS)).z;
    var traced = site;
    if HAS_TRACED {
        traced.position = ray_start(site.position, site.normal, to_eye, dither);
    }
    let wedges = 2u * siting.slices;
    var sums = vec2f();
    for (var index = 0u; index < wedges; index++) {
        let spot = lattice(f32(index * SITE_RANKS) + rank, f32(wedges * SITE_RANKS));
        let wedge = wedge_of(site, to_eye, spot.x);
        var horizon = acos(clamp(lowest_cosine(wedge), -1.0, 1.0));
        let whole = measure_to(wedge, horizon);
        if HAS_SCREEN {
            horizon = acos(clamp(horizon_cosine(wedge, site, texel, spot.z), -1.0, 1.0));
        }
        var open = measure_to(wedge, horizon);
        if HAS_TRACED {
            if open > SLIGHTEST_MEASURE {
                let direction = direction_at(wedge, spot.y * open, horizon);
                open *= traced_openness(traced, direction, reach, dither, siting.occlusion_steps);
            } else {
                sums -= open;
            }
        }
        sums += vec2f(open, whole);
    }
    var specular = 1.0;
    if HAS_TRACED {
        specular = specular_openness(traced, to_eye, reach, lattice(rank, f32(SITE_RANKS)).xy, dither);
    }
    textureStore(occlusion, texel, vec4f(sums, specular, 0.0));
}
