// Makes lights of particles, or adds them to their emitters' sums. Each row of groups has one pool.
#include "draw/glow_sums.wgsl"
#include "draw/look_shared.h"
#include "effects/drawable.wgsl"

@group(0) @binding(2) var<storage> particles: array<u32>;
@group(0) @binding(3) var<storage> pools: array<skl_drawn_pool>;
@group(0) @binding(4) var<storage> emitters: array<skl_drawn_emitter>;

const ENDLESS_SECONDS = 1.0e30;

// It fades as the particle does, whether by its opacity or by its size.
fn candela_of(glow: skl_glow, particle: DrawnParticle) -> vec3f {
    let emitter = &emitters[particle.tag & SKL_TAG_EMITTER];
    let is_shown = particle.alive && particle.age >= 0.0 &&
                   ((*emitter).flags & (SKL_DRAWN_PARTICLES | SKL_DRAWN_RIBBON)) != 0u;
    let size = size_over_life(glow.pool, saturate(particle.age / particle.lifetime));
    let strength = saturate(particle.color.a) * max(size, 0.0) * exp(-glow.decay * max(particle.age, 0.0));
    let stands_for = select(1.0 / max((*emitter).thinning, SKL_THINNEST), 1.0, is_child(particle));
    let area = (*emitter).scale * (*emitter).scale;
    return select(vec3f(), glow.candela * particle.color.rgb * (strength * stands_for * area), is_shown);
}

@compute @workgroup_size(SKL_LIGHT_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let glow = glows[id.y];
    let count = pool_count(glow.pool);
    for (var rank = id.x; rank < select(glow.lights, count, glow.lights == 0u); rank += groups.x * SKL_LIGHT_THREADS) {
        var light = skl_light();
        if rank < count {
            let particle = drawn_particle(glow.pool, count - 1u - rank, ENDLESS_SECONDS);
            let slot = particle.tag & SKL_TAG_EMITTER;
            let candela = candela_of(glow, particle);
            light = glowing_light(glow, particle.position, candela, emitters[slot].scale, particle.id);
            if glow.lights == 0u && mean_of(candela) > 0.0 {
                let first = slot * SKL_GLOW_SUM_WORDS;
                add_to_sums(first + SUM_OF_COLOR, candela);
                add_to_sums(first + SUM_OF_MOMENT, mean_of(candela) * (particle.position - emitters[slot].head));
                atomicMax(&sums[first + GLOW_WORD], i32(id.y) + 1);
            }
        }
        if glow.lights > 0u {
            store_light(glow.first_light + rank, light);
        }
    }
}
