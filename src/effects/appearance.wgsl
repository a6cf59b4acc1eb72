// The twin of appearance.c. The including shader defines `pools`, whose items have a field
// `appearance`.
#include "base/random.wgsl"
#include "effects/particle_shared.h"

fn share_between(start: f32, end: f32, time: f32) -> f32 {
    return saturate((time - start) / max(end - start, 1.0e-6));
}

// `life` runs from 0 at birth to 1 at death.
fn size_over_life(system: u32, life: f32) -> f32 {
    let look = &pools[system].appearance;
    let count = (*look).size_count;
    if (count == 0u) {
        return 1.0;
    }
    var value = (*look).sizes[0];
    for (var key = 1u; key < count && life > (*look).size_times[key - 1u]; key++) {
        var share = share_between((*look).size_times[key - 1u], (*look).size_times[key], life);
        if ((*look).smooth_size != 0u) {
            share = share * share * (3.0 - 2.0 * share);
        }
        value = mix((*look).sizes[key - 1u], (*look).sizes[key], share);
    }
    return value;
}

fn color_over_life(system: u32, life: f32) -> vec4f {
    let look = &pools[system].appearance;
    let count = (*look).color_count;
    if (count == 0u) {
        return vec4f(1.0);
    }
    var value = (*look).colors[0];
    for (var key = 1u; key < count && life > (*look).color_times[key - 1u]; key++) {
        let share = share_between((*look).color_times[key - 1u], (*look).color_times[key], life);
        value = mix((*look).colors[key - 1u], (*look).colors[key], share);
    }
    return value;
}

// The diameter, before the instance's scale. `own_look` is the particle's own word, or 0.
fn particle_size(system: u32, id: u32, own_look: u32, age: f32, life: f32) -> f32 {
    let look = &pools[system].appearance;
    var start = mix((*look).start_size.x, (*look).start_size.y, random(id, SKL_RANDOM_SIZE));
    if (own_look >> 16u != 0u) {
        start = unpack2x16float(own_look).y;
    }
    return min(start * size_over_life(system, life) + (*look).growth * age, (*look).max_size);
}

// Tints are stored as square roots, which spends their few bits where the eye sees them.
const TINT_LEVELS = vec3f(31.0, 63.0, 31.0);

fn pack_tint(color: vec3f) -> u32 {
    let levels = vec3u(sqrt(saturate(color)) * TINT_LEVELS + 0.5);
    return max((levels.r << 11u) | (levels.g << 5u) | levels.b, 1u);
}

// Straight, not premultiplied.
fn particle_color(system: u32, start_color: vec4f, own_look: u32, life: f32) -> vec4f {
    var color = start_color * color_over_life(system, life);
    if ((own_look & 0xFFFFu) != 0u) {
        let levels = vec3u(own_look >> 11u, own_look >> 5u, own_look) & vec3u(TINT_LEVELS);
        let root = vec3f(levels) / TINT_LEVELS;
        color = vec4f(color.rgb * root * root, color.a);
    }
    return color;
}
