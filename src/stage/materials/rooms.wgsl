// A face that is one window, in metres. The line of sight is followed past its reveal, its frame
// and its curtains into a room that is not there (van Dongen, "Interior Mapping", 2008).
#include "draw/surfaces.wgsl"
#include "stage/materials/finish.wgsl"
#include "stage/noise.wgsl"

const REVEAL_METRES = 0.11;
const FRAME_METRES = 0.05;
const GLAZING_BAR_METRES = 0.03;
const FURNITURE_DEPTH = 1.1;

// A muted colour from a number.
fn decor(hue: f32, strength: f32) -> vec3f {
    return 1.0 - strength * saturate(1.6 * abs(2.0 * fract(hue + vec3f(0.5, 0.17, 0.83)) - 1.0) - 0.3);
}

// What covers a wall, at a height above the floor: goods on shelves, or a few pictures.
fn hangings(point: vec2f, blur: vec2f, is_shop: bool, seed: f32) -> vec3f {
    let size = select(vec2f(1.1, 1.15), vec2f(0.17, 0.42), is_shop);
    let thing = cell_randoms(floor(point / size) + seed);
    let half_size = select(0.14 + 0.2 * thing.xy, vec2f(0.25, 0.16) + 0.2 * thing.xy, is_shop);
    let from_middle = fract(point / size) - vec2f(0.5, select(0.5, half_size.y + 0.12, is_shop));
    let is_there = thing.z < select(0.55, 0.85, is_shop) && point.y > 0.8 && point.y < 2.5;
    let sharpness = saturate(1.3 - blur.x / size.x);
    let covered = in_rectangle(from_middle, half_size, blur / size) * f32(is_there);
    let shelf = bands(point / size, vec2f(0.12), blur / size).y * f32(is_shop && point.y < 2.6);
    let recess = select(1.0, 1.0 - 0.75 * mix(0.5, fract(point.y / size.y), sharpness), is_shop && point.y < 2.5);
    let wall = mix(0.25, recess, within(point.y - 0.8, blur.y)) * (1.0 - 0.85 * shelf);
    return mix(vec3f(0.75 * wall), mix(vec3f(wall), decor(thing.w, 0.8) * (0.1 + thing.z), covered), sharpness);
}

// The light that comes from within, to a point on the glass. `slant` is the way gone for each metre in.
fn interior(glass: vec2f, slant: vec2f, half_size: vec2f, blur: vec2f, is_shop: bool, style: vec4f) -> vec3f {
    let sill = select(0.8, 0.55, is_shop);
    let room = vec3f(half_size.x + select(0.9, 0.25, is_shop), 2.0 * half_size.y + sill + 0.3, 2.8 + 1.5 * style.x);
    let start = glass + vec2f(0.0, half_size.y + sill);
    let walls = select(vec2f(-room.x, 0.0), room.xy, slant > vec2f());
    let depths = abs(walls - start) / max(abs(slant), vec2f(1.0e-4));
    let depth = min(min(depths.x, depths.y), room.z);
    let hit = vec3f(start + slant * depth, depth);
    let lamp = vec3f((style.y - 0.5) * room.x, room.y - 0.7, 0.45 * room.z);
    let from_lamp = hit - lamp;
    let lit = 0.03 + 1.9 / (0.7 + dot(from_lamp, from_lamp) * select(1.1, 0.7, is_shop));
    let on_wall = vec2f(select(hit.x, hit.z + 9.0, depth == depths.x), hit.y);
    let wall = decor(0.13 * style.z + 0.03, 0.4) * hangings(on_wall, 2.0 * blur, is_shop, 99.0 * style.x);
    let level = select(vec3f(0.3, 0.17, 0.09), vec3f(0.8), slant.y > 0.0);
    var light = lit * select(wall, level, depth == depths.y);

    // Nearer than the walls stand furniture and hanging lamps, as cut-outs.
    let near = start + slant * FURNITURE_DEPTH;
    let is_inside = within(room.x - abs(near.x), blur.x);
    let piece = cell_randoms(vec2f(floor(near.x / 0.55), 255.0 * style.w));
    light *= 1.0 - 0.8 * is_inside * within(0.5 + 0.9 * piece.x * piece.x - near.y, blur.y);
    let spacing = select(9.0, 1.3, is_shop);
    let from_globe = vec2f((fract((near.x - lamp.x) / spacing + 0.5) - 0.5) * spacing, near.y - lamp.y);
    let radius = 0.11 + 0.5 * blur.x;
    return light + is_inside * within(radius - length(from_globe), blur.x + 0.02) * 0.07 / (radius * radius);
}

// `place.point` is from the middle. The finish's colour is that of the frame, and its glow that of the lamps.
fn room(plain: Finish, place: Place, reveal_color: vec3f, is_shop: bool, seed: vec2f) -> Finish {
    let style = cell_randoms(seed);
    let dressing = cell_randoms(seed + 300.0);
    let blur = place.footprint;
    let half_size = max(place.half_size, vec2f(0.1));
    let slant = place.sight.xy / max(place.sight.z, 1.0e-3 * length(place.sight) + 1.0e-9);
    let glass = place.point + slant * REVEAL_METRES;
    let opening = in_rectangle(glass, half_size + 0.5 * blur, blur);

    let pane_size = select(vec2f(0.4 + 0.3 * dressing.x, 0.5 + 0.5 * dressing.x), vec2f(1.3, 1.5), is_shop);
    let pane = 2.0 * half_size / max(round(2.0 * half_size / pane_size), vec2f(1.0));
    let in_panes = (glass + half_size) / pane;
    let bar = GLAZING_BAR_METRES * select(1.0, 2.0, is_shop) / pane;
    let clear = 1.0 - bands(in_panes + 0.5 * bar, bar, blur / pane);
    let glazed = clear.x * clear.y * in_rectangle(glass, half_size - FRAME_METRES, blur);

    let parting = half_size.x * (1.5 * dressing.y - 0.15) + 0.1 * glass.y * -dressing.w;
    let curtain = within(abs(glass.x) - parting, blur.x) * f32(!is_shop);
    let drop = half_size.y * (1.0 - 3.0 * max(dressing.z - 0.45, 0.0));
    let blind = within(glass.y - drop, blur.y) * f32(!is_shop);
    let folds = sin(42.0 * glass.x + 2.0 * sin(13.0 * glass.x)) * saturate(1.0 - 12.0 * blur.x);
    let slats = bands(glass / 0.07, vec2f(0.3), blur / 0.07).y;
    let cloth = mix(decor(0.24 * dressing.w - 0.02, 0.7) * (0.42 + 0.16 * folds),
                    vec3f(0.8, 0.72, 0.55) * (1.0 - 0.6 * slats * style.y), blind);
    let veiled = max(curtain, blind);
    let backlight = 0.75 + 0.3 * glass.y / half_size.y;
    let light = mix(interior(glass, slant, half_size, blur, is_shop, style), cloth * backlight, veiled);

    let beyond = abs(glass) - half_size;
    let reveal_slope = 2.0 * sign(glass) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), beyond.x > beyond.y);
    let pane_slope = 0.025 * (fract(floor(in_panes) * 0.618 + style.zw) - 0.5);
    let joinery = mix(reveal_color, plain.albedo, opening);
    return Finish(mix(joinery, 0.01 + 0.22 * cloth * veiled, glazed),
                  plain.glow * mix(0.25 * joinery * (1.0 - 0.8 * opening), light, glazed),
                  mix(plain.roughness, 0.06, glazed), mix(reveal_slope, pane_slope, opening));
}
