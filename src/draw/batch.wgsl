// The particles of a view's batches, for the passes that read them.
#include "draw/view.wgsl"
#include "effects/drawable.wgsl"

struct Batches {
    count: u32,
    slots: u32,
    list: array<skl_batch>,
}

@group(0) @binding(1) var<storage> batches: Batches;
@group(0) @binding(2) var<storage> particles: array<u32>;
@group(0) @binding(3) var<storage> pools: array<skl_drawn_pool>;
@group(0) @binding(4) var<storage> emitters: array<skl_drawn_emitter>;

fn batch_of(slot: u32) -> skl_batch {
    var low = 0u;
    var high = batches.count;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (batches.list[middle].first_slot <= slot) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return batches.list[low];
}

fn batch_has(batch: skl_batch, flag: u32) -> bool {
    return (batch.flags & flag) != 0u;
}

fn batch_particle(batch: skl_batch, index: u32) -> DrawnParticle {
    return drawn_particle(batch.pool, index, batch.longest_life);
}

fn emitter_has(particle: DrawnParticle, flag: u32) -> bool {
    return (emitters[particle.tag & SKL_TAG_EMITTER].flags & flag) != 0u;
}

// What it shows of lamps' light. Colours above white shine by themselves, as in puff_look.
fn albedo_of(batch: skl_batch, particle: DrawnParticle) -> vec3f {
    let own = particle.color.rgb * batch.intensity;
    let unburnt = saturate(own) * saturate(3.0 - 2.0 * brightest(own));
    let given = vec3f(batch.albedo[0], batch.albedo[1], batch.albedo[2]);
    return select(unburnt, given, batch_has(batch, SKL_BATCH_HAS_ALBEDO));
}

// Three random numbers that a particle keeps for life.
fn own_draws(particle: DrawnParticle) -> vec3f {
    return vec3f(random(particle.id, SKL_RANDOM_LOOK), random(particle.id, SKL_RANDOM_LOOK + 1u),
                 random(particle.id, SKL_RANDOM_LOOK + 2u));
}

// `part` is SKL_DRAWN_PARTICLES or SKL_DRAWN_RIBBON.
fn is_shown(particle: DrawnParticle, part: u32) -> bool {
    return particle.alive && particle.age >= 0.0 && emitter_has(particle, part);
}
