// What has been found at the sites, for the passes that filter it.
#include "stage/trace/sites.wgsl"

@group(0) @binding(3) var occlusion: texture_2d<f32>;
@group(0) @binding(4) var shares: texture_2d<f32>;

override HAS_OCCLUSION: bool;
override HAS_LAMPS: bool;

// The first column is the occlusion, and a weight. The second is the lamps' share times how sure
// that is, and how sure.
alias Signals = mat2x4f;

struct Sums {
    kin: Signals,    // From the sites that are on a point's own surface...
    nearby: Signals, // ...and from all at about its depth.
}

fn add_site(sums: ptr<function, Sums>, texel: vec2i, weight: f32, own: Site) {
    const SLACK_SITES = 2.5;
    const NEAR_SHARE = 0.03; // Of the distance.
    let site = site_at(texel);
    let within = clamp(texel, vec2i(), vec2i(textureDimensions(sites)) - 1);
    var found = Signals(vec4f(0.0, 0.0, 0.0, 1.0), vec4f());
    if HAS_OCCLUSION {
        found[0] = vec4f(textureLoad(occlusion, within, 0).xyz, 1.0);
    }
    if HAS_LAMPS {
        found[1] = textureLoad(shares, within, 0);
    }
    let slack = SLACK_SITES * siting.spacing * pixel_angle() * own.metres;
    let level = saturate(1.5 - 1.5 * abs(dot(own.position - site.position, site.normal)) / slack);
    let facing = saturate(2.0 * dot(own.normal, site.normal) - 0.8);
    let apart = (site.metres - own.metres) / (NEAR_SHARE * own.metres);
    let nearness = 1.0 / (1.0 + apart * apart);
    let solid = select(0.0, weight, site.metres > 0.0);
    (*sums).kin += found * (solid * level * facing);
    (*sums).nearby += found * (solid * nearness * nearness);
}

// A surface with less than `enough` weight of its own, such as a ledge or a blade of grass, would
// be noisy, and takes the rest from what is nearby. With nothing there either, it is open.
fn mean_of(sums: Sums, enough: f32) -> Signals {
    const NO_WEIGHT = 1.0e-20;
    let lacking = max(enough - sums.kin[0].w, 0.0);
    let borrowed = min(lacking / (sums.nearby[0].w + NO_WEIGHT), 1.0);
    let total = sums.kin + sums.nearby * borrowed + Signals(vec4f(NO_WEIGHT), vec4f());
    return total * (1.0 / total[0].w);
}
