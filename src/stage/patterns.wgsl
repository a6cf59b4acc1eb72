// Procedural detail. Each pattern changes a finish, given a place on a face of the object.
#include "stage/noise.wgsl"
#include "stage/view.wgsl"

struct Finish {
    albedo: vec3f,
    glow: vec3f,
    roughness: f32,
    slope: vec2f, // Of bumps, along the face's axes.
}

struct Place {
    point: vec2f,
    footprint: vec2f, // How much of `point` a pixel covers.
    is_top: bool,
}

const JOINT_WIDTH = 0.025; // Of a tile.
const LIT_WINDOW_SHARE = 0.36;
const PUDDLE_METRES = 1.7;
const PUDDLE_ROUGHNESS = 0.07;
const RIPPLE_METRES = 0.42;
const RIPPLES_PER_SECOND = 1.25;

// The share of a pixel that bands cover, if each is `width` wide and starts at a whole number.
fn bands(point: vec2f, width: vec2f, footprint: vec2f) -> vec2f {
    let low = point - 0.5 * footprint;
    let high = point + 0.5 * footprint;
    let whole = (floor(high) - floor(low)) * width;
    return saturate((whole + min(fract(high), width) - min(fract(low), width)) / footprint);
}

fn tiles(plain: Finish, place: Place, joint_color: vec3f) -> Finish {
    let lines = bands(place.point + 0.5 * JOINT_WIDTH, vec2f(JOINT_WIDTH), place.footprint);
    let joint = max(lines.x, lines.y);
    let sharpness = saturate(1.0 - max(place.footprint.x, place.footprint.y));
    let tile = (cell_randoms(floor(place.point)) - 0.5) * sharpness;
    return Finish(mix(plain.albedo * (1.0 + 0.45 * tile.x), joint_color, joint), plain.glow * joint,
                  mix(plain.roughness * (1.0 + 0.35 * tile.y), 0.9, joint), tile.zw * 0.012);
}

fn windows(plain: Finish, place: Place, glass_color: vec3f) -> Finish {
    let size = vec2f(0.62, 0.42);
    let panes = bands(place.point - 0.5 * (1.0 - size), size, place.footprint);
    let pane = select(panes.x * panes.y, 0.0, place.is_top);
    let cell = floor(place.point);
    let room = cell_randoms(cell);
    // Neighbours on one storey tend to be lit together.
    let suite = cell_randoms(vec2f(floor(cell.x / 4.0), cell.y + 977.0));
    let is_lit = 0.5 * (room.x + suite.x) < sqrt(0.5 * LIT_WINDOW_SHARE);
    let lamp = select(0.01, 0.15 + 0.85 * room.y * room.y, is_lit);
    let tint = mix(vec3f(1.15, 0.95, 0.7), vec3f(0.75, 1.0, 1.3), suite.y);
    let blur = saturate(2.0 * max(place.footprint.x, place.footprint.y) - 1.0);
    // Ceilings are brighter than floors, and a frame divides each window.
    let frame = bands(place.point - 0.48, vec2f(0.04), place.footprint).x;
    let shade = (0.1 + 3.2 * pow(fract(place.point.y), 2.0)) * (1.0 - frame);
    let light = mix(lamp * tint * shade, vec3f(0.43 * LIT_WINDOW_SHARE), blur);
    return Finish(mix(plain.albedo, glass_color, pane), plain.glow * light * pane,
                  mix(plain.roughness, 0.15, pane), vec2f());
}

fn mottled(plain: Finish, place: Place, other_color: vec3f) -> Finish {
    let noise = fractal_noise(place.point, 6u, max(place.footprint.x, place.footprint.y));
    let share = smoothstep(0.3, 0.7, noise.x);
    return Finish(mix(plain.albedo, other_color, share), plain.glow * (1.0 - share),
                  plain.roughness, noise.yz * 0.16);
}

fn stripes(plain: Finish, place: Place, other_color: vec3f) -> Finish {
    let diagonal = vec2f(place.point.x + place.point.y);
    let share = bands(diagonal, vec2f(0.5), vec2f(place.footprint.x + place.footprint.y)).x;
    return Finish(mix(plain.albedo, other_color, share), plain.glow * (1.0 - share),
                  plain.roughness, vec2f());
}

// The slope of rings that spread from one drop in each cell.
fn ripples(point: vec2f) -> vec2f {
    let cell = floor(point);
    let phase = view.time * RIPPLES_PER_SECOND + cell_randoms(cell).x;
    let age = fract(phase);
    let offset = point - cell - 0.35 - 0.3 * cell_randoms(cell + 31.0 * floor(phase)).xy;
    let radius = max(length(offset), 1.0e-4);
    let wave = (radius - 0.28 * age) / 0.07;
    let envelope = saturate(1.0 - wave * wave);
    return offset / radius * wave * envelope * envelope * (1.0 - age);
}

// Water darkens and glosses a surface, and on top of it gathers in puddles. `place` is in metres.
fn wet(dry: Finish, place: Place, wetness: f32) -> Finish {
    let footprint = sqrt(place.footprint.x * place.footprint.y);
    let ground = fractal_noise(place.point / PUDDLE_METRES, 4u, footprint / PUDDLE_METRES);
    let puddle = select(0.0, saturate((0.2 + 0.36 * wetness - ground.x) * 9.0), place.is_top);
    let damp = dry.roughness * (1.0 - 0.55 * wetness);
    let sharpness = saturate(1.3 - 9.0 * footprint / RIPPLE_METRES);
    let rings = ripples(place.point / RIPPLE_METRES) * sharpness;
    let slope = mix(dry.slope + ground.yz * 0.012, rings * 0.16 + ground.yz * 0.002, puddle);
    return Finish(dry.albedo * (1.0 - 0.3 * wetness - 0.25 * puddle), dry.glow,
                  mix(damp, min(damp, PUDDLE_ROUGHNESS), puddle), slope);
}
