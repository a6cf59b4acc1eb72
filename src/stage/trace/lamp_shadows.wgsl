// The share of the lamps' light that reaches each site, as the ratio of shadowed to unshadowed
// light (Heitz and others, 2018). The few strongest lamps get a ray each, and one more ray, to a
// lamp chosen by its strength, stands for all the rest. Each site of a block aims at another part
// of a lamp, which makes the penumbra.
#include "stage/lights/lights.wgsl"
#include "stage/trace/clipmap.wgsl"
#include "stage/trace/sites.wgsl"

// The share times how sure it is, and how sure. That is 0 where there is no lamp.
@group(0) @binding(3) var shares: texture_storage_2d<rgba16float, write>;

const NO_LIGHT = 1.0e-20;
const LEAST_LIGHT = 1.0e-14;
const WALL_GAP = 0.12; // Voxels. A lamp must be so far from a wall for rays to reach it.

fn strength_of(light: vec3f) -> f32 {
    return light.r + light.g + light.b;
}

// A lamp behind a site may still light a bump or a curve beside it, so it is traced if no other is.
fn facing(site: Site, flux: vec3f) -> f32 {
    const THROUGH_FABRIC = 0.4;
    const FROM_BEHIND = 1.0e-4;
    let falling = dot(site.normal, flux);
    return max(falling, -falling * select(FROM_BEHIND, THROUGH_FABRIC, site.roughness < 0.0));
}

// Places in the site's list: the strongest first, and the one that stands for the rest as w.
struct Choice {
    lamps: vec4u,
    strengths: vec3f,
    rest: f32,
    total: vec3f,
    head_on: f32, // The strength that they would have if it faced each.
}

fn choose(site: Site, near: LightList, lot: f32) -> Choice {
    var choice: Choice;
    var chance = lot;
    for (var index = 0u; index < near.count; index++) {
        var light = any_lamp_of(near, index);
        if is_mapped(light) {
            let map = (light.flags >> SKL_LIGHT_MAP_BIT) % SKL_STAGE_MAX_SHADOWS;
            light.intensity *= beyond_map(map, light, site.position);
        }
        let flux = light_flux(light, site.position);
        let falling = light.intensity * facing(site, flux);
        choice.total += falling;
        choice.head_on += length(flux) * strength_of(light.intensity);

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

// Where rays to a lamp end.
struct Aim {
    centre: vec3f,
    voxel: f32,
    gap: f32,
}

// A lamp in the thickening of a wall is moved out on its own side. One that is truly inside a solid
// stays there.
fn aim_at(centre: vec3f, to_site: vec3f, dither: f32) -> Aim {
    const AXES = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    let voxel = voxel_at(centre, 0.0, dither);
    if voxel > clipmap.coarsest {
        return Aim(centre, voxel, SKL_GAP_MOST);
    }
    let gap = gap_in_level(centre, voxel);
    if gap >= WALL_GAP || gap < -SKL_THINNEST_HALF - SKL_GAP_SOLID {
        return Aim(centre, voxel, gap);
    }
    let moved = centre + way_out(centre, voxel, AXES, 3u, normalize(to_site));
    return Aim(moved, voxel, gap_in_level(moved, voxel));
}

// `spot` is how far along and out from the lamp's middle to aim, which way, and a dither.
fn visibility(site: Site, light: skl_light, spot: vec3f) -> f32 {
    const SHORTFALL = 1.5; // Voxels, by which a ray stops short of a buried lamp, and by its depth.
    let middle = mix(light.start, light.end, spot.x);
    let aim = aim_at(middle, site.position - middle, spot.z);
    let room = select(max(aim.gap - WALL_GAP, 0.0) * aim.voxel, light.radius, aim.gap > SKL_GAP_MOST - SKL_GAP_CLEAR);
    let radius = min(light.radius, room);
    let centre = aim.centre - site.position;
    let way = centre + axes_across(normalize(centre)) * in_disc(spot.y, spot.x) * radius;
    let direction = normalize(way);
    let shortfall = select(0.0, SHORTFALL - 2.0 * min(aim.gap, 0.0), aim.gap < WALL_GAP);
    let normal = site.normal * select(1.0, sign(dot(site.normal, direction)), site.roughness < 0.0);
    let ray = Ray(site.position, normal, direction, length(way) - shortfall * aim.voxel, siting.lamp_spread,
                  SKL_GAP_CLEAR, aim.gap - radius / aim.voxel, spot.z);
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
        let light = any_lamp_of(near, choice.lamps[place]);
        let falling = select(light.intensity * (strength / strength_of(light.intensity)), left, is_rest);
        traced += falling;
        arrived += falling * visibility(site, light, select(spot, spot.zyx, is_rest));
    }
    return (arrived + GREYNESS * strength_of(arrived)) / (traced + GREYNESS * strength_of(traced) + NO_LIGHT);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) own: vec3u) {
    const GRAZING = 0.2; // As a cosine. A site with less of the light gives way to its neighbours.
    const LEAST_SURE = 0.02;
    let texel = interleaved(group.xy, own.xy);
    var site = site_at(vec2i(texel));
    if is_outside(texel, textureDimensions(shares)) || site.metres <= 0.0 {
        return;
    }
    site.normal = normalize(site.normal);
    let spot = lattice(rank_of(texel), f32(SITE_RANKS));
    let near = lamps_at(site.position);
    let choice = choose(site, near, spot.x);
    site.position = ray_start(site.position, site.normal, normalize(view.eye - site.position), spot.z);
    let share = arriving_share(site, near, choice, spot);
    let strength = strength_of(choice.total);
    let sureness = select(0.0, clamp(strength / (GRAZING * choice.head_on), LEAST_SURE, 1.0), strength > LEAST_LIGHT);
    textureStore(shares, texel, vec4f(share, 1.0) * sureness);
}
