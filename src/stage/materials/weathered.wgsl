// Outdoor surfaces at their real sizes, in metres. All are made from one set of noises, so a
// pipeline that shows several compiles little more than a pipeline that shows one.
#include "draw/surfaces.wgsl"
#include "stage/materials/finish.wgsl"
#include "stage/noise.wgsl"

// Each is a value from 0 to 1, then its slopes.
struct Wear {
    blotches: vec3f,
    grit: vec3f,
    streaks: vec3f, // They run along y.
}

const BLOTCHES_PER_METRE = 0.55;
const STREAKS_PER_METRE = vec2f(3.5, 0.22);

// `drift` carries the blotches one way and the grit another.
fn wear_at(place: Place, grit_per_metre: f32, drift: f32) -> Wear {
    let blur = 0.5 * (place.footprint.x + sqrt(place.footprint.x * place.footprint.y));
    let widest = max(blur, 0.5 * place.footprint.y);
    return Wear(fractal_noise((place.point + vec2f(0.1, 0.5) * drift) * BLOTCHES_PER_METRE, 4u,
                              widest * BLOTCHES_PER_METRE),
                fractal_noise((place.point - vec2f(0.22, 0.1) * drift) * grit_per_metre, 2u,
                              widest * grit_per_metre),
                fractal_noise(place.point * STREAKS_PER_METRE, 2u, place.footprint.x * STREAKS_PER_METRE.x));
}

// What is left of a wall's colour: rain washes soot down from its top, and splashes its foot.
fn cleanness(place: Place, centred: vec2f, wear: Wear) -> f32 {
    let is_tall = saturate(place.half_size.y - 0.3);
    let under_top = is_tall / (1.0 + 0.6 * max(place.half_size.y - centred.y, 0.0));
    let at_foot = is_tall * saturate(1.6 * wear.blotches.x - place.half_size.y - centred.y);
    let runs = smoothstep(0.42, 0.8, 0.65 * wear.streaks.x + 0.35 * wear.blotches.x + 0.22 * under_top);
    return (0.62 + 0.76 * wear.blotches.x) * select(1.0 - 0.55 * max(runs, at_foot), 1.0, place.is_top);
}

// Cracks follow one contour of the blotches, here and there.
fn cracks(place: Place, wear: Wear, width: f32) -> f32 {
    let steepness = BLOTCHES_PER_METRE * max(length(wear.blotches.yz), 0.2);
    let metres = abs(wear.blotches.x - 0.5 + 0.012 * wear.grit.x) / steepness;
    let blurred = width + length(place.footprint);
    return saturate(1.0 - metres / blurred) * width / blurred * smoothstep(0.45, 0.6, wear.streaks.x);
}

// Blocks laid in rows.
struct Bond {
    size: vec2f,
    joint: f32,
    rounding: f32,  // How far in from its edges a block is worn.
    variety: f32,   // Of the blocks' colours.
    slippage: f32,  // Of each row from a half bond, in blocks.
    tilt: f32,      // Of each block, as a slope.
    lap: f32,       // How much each is shaded by the one above.
}

// Brickwork, stonework, slates, paving and cobbles.
const BONDS = array(Bond(vec2f(0.225, 0.075), 0.011, 0.006, 0.75, 0.0, 0.07, 0.0),
                    Bond(vec2f(0.85, 0.36), 0.016, 0.03, 0.5, 0.5, 0.06, 0.0),
                    Bond(vec2f(0.3, 0.22), 0.008, 0.006, 0.6, 0.1, 0.12, 0.55),
                    Bond(vec2f(0.9, 0.6), 0.016, 0.014, 0.45, 0.4, 0.03, 0.0),
                    Bond(vec2f(0.23, 0.14), 0.018, 0.045, 0.7, 1.0, 0.12, 0.0));

fn courses(plain: Finish, place: Place, wear: Wear, bond: Bond, mortar_color: vec3f) -> Finish {
    let joint_share = bond.joint / bond.size;
    let footprint = place.footprint / bond.size;
    var point = place.point / bond.size + 0.5 * joint_share;
    let row = floor(point.y);
    point.x += 0.5 * row + bond.slippage * fract(0.618 * row * row);
    let lines = bands(point, joint_share, footprint);
    // Where rows are thinner than a pixel, their upright joints would alias.
    let sharpness = saturate(1.4 - max(footprint.x, footprint.y));
    let joint = 1.0 - (1.0 - mix(joint_share.x, lines.x, sharpness)) * (1.0 - lines.y);
    let block = (cell_randoms(floor(point)) - 0.5) * sharpness;
    let from_middle = (fract(point) - 0.5 - 0.5 * joint_share) * bond.size;
    let rounding = bond.rounding + place.footprint;
    let edge = saturate((abs(from_middle) - 0.5 * (bond.size - bond.joint)) / rounding + 1.0);
    let arris = -sign(from_middle) * edge * edge * bond.rounding / rounding * (1.0 - joint);
    let tone = 1.0 + bond.variety * (block.x + vec3f(0.16, 0.0, -0.16) * block.y) + 0.6 * (wear.grit.x - 0.5);
    let lapped = 1.0 - bond.lap * mix(0.33, fract(point.y) * fract(point.y), sharpness);
    return Finish(mix(plain.albedo * tone * lapped, mortar_color, joint), plain.glow * (1.0 - joint),
                  mix(plain.roughness * (1.0 + 0.3 * block.w), 0.95, joint),
                  0.7 * arris * sharpness + bond.tilt * block.zw + 0.05 * wear.grit.yz);
}

// Where it has flaked, the colour beneath shows.
fn stucco(plain: Finish, place: Place, wear: Wear, under_color: vec3f) -> Finish {
    let flaked = within(wear.blotches.x + 0.08 * wear.grit.x - 0.82, 0.02 + length(place.footprint));
    let albedo = mix(plain.albedo, under_color, 0.7 * flaked) * (0.88 + 0.24 * wear.grit.x);
    return Finish(albedo * (1.0 - 0.5 * cracks(place, wear, 0.006)), plain.glow, plain.roughness,
                  0.04 * wear.grit.yz + 0.02 * wear.blotches.yz);
}

// Stones in bitumen, with mended patches that are sealed round their edges.
fn tarmac(plain: Finish, place: Place, wear: Wear, tar_color: vec3f) -> Finish {
    const PLOT = vec2f(2.9, 5.3); // Each may have one patch.
    const SEAL = 0.05;
    let plot = cell_randoms(floor(place.point / PLOT));
    let from_patch = (fract(place.point / PLOT) - 0.5) * PLOT + 0.05 * wear.blotches.yz;
    let half_size = (0.12 + 0.33 * plot.xy) * PLOT;
    let is_mended = f32(plot.z < 0.3);
    let mended = in_rectangle(from_patch, half_size, place.footprint) * is_mended;
    let sealed = in_rectangle(from_patch, half_size + SEAL, place.footprint) * is_mended - mended;
    let tar = max(sealed, cracks(place, wear, 0.022) * (1.0 - mended));
    let stones = 0.45 + 2.2 * wear.grit.x * wear.grit.x;
    let tracks = 0.8 + 0.4 * wear.streaks.x;
    let albedo = plain.albedo * stones * mix(tracks, 0.5 + 0.5 * plot.w, mended);
    return Finish(mix(albedo, tar_color, tar), plain.glow,
                  plain.roughness * mix(tracks, 0.8, mended) * (1.0 - 0.35 * tar),
                  (0.11 * wear.grit.yz + 0.012 * wear.blotches.yz) * (1.0 - 0.5 * mended));
}

// Road paint, which traffic has worn through to the road's colour.
fn marking(plain: Finish, wear: Wear, road_color: vec3f) -> Finish {
    let worn = smoothstep(0.48, 0.68, 0.5 * wear.grit.x + 0.3 * wear.blotches.x + 0.2 * wear.streaks.x);
    return Finish(mix(plain.albedo, road_color, worn), plain.glow * (1.0 - worn), plain.roughness,
                  0.08 * wear.grit.yz);
}

// Leaves that face every way, with dark gaps between them.
fn foliage(plain: Finish, wear: Wear, other_color: vec3f) -> Finish {
    let leaf = mix(plain.albedo, other_color, smoothstep(0.35, 0.7, wear.blotches.x));
    return Finish(leaf * (0.25 + 1.3 * smoothstep(0.3, 0.7, wear.grit.x)), plain.glow, plain.roughness,
                  0.5 * wear.grit.yz + 0.2 * wear.blotches.yz);
}

// Ripples too small to see make it rougher.
fn water(plain: Finish, place: Place, wear: Wear) -> Finish {
    let breeze = 0.5 + wear.streaks.x;
    let unseen = saturate(2.0 * sqrt(place.footprint.x * place.footprint.y));
    return Finish(plain.albedo, plain.glow, plain.roughness + 0.07 * unseen,
                  0.03 * wear.blotches.yz + 0.028 * breeze * wear.grit.yz);
}
