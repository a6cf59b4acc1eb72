// The look of the ground: turf, soil and rock, dry or wet.
#include "stage/land/turf.wgsl"
#include "stage/surface.wgsl"

const OCTAVES = 10u;
const COARSEST_METRES = 64.0;
const OCTAVE_RATIO = 2.55;

// Sums of the same octaves with different weights. Each has its gradient, and then its value.
struct Grain {
    crags: vec4f, // Coarse octaves count most.
    grit: vec4f,  // Fine ones do.
    speckle: f32, // Only those that are a few pixels wide do.
}

// Value noise in a volume, so that a cliff is not streaked: its gradient, and then its value, within
// 0.5 of 0. Four columns are hashed, and each is stirred for the two levels.
fn solid_noise(point: vec3f) -> vec4f {
    const ODD = 0x9E3779B1u;
    let cell = floor(point);
    let within = point - cell;
    let blend = within * within * (3.0 - 2.0 * within);
    let columns = vec4u(cell_hash(cell.xz), cell_hash(cell.xz + vec2f(1.0, 0.0)),
                        cell_hash(cell.xz + vec2f(0.0, 1.0)), cell_hash(cell.xz + 1.0));
    let level = bitcast<u32>(i32(cell.y)) * ODD;
    let low = vec4f(((columns ^ vec4u(level)) * ODD) >> vec4u(16u)) / 65536.0;
    let rise = vec4f(((columns ^ vec4u(level + ODD)) * ODD) >> vec4u(16u)) / 65536.0 - low;
    let corners = low + rise * blend.y;
    let line = mix(corners.xy, corners.zw, blend.z);
    let rises = mix(rise.xy, rise.zw, blend.z);
    let slopes = vec3f(line.y - line.x, mix(rises.x, rises.y, blend.x),
                       mix(corners.z - corners.x, corners.w - corners.y, blend.x));
    return vec4f(slopes * 6.0 * within * (1.0 - within), mix(line.x, line.y, blend.x) - 0.5);
}

fn grain_at(point: vec3f, footprint: f32) -> Grain {
    const TURN = mat3x3f(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    var grain = Grain();
    var axes = TURN;
    var metres = COARSEST_METRES;
    for (var octave = 0u; octave < OCTAVES && metres > footprint; octave++) {
        let noise = solid_noise(point * axes / metres + 13.7 * f32(octave));
        let gradient = axes * noise.xyz;
        let fade = saturate(metres / footprint - 1.0);
        let fineness = f32(octave) / f32(OCTAVES - 1u);
        let crease = noise.w * inverseSqrt(noise.w * noise.w + 0.001);
        grain.crags += vec4f(gradient * crease, 2.0 * noise.w * crease - 0.33) * (fade * (1.0 - 0.6 * fineness));
        grain.grit += vec4f(gradient, noise.w) * (fade * (0.25 + 0.75 * fineness));
        grain.speckle += noise.w * fade * min(4.0 * footprint / metres, 1.0);
        axes = TURN * axes;
        metres /= OCTAVE_RATIO;
    }
    return grain;
}

fn bumped(normal: vec3f, gradient: vec3f) -> vec3f {
    return normalize(normal - gradient + normal * dot(gradient, normal));
}

// `footprint` is the pixel's width there, head on.
fn ground_surface(ground: skl_stage_ground, position: vec3f, footprint: f32) -> Surface {
    let local = onto_ground(ground.turn, position) + ground.camera;
    let spot = spot_at(ground, local.xz);
    let point = vec3f(local.x, spot.height, local.z);
    let slant = abs(dot(off_ground(ground.turn, spot.normal), normalize(position - view.eye)));
    let blur = footprint * inverseSqrt(max(slant, 0.08));
    let noise = turf_noise(local.xz, blur);
    let grain = grain_at(point, 1.2 * blur);
    let barren = barrenness(ground, spot, noise) + vec2f(0.4 * grain.crags.w + 0.7 * grain.speckle, 0.4 * grain.grit.w);
    let rocky = smoothstep(-0.3, 0.3, barren.x);
    let grassy = (1.0 - smoothstep(-0.3, 0.3, barren.y)) * (1.0 - rocky);

    let grass = ground.grass;
    let place = tick.camera + position;
    let breeze = breeze_at(place).xz;
    let sheen = mix(1.0, gust_sheen(gust_at(place.xz, breeze, view.time), breeze),
                    f32(grass.height > 0.0) * saturate(1.5 - 2.0 * blur / GUST_METRES));
    let turf = turf_color(grass) * turf_tint(noise) * (sheen * root_shade(grass, length(position), saturate(0.3 - 0.7 * barren.y)) *
               (1.0 + 0.3 * grain.grit.w + 0.55 * grain.speckle));
    let soil = ground.soil_color * (1.0 + 0.35 * grain.grit.w + 0.3 * grain.speckle + 0.4 * noise.z);
    let strata = value_noise(vec2f(spot.height * 0.45 + 2.0 * noise.y, 3.0 * noise.x)).x - 0.5;
    let rock = ground.rock_color * max(1.0 + 0.55 * grain.crags.w + 0.25 * grain.grit.w, 0.25) *
               (1.0 + strata * saturate(1.5 - blur) * vec3f(0.5, 0.42, 0.3));
    let albedo = mix(mix(soil, rock, rocky), turf, grassy);
    let relief = mix(mix(0.16 * grain.grit.xyz, 0.36 * grain.crags.xyz, rocky), 0.07 * grain.grit.xyz + 0.04 * grain.crags.xyz, grassy);

    let shore = saturate(1.5 - (spot.height - ground.water_level) / SHORE_METRES);
    let wetness = max(ground.wetness, shore);
    let hollow = ground.wetness - 0.75 - noise.z - 0.15 * grain.grit.w - 30.0 * (1.0 - spot.normal.y);
    let puddle = smoothstep(0.0, 0.06, hollow) * saturate(1.0 - 3.0 * grassy) * saturate(8.0 * ground.wetness);
    let normal = off_ground(ground.turn, bumped(spot.normal, relief));
    let roughness = mix(mix(mix(0.95, 0.8, rocky), 0.35, wetness), CANOPY, grassy);
    return Surface(position, normalize(mix(mix(normal, turf_normal(normal), grassy), vec3f(0.0, 1.0, 0.0), puddle)),
                   albedo * (1.0 - mix(0.5, 0.3, grassy) * wetness) * (1.0 - 0.3 * puddle), vec3f(),
                   mix(roughness, 0.04, puddle), 0.0, grassy > 0.95);
}
