// Traces and shades the pixels on a fluid's outlines at four points each, which also smooths them.
#include "draw/fluid_pixel.wgsl"

const PIXELS = SKL_EDGE_THREADS / SKL_EDGE_SAMPLES; // That a workgroup takes at a time.

var<workgroup> sheets: array<Sheet, SKL_EDGE_THREADS>;
var<workgroup> edge_count: u32;

// A turned square, as multisampling uses.
fn sample_offset(sample: u32) -> vec2f {
    let corner = vec2f(vec2u(sample % 2u, sample / 2u)) * 2.0 - 1.0;
    return 0.5 + 0.25 * corner + 0.125 * vec2f(corner.y, -corner.x);
}

fn sample_sheet(point: vec2f, scene: f32) -> Sheet {
    if (DRAWN_AS == SKL_AS_SMOKE) {
        return smoke_sheet(trace_smoke(point));
    }
    return shade_liquid(point, trace_liquid(point), scene);
}

// The veil is that of the nearer.
fn mean_sheet(a: Sheet, b: Sheet) -> Sheet {
    return Sheet(0.5 * (a.color + b.color), select(b.span, a.span, a.span.x < b.span.x),
                 0.5 * (a.optical + b.optical), 0.5 * (a.clear + b.clear));
}

@compute @workgroup_size(SKL_EDGE_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) {
        edge_count = atomicLoad(&notes[edge_count_index()]);
    }
    let count = workgroupUniformLoad(&edge_count);
    for (var first = group.x * PIXELS; first < count; first += groups.x * PIXELS) {
        let index = first + thread / SKL_EDGE_SAMPLES;
        let word = atomicLoad(&notes[edge_count_index() + 1u + min(index, count - 1u)]);
        let pixel = vec2u(word & 0xFFFFu, word >> 16u);
        let scene = scene_depth(vec2f(pixel));
        sheets[thread] = sample_sheet(vec2f(pixel) + sample_offset(thread % SKL_EDGE_SAMPLES), scene);
        workgroupBarrier();
        if (thread % SKL_EDGE_SAMPLES == 0u && index < count) {
            finish_pixel(pixel, scene, mean_sheet(mean_sheet(sheets[thread], sheets[thread + 1u]),
                                                  mean_sheet(sheets[thread + 2u], sheets[thread + 3u])));
        }
        workgroupBarrier();
    }
}
