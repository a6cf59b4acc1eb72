// Procedural detail. Each pattern changes a finish, given a place on a face of the object.
#include "stage/materials/materials_shared.h"
#include "draw/surfaces.wgsl"
#include "stage/materials/rooms.wgsl"
#include "stage/materials/weathered.wgsl"
#include "stage/noise.wgsl"
#include "stage/view.wgsl"

// A bit for each pattern that a pipeline can show, since a software adapter pays for both sides of
// a branch.
override PATTERNS: u32 = 0u;

const JOINT_WIDTH = 0.025; // Of a tile.
const BRICK_SIZE = vec2f(1.0, 0.36);
const LIT_WINDOW_SHARE = 0.36;
const PUDDLE_METRES = 1.7;
const PUDDLE_ROUGHNESS = 0.07;
const RIPPLE_METRES = 0.42;
const RIPPLES_PER_SECOND = 1.25;

fn tiles(plain: Finish, place: Place, joint_color: vec3f) -> Finish {
    let lines = bands(place.point + 0.5 * JOINT_WIDTH, vec2f(JOINT_WIDTH), place.footprint);
    let joint = max(lines.x, lines.y);
    let sharpness = saturate(1.0 - max(place.footprint.x, place.footprint.y));
    let tile = (cell_randoms(floor(place.point)) - 0.5) * sharpness;
    return Finish(mix(plain.albedo * (1.0 + 0.45 * tile.x), joint_color, joint), plain.glow * joint,
                  mix(plain.roughness * (1.0 + 0.35 * tile.y), 0.9, joint), tile.zw * 0.012);
}

// The share of a pixel that a rectangle in each cell covers.
fn in_each_cell(place: Place, low: vec2f, high: vec2f) -> f32 {
    let shares = bands(place.point - low, high - low, place.footprint);
    return shares.x * shares.y;
}

// Only whole windows are shown. `centred` is the point, from the middle of the face.
fn windows(plain: Finish, place: Place, centred: vec2f, glass_color: vec3f) -> Finish {
    const LOW = vec2f(0.19, 0.29);
    const HIGH = 1.0 - LOW;
    let outermost = abs(floor(centred) + 0.5) + 0.5 - LOW;
    let fits = all(outermost < place.half_size) || all(place.half_size == vec2f());
    let is_shown = f32(fits && !place.is_top);
    let pane = in_each_cell(place, LOW, HIGH) * is_shown;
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
    // By day a window shows its surround, its sill's shadow, and a blind drawn part of the way.
    let surround = in_each_cell(place, LOW - vec2f(0.025, 0.04), HIGH + 0.02) * is_shown;
    let under_sill = in_each_cell(place, LOW - vec2f(0.025, 0.065), vec2f(HIGH.x + 0.02, LOW.y)) * is_shown;
    let trim = min(1.6 * plain.albedo, vec3f(0.85));
    let wall = mix(plain.albedo * (1.0 - 0.5 * under_sill), trim, surround);
    let drawn = mix(room.z * room.z * room.z, 0.25, blur) * (HIGH.y - LOW.y);
    let blind = saturate((fract(place.point.y) - HIGH.y + drawn) / place.footprint.y + 0.5);
    let glass = mix(glass_color * mix(0.1 + 0.4 * room.w, 0.3, blur), 0.6 * trim, blind);
    return Finish(mix(wall, mix(glass, trim, frame), pane), plain.glow * light * pane,
                  mix(plain.roughness, 0.15, pane), vec2f());
}

fn mottled(plain: Finish, place: Place, other_color: vec3f) -> Finish {
    let noise = fractal_noise(place.point, 6u, max(place.footprint.x, place.footprint.y));
    let share = smoothstep(0.3, 0.7, noise.x);
    // Two colours that are much alike make plaster, and two that are not make rock or soil. A
    // glossy surface keeps its bumps, as ripples. The slopes are mostly those of the finest octaves,
    // and so serve as grit.
    let contrast = length(plain.albedo - other_color) / (length(plain.albedo + other_color) + 1.0e-6);
    let least = clamp(2.0 - 3.0 * plain.roughness, 0.2, 1.0);
    let slope = noise.yz * 0.16 * clamp(4.0 * contrast, least, 1.0);
    return Finish(mix(plain.albedo, other_color, share) * (1.0 + 0.6 * (slope.x - slope.y)),
                  plain.glow * (1.0 - share), plain.roughness, slope);
}

fn stripes(plain: Finish, place: Place, other_color: vec3f) -> Finish {
    let diagonal = vec2f(place.point.x + place.point.y);
    let share = bands(diagonal, vec2f(0.5), vec2f(place.footprint.x + place.footprint.y)).x;
    return Finish(mix(plain.albedo, other_color, share), plain.glow * (1.0 - share),
                  plain.roughness, vec2f());
}

fn bricks(plain: Finish, place: Place, mortar_color: vec3f) -> Finish {
    const JOINT = vec2f(0.05) / BRICK_SIZE;
    let course = place.point / BRICK_SIZE;
    let point = course + vec2f(0.5 * floor(course.y + 0.5 * JOINT.y), 0.0) + 0.5 * JOINT;
    let footprint = place.footprint / BRICK_SIZE;
    let lines = bands(point, JOINT, footprint);
    let joint = max(lines.x, lines.y);
    let sharpness = saturate(1.2 - footprint.y);
    let brick = (cell_randoms(floor(point)) - 0.5) * sharpness;
    let grit = fractal_noise(place.point * 5.0, 2u, 5.0 * place.footprint.y);
    let fired = vec3f(1.0 + 0.6 * brick.x) + vec3f(0.0, 0.22, 0.25) * brick.y + 0.5 * (grit.x - 0.5);
    let inside = (fract(point) - JOINT) / (1.0 - JOINT) - 0.5;
    let arris = -sign(inside) * saturate((abs(inside) - 0.5) / JOINT + 1.0) * (1.0 - joint);
    return Finish(mix(plain.albedo * fired, mortar_color, joint), plain.glow * (1.0 - joint),
                  mix(plain.roughness, 0.95, joint),
                  0.4 * arris * sharpness + grit.yz * 0.08 + brick.zw * 0.05);
}

// Boards one unit wide that run along x.
fn planks(plain: Finish, point: vec2f, footprint: vec2f, gap_color: vec3f) -> Finish {
    const GAP = 0.06;
    const GRAIN = vec2f(0.5, 7.0);
    let across = point.y + 0.5 * GAP;
    let board = cell_randoms(vec2f(0.0, floor(across))) - 0.5;
    let gap = bands(vec2f(across), vec2f(GAP), footprint.yy).x;
    let grain = fractal_noise(point * GRAIN + board.xy * 40.0, 3u, footprint.y * GRAIN.y);
    let wood = plain.albedo * (1.0 + 0.4 * board.z * saturate(1.2 - footprint.y));
    let streaked = wood * (1.0 + vec3f(0.7, 0.85, 1.0) * (grain.x - 0.5));
    return Finish(mix(streaked, 0.3 * gap_color, gap), plain.glow * gap, plain.roughness,
                  vec2f(0.0, 0.04 * grain.z));
}

// Planks, with a batten round them and one from corner to corner.
fn crate_side(plain: Finish, place: Place, gap_color: vec3f) -> Finish {
    const BATTEN = 0.75;
    const SHADE = 0.22; // How far a batten darkens the planks beside it.
    let inner = place.half_size - BATTEN;
    let beyond = abs(place.point) - inner;
    let diagonal = normalize(max(inner, vec2f(1.0e-3)));
    let turned = vec2f(dot(place.point, diagonal), dot(place.point, vec2f(-diagonal.y, diagonal.x)));
    let on_frame = max(beyond.x, beyond.y);
    let on_batten = select(-1.0, max(on_frame, 0.5 * BATTEN - abs(turned.y)), all(inner > vec2f()));
    let along_frame = select(vec2f(place.point.y, beyond.x + 11.0), vec2f(place.point.x, beyond.y + 17.0),
                             beyond.y > 0.0);
    let along_batten = select(turned + vec2f(0.0, 23.5), along_frame, on_frame > 0.0);
    let blur = max(place.footprint.x, place.footprint.y);
    var finish = planks(plain, select(place.point, along_batten, on_batten > 0.0), vec2f(blur), gap_color);
    let shade = mix(0.85, 0.3, pow(saturate(1.0 + on_batten / SHADE), 2.0));
    finish.albedo *= mix(shade, 1.1, saturate(0.5 + on_batten / blur));
    return finish;
}

fn shows(pattern: u32, which: u32) -> bool {
    return ((PATTERNS >> which) & 1u) != 0u && pattern == which;
}

// True if it is one of those from `first` to `last`.
fn shows_any(pattern: u32, first: u32, last: u32) -> bool {
    return (PATTERNS & ((2u << last) - (1u << first))) != 0u && pattern >= first && pattern <= last;
}

fn weathered(plain: Finish, pattern: u32, place: Place, centred: vec2f, color: vec3f) -> Finish {
    let is_water = shows(pattern, SKL_STAGE_WATER);
    let is_road = shows_any(pattern, SKL_STAGE_TARMAC, SKL_STAGE_MARKING);
    let grit_per_metre = select(select(11.0, 34.0, is_road), 3.1, is_water);
    let wear = wear_at(place, grit_per_metre, select(0.0, view.time, is_water));
    if is_water { return water(plain, place, wear); }
    if shows(pattern, SKL_STAGE_FOLIAGE) { return foliage(plain, wear, color); }
    var finish = plain;
    if shows_any(pattern, SKL_STAGE_BRICKWORK, SKL_STAGE_COBBLES) {
        finish = courses(plain, place, wear, BONDS[pattern - SKL_STAGE_BRICKWORK], color);
    }
    if shows(pattern, SKL_STAGE_STUCCO) { finish = stucco(plain, place, wear, color); }
    if shows(pattern, SKL_STAGE_TARMAC) { finish = tarmac(plain, place, wear, color); }
    if shows(pattern, SKL_STAGE_MARKING) { finish = marking(plain, wear, color); }
    finish.albedo = min(finish.albedo * cleanness(place, centred, wear), vec3f(1.0));
    return finish;
}

// `paint` is the pattern's colour and size. A whole `offset` makes equal objects differ.
fn patterned(plain: Finish, pattern: u32, metres: Place, paint: vec4f, offset: vec2f) -> Finish {
    let centred = Place(metres.point / paint.w, metres.footprint / paint.w, metres.is_top,
                        metres.half_size / paint.w, metres.sight);
    var place = centred;
    place.point += offset;
    if shows(pattern, SKL_STAGE_TILES) { return tiles(plain, place, paint.rgb); }
    if shows(pattern, SKL_STAGE_WINDOWS) { return windows(plain, place, centred.point, paint.rgb); }
    if shows(pattern, SKL_STAGE_MOTTLED) { return mottled(plain, place, paint.rgb); }
    if shows(pattern, SKL_STAGE_STRIPES) { return stripes(plain, place, paint.rgb); }
    if shows(pattern, SKL_STAGE_BRICKS) { return bricks(plain, place, paint.rgb); }
    if shows(pattern, SKL_STAGE_PLANKS) { return planks(plain, place.point, place.footprint, paint.rgb); }
    if shows(pattern, SKL_STAGE_CRATE) { return crate_side(plain, centred, paint.rgb); }
    if shows_any(pattern, SKL_STAGE_BRICKWORK, SKL_STAGE_WATER) {
        return weathered(plain, pattern, place, centred.point, paint.rgb);
    }
    if shows_any(pattern, SKL_STAGE_ROOM, SKL_STAGE_SHOP) {
        return room(plain, centred, paint.rgb, pattern == SKL_STAGE_SHOP, offset);
    }
    return plain;
}

fn pattern_offset(seed: u32) -> vec2f {
    return round(unpack4x8unorm(seed).xy * 255.0);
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

// Water darkens and glosses a surface. It gathers in puddles on top, each with a margin in which
// the bumps are half drowned, and runs down the sides. `place` is in metres.
fn wet(dry: Finish, place: Place, wetness: f32) -> Finish {
    let footprint = sqrt(place.footprint.x * place.footprint.y);
    let per_metre = select(vec2f(4.0, 0.5), vec2f(1.0), place.is_top) / PUDDLE_METRES;
    let ground = fractal_noise(place.point * per_metre, 4u, footprint * per_metre.x);
    let depth = 0.2 + 0.36 * wetness - ground.x;
    let puddle = select(0.0, saturate((depth - 0.1 * length(dry.slope)) * 16.0), place.is_top);
    let margin = smoothstep(-0.2, 0.04, depth);
    let damp = dry.roughness * (1.0 - wetness * (0.45 + 0.25 * margin));
    let sharpness = saturate(1.3 - 9.0 * footprint / RIPPLE_METRES);
    let rings = ripples(place.point / RIPPLE_METRES) * sharpness;
    let bumps = dry.slope * (1.0 - 0.4 * margin * wetness) + ground.yz * 0.012;
    return Finish(dry.albedo * (1.0 - wetness * (0.22 + 0.2 * margin) - 0.18 * puddle), dry.glow,
                  mix(damp, min(damp, PUDDLE_ROUGHNESS), puddle),
                  mix(bumps, rings * 0.16 + ground.yz * 0.002, puddle));
}
