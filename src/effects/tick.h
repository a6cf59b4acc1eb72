/* One tick's tables, and the rules that a particle follows on the CPU. Each rule has a twin in
 * WGSL, in the file of the same name. */
#ifndef SKL_EFFECTS_TICK_H
#define SKL_EFFECTS_TICK_H

#include "effects/tick_shared.h"
#include "fields/colliders.h"
#include "fields/spawns.h"

#include <string.h>

typedef struct skl_tick {
    skl_tick_header header;
    skl_pool *pools;
    skl_emitter_frame *emitters;
    skl_request *requests;
    skl_link *links;
    uint32_t emitter_count, request_count;
    const skl_collider_table *colliders;
    const skl_spawns *spawns;
} skl_tick;

static inline uint32_t skl_component(skl_uvec4 vector, uint32_t index) {
    const uint32_t components[] = {vector.x, vector.y, vector.z, vector.w};
    return components[index];
}

/* In the order of its planes. */
typedef struct skl_particle {
    skirl_vec3 position, velocity;
    uint32_t id, clock, tag;
    uint32_t look;
} skl_particle;

static inline uint32_t skl_life_left(uint32_t clock) {
    return clock & 0xFFFFU;
}

static inline uint32_t skl_whole_life(uint32_t clock) {
    return clock >> 16;
}

/* Where a pool lies in a half of the particle memory. */
typedef struct skl_place {
    uint32_t first_word;
    uint32_t looks_word; /* Or SKL_NO_LOOKS. */
} skl_place;

static inline skl_place skl_place_of(const skl_pool *pool) {
    return (skl_place){pool->first_word, pool->looks_word};
}

/* The word of a particle's first plane. */
static inline size_t skl_particle_word(skl_place place, uint32_t index) {
    return place.first_word + (size_t)(index / SKL_BLOCK_SIZE) * SKL_BLOCK_WORDS +
           index % SKL_BLOCK_SIZE;
}

static inline skl_particle skl_load_particle(const uint32_t *memory, skl_place place,
                                             uint32_t index) {
    uint32_t words[SKL_PLANES + 1];
    for (size_t plane = 0; plane < SKL_PLANES; plane++) {
        words[plane] = memory[skl_particle_word(place, index) + plane * SKL_BLOCK_SIZE];
    }
    words[SKL_PLANES] = place.looks_word == SKL_NO_LOOKS ? 0 : memory[place.looks_word + index];
    skl_particle particle;
    memcpy(&particle, words, sizeof particle);
    return particle;
}

static inline void skl_store_particle(uint32_t *memory, skl_place place, uint32_t index,
                                      const skl_particle *particle) {
    uint32_t words[SKL_PLANES + 1];
    memcpy(words, particle, sizeof words);
    for (size_t plane = 0; plane < SKL_PLANES; plane++) {
        memory[skl_particle_word(place, index) + plane * SKL_BLOCK_SIZE] = words[plane];
    }
    if (place.looks_word != SKL_NO_LOOKS) {
        memory[place.looks_word + index] = particle->look;
    }
}

static inline const skl_emitter_frame *skl_emitter_of(const skl_tick *tick, uint32_t tag) {
    return &tick->emitters[tag & SKL_TAG_EMITTER];
}

static inline const skl_request *skl_intakes_of(const skl_tick *tick, const skl_pool *pool) {
    return &tick->requests[pool->first_request + pool->request_count];
}

/* In particles, on the CPU. */
static inline skl_spawn_count skl_intake_count(const skl_tick *tick, const skl_request *intake) {
    skl_spawn_count items = tick->spawns->queue->counts[intake->first_id];
    return (skl_spawn_count){items.queued * intake->volley_size,
                             items.dropped * intake->volley_size};
}

/* motion.c */

/* Keeps a decaying speed out of the denormal numbers, which are slow: add it, then subtract it. */
#define SKL_DENORMAL_GUARD 1.0e-18F

void skl_carry(const skl_emitter_frame *emitter, skl_particle *particle);

/* Where the particle is in its pool's noise. */
skirl_vec3 skl_noise_place(const skl_pool *pool, const skl_emitter_frame *emitter,
                           skirl_vec3 position);

/* Changes its velocity, then its position. `damping` is what drag leaves after `seconds`. */
void skl_fly(const skl_tick *tick, const skl_pool *pool, float seconds, float damping,
             skl_particle *particle);

/* Where many ticks of skl_fly would leave a particle that is not carried, in one stride. */
void skl_leap(const skl_tick *tick, const skl_pool *pool, float seconds, float damping,
              skl_particle *particle);

/* contact.c */

/* The first collider or floor on a particle's way from `from` to where it is. */
bool skl_find_contact(const skl_tick *tick, const skl_pool *pool, skirl_vec3 from,
                      const skl_particle *particle, skl_contact *contact);

/* Makes a particle that has flown from `from` in `seconds` bounce, slide or stop. */
void skl_collide(const skl_tick *tick, const skl_pool *pool, skirl_vec3 from, float seconds,
                 skl_particle *particle);

/* layer.c */

/* The layer's noise at a position, turned so that it never crosses the layer's walls. */
skirl_vec3 skl_layer_flow(const skl_pool *pool, const skl_emitter_frame *emitter,
                          skirl_vec3 position);

/* Gives a particle with an id and a tag its first position and velocity. */
void skl_layer_seed(const skl_tick *tick, const skl_pool *pool, skl_particle *particle);

/* All that a tick does to a layer's particle, given the flow where it was. */
void skl_layer_step(const skl_tick *tick, const skl_pool *pool, skirl_vec3 flow,
                    skl_particle *particle);

/* birth.c: each gives the particle as it is at the end of the tick. */

skl_particle skl_requested_particle(const skl_tick *tick, const skl_pool *pool,
                                    const skl_request *request, uint32_t ordinal);
skl_particle skl_child_particle(const skl_tick *tick, const skl_pool *pool, const skl_link *link,
                                skl_particle parent, uint32_t ordinal);
skl_particle skl_queued_particle(const skl_tick *tick, const skl_pool *pool,
                                 const skl_request *intake, uint32_t ordinal);

/* appearance.c. A size is a diameter, before the instance's scale. */

float skl_particle_size(const skl_appearance *appearance, const skl_particle *particle);
skirl_color skl_particle_color(const skl_appearance *appearance, skirl_color emitter_color,
                               const skl_particle *particle);
uint32_t skl_pack_tint(skirl_color color);

/* The half of a look that holds a size. */
uint32_t skl_pack_size(float size);

#endif
