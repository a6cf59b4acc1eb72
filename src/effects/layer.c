/* Ambient layers: a fixed number of particles that stay evenly spread through a cylinder. */
#include "base/maths.h"
#include "base/noise.h"
#include "base/random.h"
#include "effects/tick.h"
#include "fields/wind.h"

/* A particle's six draws of mulberry32, in order. */
enum { DRAW_RADIUS, DRAW_ANGLE, DRAW_HEIGHT, DRAW_VX, DRAW_VY, DRAW_VZ, DRAWS };

static double draw(const skl_pool *pool, uint32_t id, uint32_t which) {
    return skl_mulberry32(pool->layer_seed, id * DRAWS + which) * 0x1p-32;
}

static skirl_vec3 own_velocity(const skl_pool *pool, uint32_t id) {
    skl_vec2 vertical = pool->layer_vertical;
    return (skirl_vec3){(float)(pool->layer_drift * (draw(pool, id, DRAW_VX) - 0.5)),
                        (float)(vertical.x + (vertical.y - vertical.x) * draw(pool, id, DRAW_VY)),
                        (float)(pool->layer_drift * (draw(pool, id, DRAW_VZ) - 0.5))};
}

void skl_layer_seed(const skl_tick *tick, const skl_pool *pool, skl_particle *particle) {
    float scale = skl_emitter_of(tick, particle->tag)->scale;
    skl_vec2 height = pool->appearance.layer_height;
    double radius = pool->appearance.layer_radius * sqrt(draw(pool, particle->id, DRAW_RADIUS));
    double angle = 2 * SKL_PI * draw(pool, particle->id, DRAW_ANGLE);
    double y = height.x + ((double)height.y - height.x) * draw(pool, particle->id, DRAW_HEIGHT);
    skl_point place = {radius * skl_cos(angle), y, radius * skl_sin(angle)};
    particle->position = skl_scale(skl_point_to_vec3(place), scale);
    particle->velocity = skl_scale(own_velocity(pool, particle->id), scale);
}

/* A weight that is 0 at a wall and rises toward 1, in x, and its derivative, in y. */
static skl_vec2 ramp(float distance) {
    float reach = skl_max(distance, 0) + SKL_LAYER_RAMP;
    return (skl_vec2){1 - SKL_LAYER_RAMP / reach, SKL_LAYER_RAMP / (reach * reach)};
}

/* The curl of a potential whose part along each wall fades out there (Bridson et al. 2007, section
 * 2.3). Such a flow neither crosses the walls nor gathers particles anywhere. */
skirl_vec3 skl_layer_flow(const skl_pool *pool, const skl_emitter_frame *emitter,
                          skirl_vec3 position) {
    skirl_vec3 p = skl_scale(position, 1 / emitter->scale);
    float radius = pool->appearance.layer_radius;
    skl_vec2 height = pool->appearance.layer_height;
    float depth = skl_max(height.y - height.x, 1.0e-6F);
    float frequency = pool->noise_frequency;
    skl_vec2 rim = ramp((radius * radius - (p.x * p.x + p.z * p.z)) * (frequency / (2 * radius)));
    skl_vec2 lid = ramp((p.y - height.x) * (height.y - p.y) * (frequency / depth));

    skl_potential noise = skl_noise_potential(skl_noise_place(pool, emitter, position));
    skirl_vec3 by_lid = {lid.x, 1, lid.x};
    skirl_vec3 weight = skl_scale(by_lid, rim.x);
    skirl_vec3 inward = skl_scale(skl_mul(noise.value, by_lid), rim.y * (-1 / radius));
    skirl_vec3 level = {noise.value.x, 0, noise.value.z};
    float upward = rim.x * lid.y * (((height.x + height.y) / 2 - p.y) * (2 / depth));
    noise.along_x = skl_add_scaled(skl_mul(noise.along_x, weight), inward, p.x);
    noise.along_y = skl_add_scaled(skl_mul(noise.along_y, weight), level, upward);
    noise.along_z = skl_add_scaled(skl_mul(noise.along_z, weight), inward, p.z);
    return skl_curl_of(noise);
}

static skirl_vec3 layer_velocity(const skl_tick *tick, const skl_pool *pool, skirl_vec3 flow,
                                 const skl_particle *particle) {
    const skl_emitter_frame *emitter = skl_emitter_of(tick, particle->tag);
    skirl_vec3 velocity = {0, 0, 0};
    if (!(pool->flags & SKL_POOL_CARRIED)) {
        velocity = own_velocity(pool, particle->id);
    }
    velocity = skl_add_scaled(velocity, flow, pool->noise_strength);
    /* Eddies would blow through the walls unevenly, so a layer feels the wind without them. */
    skl_breeze breeze =
        skl_breeze_at(&tick->header.air, skl_add(emitter->anchor, particle->position));
    return skl_add_scaled(skl_scale(velocity, emitter->scale), breeze.velocity,
                          skl_min(pool->wind_response, 1));
}

/* One that has landed starts again anywhere on top, or rain would gather over roofs. */
static void return_to_top(const skl_tick *tick, const skl_pool *pool, skl_particle *particle) {
    float scale = skl_emitter_of(tick, particle->tag)->scale;
    uint32_t seed = skl_hash_pair(particle->id ^ pool->layer_seed, tick->header.number);
    float radius = scale * pool->appearance.layer_radius * sqrtf(skl_random(seed, DRAW_RADIUS));
    skl_vec2 around = skl_circle(skl_random(seed, DRAW_ANGLE));
    float fall = fabsf(particle->velocity.y) * tick->header.seconds * skl_random(seed, DRAW_HEIGHT);
    float top = scale * pool->appearance.layer_height.y;
    particle->position = (skirl_vec3){radius * around.x, top - fall, radius * around.y};
}

/* One that leaves by the side comes back opposite where it `was` in the cylinder. That is exactly
 * the room which the same motion has emptied, however far the layer has moved. */
static void wrap(const skl_pool *pool, float scale, skirl_vec3 was, skirl_vec3 *position) {
    float radius = scale * pool->appearance.layer_radius;
    if (position->x * position->x + position->z * position->z > radius * radius) {
        position->x = -was.x;
        position->z = -was.z;
    }
    float bottom = scale * pool->appearance.layer_height.x;
    float depth = skl_max(scale * pool->appearance.layer_height.y - bottom, 1.0e-6F);
    position->y -= depth * floorf((position->y - bottom) / depth);
}

/* The clock runs down to its rest as a particle fades in, and on from there as it fades out. */
static void run_clock(const skl_pool *pool, const skl_emitter_frame *emitter,
                      skl_particle *particle) {
    bool stays = particle->id < emitter->layer_count && particle->clock >= pool->layer_rest;
    particle->clock = skl_max_u32(particle->clock - pool->units, stays ? pool->layer_rest : 0);
}

void skl_layer_step(const skl_tick *tick, const skl_pool *pool, skirl_vec3 flow,
                    skl_particle *particle) {
    const skl_emitter_frame *emitter = skl_emitter_of(tick, particle->tag);
    bool landed = particle->tag & SKL_TAG_HIT;
    particle->tag &= ~SKL_TAG_NEWS;
    run_clock(pool, emitter, particle);
    if (landed) {
        return_to_top(tick, pool, particle);
        return;
    }
    if (tick->header.seconds == 0) {
        return;
    }
    skirl_vec3 was = particle->position;
    skirl_vec3 from = skl_add(was, emitter->shift);
    particle->position = from;
    /* Adams-Bashforth: Euler's steps would fling particles out of eddies, and onto the walls. */
    skirl_vec3 earlier = particle->velocity;
    particle->velocity = layer_velocity(tick, pool, flow, particle);
    skirl_vec3 mean = skl_mix3(particle->velocity, earlier, -0.5F);
    particle->position = skl_add_scaled(from, mean, tick->header.seconds);
    skl_contact contact;
    if ((pool->flags & SKL_POOL_COLLIDES) &&
        skl_find_contact(tick, pool, from, particle, &contact)) {
        particle->position = contact.position;
        particle->tag |= SKL_TAG_HIT | SKL_TAG_TOUCHED;
    } else {
        wrap(pool, emitter->scale, was, &particle->position);
    }
}
