// The twin of berth.h. The including shader binds `berth`.
#include "fields/berth_shared.h"
#include "fields/surface.wgsl"

struct Berth {
    basin: skl_basin,
    words: array<atomic<u32>>,
}

fn berth_word(at: u32) -> u32 {
    return atomicLoad(&berth.words[at]);
}

fn berth_vector(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(berth_word(at), berth_word(at + 1u), berth_word(at + 2u)));
}

fn berth_vectors(at: vec3u) -> mat3x3f {
    return mat3x3f(berth_vector(at.x), berth_vector(at.y), berth_vector(at.z));
}

fn berth_row(at: u32) -> vec4f {
    return vec4f(berth_vector(at), bitcast<f32>(berth_word(at + 3u)));
}

fn set_berth_words(at: u32, words: vec4u) {
    atomicStore(&berth.words[at], words.x);
    atomicStore(&berth.words[at + 1u], words.y);
    atomicStore(&berth.words[at + 2u], words.z);
    atomicStore(&berth.words[at + 3u], words.w);
}

fn set_berth_row(at: u32, row: vec4f) {
    set_berth_words(at, bitcast<vec4u>(row));
}

fn marks_at(cell: vec3u) -> u32 {
    let bits = berth.basin.mark_bits.xyz;
    let within = cell & ((vec3u(1u) << bits) - 1u);
    return SKL_MARK_KINDS * ((((within.z << bits.y) | within.y) << bits.x) | within.x);
}

fn berthed_surface(piece: u32, lever: vec3f) -> SolidSurface {
    let rotation = berth_row(piece + SKL_BERTH_ROTATION);
    let scale = berth_row(piece + SKL_BERTH_SPIN).w;
    let planes = vec2u(berth_vector(piece + SKL_BERTH_PLANES).xy);
    let size = berth_row(piece + SKL_BERTH_HALF_SIZE);
    let centre = berth_row(piece + SKL_BERTH_FORM);
    let point = rotate(quat_inverse(rotation), lever) / scale;
    var surface = SolidSurface(vec3f(0.0, 1.0, 0.0), -1.0e9, 0.0);
    if (planes.y == 0u) {
        let form = SolidForm(size.xyz, size.w, u32(centre.w));
        surface = surface_near(form, point - centre.xyz, 0.0, vec3f());
    }
    for (var i = 0u; i < planes.y; i++) {
        let plane = berth_row(berth.basin.planes + 4u * (planes.x + i));
        let gap = dot(plane.xyz, point) - plane.w;
        surface = further_surface(surface, SolidSurface(plane.xyz, gap, 0.0));
    }
    return SolidSurface(rotate(rotation, surface.normal), surface.gap * scale, 0.0);
}
