// From a point of a figure to the surface there.
#include "draw/figure.wgsl"
#include "draw/surfaces.wgsl"

struct FigureFinish {
    albedo: vec3f,
    opacity: f32,
    normal: vec3f,
    roughness: f32,
    glow: vec3f,
    metallic: f32,
    is_fabric: bool,
}

const WET_ROUGHNESS = 0.24;
const INNER_ROUGHNESS = 0.9;
const YARN_METRES = 0.005;
const STRANDS = 3.0;
const STRAND_PITCH = 2.7; // From one strand to the next along a rope, in its radii.
const FIBRES = 5.0;       // Across a strand.

// Agents take any hue, and grains and fragments mostly differ in shade.
fn varied(color: vec3f, variety: f32, seed: u32) -> vec3f {
    const GREY = vec3f(0.57735027);
    let draws = unpack4x8unorm(seed) - 0.5;
    let hue = draws.x * variety * select(0.5 * variety, TAU * variety, FORM >= SKL_FIGURE_WALKERS);
    let turned = rotate(vec4f(GREY * sin(0.5 * hue), cos(0.5 * hue)), sqrt(color));
    return saturate(turned * abs(turned) * (1.0 + 1.3 * variety * draws.y));
}

// The share of the second colour. On lavapipe a buffer reads as 0 in the lanes that only help with
// derivatives, so here and below those are taken before anything from `figures` is mixed in.
fn stripe_share(uv: vec2f, stripes: vec2f) -> f32 {
    let pairs = 0.5 * uv * stripes + 0.5;
    let shares = bands(pairs, vec2f(0.5), 0.5 * stripes * fwidth(uv) + 1.0e-3) * step(vec2f(1.0), stripes);
    return shares.x + shares.y - 2.0 * shares.x * shares.y;
}

// Yarns differ a little, alone and in bundles, for as long as a pixel can tell them apart.
fn weave(metres: vec2f) -> f32 {
    let yarns = metres / YARN_METRES;
    let footprint = fwidth(yarns);
    var shade = 1.0;
    for (var bundle = 1.0; bundle < 10.0; bundle *= 3.0) {
        let index = bitcast<vec2u>(vec2i(floor(yarns / bundle)));
        let draws = vec2f(unit_float(hash(index.x)), unit_float(hash(~index.y))) - 0.5;
        shade += dot(draws, saturate(1.2 - footprint / bundle)) * 0.16 / sqrt(bundle);
    }
    return shade;
}

// Round strands, laid in a helix, with finer fibres twisted the other way.
fn stranded(plain: FigureFinish, point: FigurePoint, radius: f32) -> FigureFinish {
    let along = point.local.y / (STRAND_PITCH * radius);
    let strand = STRANDS * point.uv.x + along;
    let fibre = FIBRES * (STRANDS * point.uv.x - 0.35 * along);
    let footprint = STRANDS * fwidth(point.uv.x) + fwidth(point.local.y) / (STRAND_PITCH * radius);
    let sharpness = saturate(1.3 - 1.6 * footprint * vec2f(1.0, FIBRES));
    let across = (2.0 * fract(strand) - 1.0) * sharpness.x;
    let groove = across * across * across * across - 0.2 * sharpness.x;
    let tangent = normalize(point.axis);
    let uphill = 0.61 * tangent + 0.79 * cross(tangent, plain.normal);
    var finish = plain;
    finish.normal = normalize(plain.normal + uphill * across * 0.9);
    finish.albedo *= (1.0 - 0.8 * groove) * (1.0 + 0.14 * sin(TAU * fibre) * sharpness.y);
    return finish;
}

fn walker_color(shirt: vec3f, trousers: vec3f, point: FigurePoint, seed: u32) -> vec3f {
    let draws = unpack4x8unorm(hash(seed));
    let skin = mix(vec3f(0.85, 0.55, 0.38), vec3f(0.2, 0.09, 0.045), draws.x * draws.x);
    let fairness = draws.y * draws.y * (1.0 - draws.x * draws.x);
    let hair = mix(vec3f(0.03, 0.016, 0.01), vec3f(0.62, 0.34, 0.09), fairness);
    let on_head = normalize(point.axis);
    let is_hair = on_head.y - (0.55 + 0.35 * draws.z) * on_head.z > 0.08 - 0.25 * draws.z;
    let is_eye = distance(vec3f(abs(on_head.x), on_head.yz), vec3f(0.33, 0.0, 0.944)) < 0.11;
    let head = select(select(skin, hair, is_hair), vec3f(0.01), is_eye);
    let cuff = SKL_WRIST_HEIGHT + 0.75 * step(0.5, draws.w);
    let arm = select(shirt, skin, point.local.y < cuff);
    let legs = select(trousers * (0.5 + 2.0 * draws.z * draws.w), vec3f(0.015), point.local.y < 0.42);
    let clothes = select(shirt, legs, point.local.y < SKL_HIP_HEIGHT || point.ids.z == SKL_PART_LEG);
    return select(select(clothes, arm, point.ids.z == SKL_PART_ARM), head, point.ids.z == SKL_PART_HEAD);
}

fn bird_color(plumage: vec3f, tips: vec3f, point: FigurePoint) -> vec3f {
    const BEAK = vec3f(0.8, 0.35, 0.03);
    let feathers = mix(plumage, tips, smoothstep(1.6, 2.0, abs(point.local.x)));
    return select(feathers, BEAK, point.ids.z == SKL_PART_BEAK);
}

// Water deepens a colour, and lays fibres flat.
fn soaked(dry: FigureFinish, wetness: f32) -> FigureFinish {
    var finish = dry;
    finish.albedo *= mix(vec3f(1.0), 0.3 + 0.3 * sqrt(dry.albedo), wetness);
    finish.roughness = mix(dry.roughness, min(dry.roughness, WET_ROUGHNESS), wetness);
    return finish;
}

// `color` has metallic, and `glow` has roughness.
fn painted_finish(point: FigurePoint, is_front_facing: bool, color: vec4f, glow: vec4f) -> FigureFinish {
    let figure = &figures[point.ids.x];
    let seed = thing_seed(point);
    let is_cloth = FORM == SKL_FIGURE_SKIN && ((*figure).flags & SKL_FIGURE_IS_CLOTH) != 0u;
    var finish = FigureFinish(color.rgb, (*figure).color.a, normalize_or(point.normal, vec3f(0.0, 1.0, 0.0)),
                              glow.w, glow.rgb, color.w, is_cloth);
    if FORM < SKL_FIGURE_GRAINS {
        let second = stripe_share(point.uv, (*figure).stripes);
        finish.albedo = mix(finish.albedo, (*figure).second_color, second);
    }
    if FORM == SKL_FIGURE_PIECES && point.ids.w != 0u {
        finish.albedo = (*figure).second_color;
        finish.roughness = select(finish.roughness, INNER_ROUGHNESS, finish.opacity >= 1.0);
    }
    if FORM == SKL_FIGURE_PIECES || FORM >= SKL_FIGURE_CHAIN {
        finish.albedo = varied(finish.albedo, select((*figure).variety, 0.0, is_liquid(point.ids.x)), seed);
    }
    if FORM == SKL_FIGURE_SKIN {
        finish.albedo *= select(1.0, weave(point.local.xy), is_cloth);
    } else if FORM == SKL_FIGURE_PRIMITIVE {
        let inner = 0.5 * (*figure).size - (*figure).bevel;
        finish.normal = rotate(point.rotation, bevelled(point.axis, point.local, inner, (*figure).bevel));
    } else if FORM == SKL_FIGURE_ROPE {
        finish = stranded(finish, point, (*figure).size.x);
    } else if FORM == SKL_FIGURE_WALKERS {
        finish.albedo = walker_color(finish.albedo, (*figure).second_color, point, seed);
    } else if FORM == SKL_FIGURE_BIRDS {
        finish.albedo = bird_color(finish.albedo, (*figure).second_color, point);
    }
    finish.normal *= select(1.0, -1.0, is_behind(is_front_facing));
    return soaked(finish, saturate(point.wetness));
}

fn figure_finish(point: FigurePoint, is_front_facing: bool) -> FigureFinish {
    let figure = &figures[point.ids.x];
    return painted_finish(point, is_front_facing, vec4f((*figure).color.rgb, (*figure).metallic),
                          vec4f((*figure).glow, (*figure).roughness));
}
