// The share of the lamps' light that reaches each site, as the ratio of shadowed to unshadowed
// light (Heitz and others, 2018). The few strongest lamps get a ray each, and one more ray, to a
// lamp chosen by its strength, stands for all the rest. Each site of a block aims at another part
// of a lamp, which makes the penumbra.
#include "stage/trace/lamp_list.wgsl"
#include "stage/trace/clipmap.wgsl"
#include "stage/trace/sites.wgsl"

// The share, and 1; or zeros where there is no lamp.
@group(0) @binding(3) var shares: texture_storage_2d<rgba16float, write>;

const NO_LIGHT = 1.0e-12;

fn strength_of(light: vec3f) -> f32 {
    return light.r + light.g + light.b;
}

fn facing(site: Site, flux: vec3f) -> f32 {
    const THROUGH_FABRIC = 0.4;
    let falling = dot(site.normal, flux);
    return max(falling, select(0.0, -THROUGH_FABRIC * falling, site.roughness < 0.0));
}

// Places in the site's list: the strongest first, and the one that stands for the rest as w.
struct Choice {
    lamps: vec4u,
    strengths: vec3f,
    rest: f32,
    total: vec3f,
    is_reached: bool, // By any lamp, even from behind.
}

fn choose(site: Site, near: LightList, lot: f32) -> Choice {
    var choice: Choice;
    var chance = lot;
    for (var index = 0u; index < near.count; index++) {
        let light = lamp_of(near, index);
        let flux = light_flux(light, site.position);
        let falling = light.intensity * facing(site, flux);
        choice.total += falling;
        choice.is_reached = choice.is_reached || dot(flux, flux) * strength_of(light.intensity) > 0.0;

        // It takes its place among the strongest, and whichever that pushes out joins the rest.
        var lamp = index;
        var strength = strength_of(falling);
        let beats = (vec3f(strength) > choice.strengths) & (vec3u(1u, 2u, 3u) < vec3u(siting.lamp_rays));
        if any(beats) {
            let last = vec3u(2u, 3u, 4u) == vec3u(siting.lamp_rays);
            let shifts = vec3<bool>(false, beats.xy) & beats;
            let lamps = select(select(choice.lamps.xyz, vec3u(lamp), beats), choice.lamps.xxy, shifts);
            let strengths = select(select(choice.strengths, vec3f(strength), beats), choice.strengths.xxy, shifts);
            lamp = dot(choice.lamps.xyz, vec3u(last));
            strength = dot(choice.strengths, vec3f(last));
            choice.lamps = vec4u(lamps, choice.lamps.w);
            choice.strengths = strengths;
        }

        // A reservoir of one (Chao, 1982), which stretches what is left of its one random number.
        choice.rest += strength;
        let share = strength / max(choice.rest, NO_LIGHT);
        let is_taken = chance < share;
        choice.lamps.w = select(choice.lamps.w, lamp, is_taken);
        chance = min(select((chance - share) / max(1.0 - share, NO_LIGHT), chance / max(share, NO_LIGHT), is_taken), 0.9999);
    }
    return choice;
}

fn visibility(site: Site, light: skl_light, spot: vec3f) -> f32 {
    const BURIED_GAP = 0.15; // A lamp this near a solid is in its thickening, so the ray stops...
    const SHORTFALL = 1.5;   // ...so many voxels short, and more if it is deep inside.
    let centre = mix(light.start, light.end, spot.z) - site.position;
    let way = centre + axes_across(normalize(centre)) * in_disc(spot.x, spot.y) * light.radius;
    let direction = normalize(way);
    var metres = length(way) - light.radius * sqrt(1.0 - spot.y);

    let end = site.position + direction * metres;
    let voxel = min(voxel_at(end, 0.0, spot.x), clipmap.coarsest);
    var end_gap = gap_in_level(end, voxel);
    if voxel_at(end, 0.0, spot.x) > clipmap.coarsest {
        end_gap = SKL_GAP_MOST;
    }
    metres -= select(0.0, (SHORTFALL - 2.0 * min(end_gap + SKL_THINNEST_HALF, 0.0)) * voxel, end_gap < BURIED_GAP);
    let normal = site.normal * select(1.0, sign(dot(site.normal, direction)), site.roughness < 0.0);
    let ray = Ray(site.position, normal, direction, metres, siting.lamp_spread, SKL_GAP_CLEAR, end_gap, spot.x);
    return 1.0 - march(ray, siting.lamp_steps).blocked;
}

fn arriving_share(site: Site, near: LightList, choice: Choice, spot: vec3f) -> vec3f {
    const NEGLIGIBLE = 0.02; // Of what has arrived. With less left to trace, it stops.
    const GREYNESS = 1.0e-3; // Keeps the ratio of a channel that has no light near the others'.
    var arrived = vec3f();
    var traced = vec3f();
    for (var ray = 0u; ray < siting.lamp_rays; ray++) {
        let left = max(choice.total - traced, vec3f());
        let is_rest = ray + 1u == siting.lamp_rays;
        let place = select(ray, 3u, is_rest);
        let strength = vec4f(choice.strengths, choice.rest)[place];
        if strength <= 0.0 || strength_of(left) < NEGLIGIBLE * strength_of(arrived) {
            break;
        }
        let light = lamp_of(near, choice.lamps[place]);
        let falling = select(light.intensity * (strength / strength_of(light.intensity)), left, is_rest);
        traced += falling;
        arrived += falling * visibility(site, light, spot);
    }
    return (arrived + GREYNESS * strength_of(arrived)) / (traced + GREYNESS * strength_of(traced) + NO_LIGHT);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) own: vec3u) {
    let texel = interleaved(group.xy, own.xy);
    var site = site_at(vec2i(texel));
    if is_outside(texel, textureDimensions(shares)) || site.metres <= 0.0 {
        return;
    }
    site.normal = normalize(site.normal);
    let spot = lattice(rank_of(texel), f32(SITE_RANKS));
    let near = lamps_at(site.position);
    let choice = choose(site, near, spot.x);
    // The rank's own number is the most even, so it goes along a tube and out from a lamp's centre.
    let share = arriving_share(site, near, choice, vec3f(spot.y, spot.x, spot.x));
    textureStore(shares, texel, vec4f(share, f32(choice.is_reached)));
}
