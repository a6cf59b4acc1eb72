// Turns each slot's particle into a sprite on the screen with a sort key, or culls it.
#include "draw/quad.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(5) var<storage> links: array<u32>;
@group(0) @binding(6) var<storage, read_write> sprites: array<skl_sprite>;
@group(0) @binding(7) var<storage, read_write> boxes: array<vec2u>;
@group(0) @binding(8) var<storage, read_write> keys: SortList;

// A soft billboard may go to the haze if its radius spans so many nodes. Interpolation errs by the
// sprite's brightness over the square of that span, so a faint one needs fewer.
const SOFT_NODES = 14.0;
const LEAST_NODE_SHARE = 0.15;

// Additive haze no more opaque than this is added over everything, and is not sorted.
const VEIL_OPACITY = 0.125;

// Depths from 2^-7 to 2^24 metres keep 19 bits of their mantissa. Smaller keys are for veils.
fn depth_key(depth: f32) -> u32 {
    let bits = bitcast<u32>(clamp(depth, 0x1p-7f, 0x1.fp23f)) - bitcast<u32>(0x1p-8f);
    return (bits >> (SKL_DEPTH_KEY_BIT - 4u)) << SKL_DEPTH_KEY_BIT;
}

fn is_smooth(quad: Quad, radius_pixels: f32) -> bool {
    let additive = is_additive(quad.style);
    let contrast = max(brightest(quad.color.rgb), f32(!additive)) * quad.color.a;
    let share = clamp(sqrt(contrast), LEAST_NODE_SHARE, 2.0);
    return quad.faces_camera && (quad.style & STYLE_LOOK) == SKL_LOOK_SOFT &&
           radius_pixels >= share * SOFT_NODES * f32(view.haze_step);
}

fn sort_key(quad: Quad, depth: f32, radius_pixels: f32) -> u32 {
    let sorts = view_has(SKL_VIEW_SORTS);
    let key = depth_key(select(1.0, depth, sorts));
    if (!is_smooth(quad, radius_pixels)) {
        return key;
    }
    let is_veil = is_additive(quad.style) && quad.color.a <= VEIL_OPACITY;
    return select(key, 0u, is_veil || !sorts) | KEY_SMOOTH;
}

// The first and last pixel centre inside the corners, which may be off the screen.
fn pixel_bounds(centre: vec2f, axes: mat2x2f, slopes: vec2f) -> vec4f {
    let lean = slopes * view.camera.perspective;
    let screen = vec2f(view_size()) - 1.0;
    if (abs(lean.x) + abs(lean.y) >= 1.0) {
        return vec4f(vec2f(), screen);
    }
    let a = (axes[0] + axes[1]) / (1.0 + lean.x + lean.y);
    let b = (axes[0] - axes[1]) / (1.0 + lean.x - lean.y);
    let c = (axes[1] - axes[0]) / (1.0 - lean.x + lean.y);
    let d = (-axes[0] - axes[1]) / (1.0 - lean.x - lean.y);
    let first = ceil(centre + min(min(a, b), min(c, d)) - 0.5);
    let last = floor(centre + max(max(a, b), max(c, d)) - 0.5);
    return vec4f(max(first, vec2f()), min(last, screen));
}

// Writes the slot's sprite, and gives its key.
fn place(slot: u32, quad: Quad) -> u32 {
    let clip = view.camera.to_clip * vec4f(quad.centre, 1.0);
    if (!(quad.color.a > SKL_FAINTEST && clip.z >= 0.0 && clip.z <= clip.w)) {
        return SKL_SORT_DROP;
    }
    let middle = view.camera.to_screen * vec4f(quad.centre, 1.0);
    let u = view.camera.to_screen * vec4f(quad.u, 0.0);
    let v = view.camera.to_screen * vec4f(quad.v, 0.0);
    let centre = middle.xy / middle.w;
    var axes = mat2x2f(u.xy - centre * u.w, v.xy - centre * v.w) * (1.0 / middle.w);

    // A disc's edge is blurred over a pixel, half of which lies outside it.
    let radii = abs(determinant(axes)) / vec2f(length(axes[1]), length(axes[0]));
    let margin = select(0.0, 0.5, (quad.style & STYLE_LOOK) == SKL_LOOK_DISC);
    let widened = max(radii, vec2f(SKL_LEAST_RADIUS_PIXELS - margin));
    let opacity = quad.color.a * (radii.x / widened.x) * (radii.y / widened.y);
    let growth = (widened + margin) / radii;
    axes = mat2x2f(axes[0] * growth.x, axes[1] * growth.y);
    let slopes = vec2f(u.z, v.z) * growth / middle.z;

    let bounds = pixel_bounds(centre, axes, slopes);
    if (!(opacity > SKL_FAINTEST && all(bounds.xy <= bounds.zw))) {
        return SKL_SORT_DROP;
    }
    let m = dual(axes) * MATRIX_SCALE;
    let lift = quad.fade_metres + SKL_SINK_PIXELS * pixel_metres(middle.z);
    let sink = select(0.0, lift, quad.lies_flat);
    sprites[slot] = skl_sprite(
        vec4u(bitcast<vec2u>(centre), pack2x16float(m[0]), pack2x16float(m[1])),
        vec4f(middle.z - sink, slopes, 1.0 / max(quad.fade_metres, SKL_SHARPEST_FADE_METRES)),
        vec4u(pack_color(vec4f(quad.color.rgb, opacity)), quad.style, quad.detail));
    boxes[slot] = pack_box(vec2u(bounds.xy), vec2u(bounds.zw));
    return sort_key(quad, middle.z, min(radii.x, radii.y));
}

fn project(slot: u32) -> u32 {
    let batch = batch_of(slot);
    let local = slot - batch.first_slot;
    let index = local / batch.pieces;
    if (index >= pool_count(batch.pool)) {
        return SKL_SORT_DROP;
    }
    let particle = batch_particle(batch, index);
    let part = select(SKL_DRAWN_PARTICLES, SKL_DRAWN_RIBBON, batch.form == SKL_FORM_RIBBON);
    if (!is_shown(particle, part)) {
        return SKL_SORT_DROP;
    }
    return place(slot, quad_of(batch, particle, local - index * batch.pieces));
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if (id.x == 0u) {
        keys.count = batches.slots;
    }
    // The list runs from front to back and the sort is stable, so of equals the later is in front.
    for (var slot = id.x; slot < batches.slots; slot += groups.x * SKL_DRAW_THREADS) {
        keys.items[batches.slots - 1u - slot] = vec2u(project(slot), slot);
    }
}
