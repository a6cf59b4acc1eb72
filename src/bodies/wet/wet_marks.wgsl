// What the twins of wet_marks.c share.
#include "bodies/wet/wet_water.wgsl"

fn cells_before(place: vec3f) -> vec3u {
    return vec3u(clamp(place + 0.5, vec3f(), grid_size()));
}

fn mark(word: u32, distance: f32, index: u32) {
    let nearness = clamp(SKL_NEAREST_MARK - SKL_MARKS_PER_CELL * distance, 1.0, SKL_NEAREST_MARK);
    atomicMax(&berth.words[word], (u32(nearness) << SKL_MARK_SHIFT) | index);
}

fn half_sweep() -> f32 {
    return tick.seconds / (2.0 * berth.basin.cell_size);
}
