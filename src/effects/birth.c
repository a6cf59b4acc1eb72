/* Where a particle starts, how fast, and how it spends the rest of its first tick. */
#include "base/maths.h"
#include "base/random.h"
#include "effects/tick.h"

static float pick(skl_vec2 range, uint32_t id, uint32_t channel) {
    return skl_mix(range.x, range.y, skl_random(id, channel));
}

/* Evenly over the cap round +Y that reaches down to 1 - `depth`. */
static skirl_vec3 direction_in_cap(float depth, float along, float turns) {
    float drop = depth * along;
    float across = sqrtf(skl_max(drop * (2 - drop), 0));
    skl_vec2 around = skl_circle(turns);
    return (skirl_vec3){across * around.x, 1 - drop, across * around.y};
}

/* On the surface, a face is chosen by its area. */
static skirl_vec3 place_in_box(const skl_pool *pool, skirl_vec3 draws, float face_draw) {
    skirl_vec3 size = pool->shape_size;
    skirl_vec3 place = skl_sub(draws, (skirl_vec3){0.5F, 0.5F, 0.5F});
    if (pool->flags & SKL_POOL_ON_SURFACE) {
        skirl_vec3 areas = {size.y * size.z, size.z * size.x, size.x * size.y};
        float chosen = face_draw * (areas.x + areas.y + areas.z);
        float *axis = chosen < areas.x + areas.y ? &place.y : &place.z;
        axis = chosen < areas.x ? &place.x : axis;
        *axis = *axis < 0 ? -0.5F : 0.5F;
    }
    return skl_mul(place, size);
}

/* From the shape's centre. */
static skirl_vec3 place_in_shape(const skl_pool *pool, uint32_t id) {
    if (pool->shape == SKL_SHAPE_POINT) {
        return (skirl_vec3){0, 0, 0};
    }
    skirl_vec3 draws = {skl_random(id, SKL_RANDOM_PLACE), skl_random(id, SKL_RANDOM_PLACE + 1),
                        skl_random(id, SKL_RANDOM_PLACE + 2)};
    if (pool->shape == SKL_SHAPE_BOX) {
        return place_in_box(pool, draws, skl_random(id, SKL_RANDOM_PLACE + 3));
    }
    float outward = pool->flags & SKL_POOL_ON_SURFACE ? 1 : draws.z;
    skirl_vec3 place;
    if (pool->shape == SKL_SHAPE_SPHERE || pool->shape == SKL_SHAPE_HEMISPHERE) {
        float depth = pool->shape == SKL_SHAPE_SPHERE ? 2 : 1;
        place = skl_scale(direction_in_cap(depth, draws.y, draws.x), skl_cube_root(outward));
    } else {
        skl_vec2 around = skl_circle(draws.x);
        place = skl_scale((skirl_vec3){around.x, 0, around.y}, sqrtf(outward));
    }
    return skl_rotate(pool->aim, skl_scale(place, pool->shape_radius));
}

/* For a speed of 1. A cone's particles lean away from its axis on the side where they start. */
static skirl_vec3 launch_velocity(const skl_pool *pool, uint32_t id, skirl_vec3 place) {
    float along = skl_random(id, SKL_RANDOM_DIRECTION);
    float turns =
        skl_random(id, pool->shape == SKL_SHAPE_CONE ? SKL_RANDOM_PLACE : SKL_RANDOM_DIRECTION + 1);
    if (pool->flags & SKL_POOL_RADIAL) {
        return skl_normalize(place, direction_in_cap(2, along, turns));
    }
    if (pool->rise.x != 0 || pool->rise.y != 0) {
        skl_vec2 around = skl_circle(turns);
        float rise = skl_mix(pool->rise.x, pool->rise.y, along);
        return skl_rotate(pool->aim, (skirl_vec3){around.x, rise, around.y});
    }
    return skl_rotate(pool->aim, direction_in_cap(pool->spread_depth, along, turns));
}

/* Adds the pool's shape and velocity to the particle's own. */
static void launch(const skl_pool *pool, skl_vec2 speed, skirl_quat rotation, float scale,
                   skl_particle *particle) {
    skirl_vec3 place = place_in_shape(pool, particle->id);
    skirl_vec3 velocity = skl_scale(launch_velocity(pool, particle->id, place),
                                    pick(speed, particle->id, SKL_RANDOM_SPEED));
    place = skl_rotate(rotation, skl_add(place, pool->shape_offset));
    particle->position = skl_add_scaled(particle->position, place, scale);
    particle->velocity = skl_add_scaled(particle->velocity, skl_rotate(rotation, velocity), scale);
}

static uint32_t clock_units(const skl_pool *pool, float seconds) {
    return (uint32_t)skl_min(seconds / pool->appearance.unit_seconds + 0.5F, 0xFFFF);
}

/* One whose life ended before this tick has a clock of 0, and goes without setting anything off. */
static void live(const skl_tick *tick, const skl_pool *pool, float lifetime, float age,
                 skl_particle *particle) {
    float tick_seconds = tick->header.seconds;
    bool prewarmed = age > tick_seconds * 1.001F;
    uint32_t whole = skl_max_u32(clock_units(pool, lifetime), 1);
    particle->clock = whole << 16 | (whole - skl_min_u32(clock_units(pool, age), whole));
    particle->tag |= prewarmed ? 0 : SKL_TAG_NEWBORN;

    float steps = prewarmed ? ceilf(skl_min(age * SKL_CATCH_UP_RATE, SKL_MAX_CATCH_UP_STEPS)) : 1;
    float seconds = age / steps;
    bool leaps = prewarmed && !(pool->flags & SKL_POOL_CARRIED);
    float damping = pool->damping;
    if (seconds != tick_seconds && pool->drag != 0) {
        damping = (float)skl_exp(-(double)pool->drag * seconds);
    }
    for (int step = 0; step < (int)steps && age > 0 && skl_life_left(particle->clock); step++) {
        skirl_vec3 from = particle->position;
        (leaps ? skl_leap : skl_fly)(tick, pool, seconds, damping, particle);
        if (pool->flags & SKL_POOL_COLLIDES) {
            skl_collide(tick, pool, from, seconds, particle);
        }
    }
    if (prewarmed) {
        particle->tag &= ~SKL_TAG_HIT;
        particle->clock = skl_life_left(particle->clock) ? particle->clock : 0;
    }
}

skl_particle skl_requested_particle(const skl_tick *tick, const skl_pool *pool,
                                    const skl_request *request, uint32_t ordinal) {
    skl_particle particle = {.velocity = request->velocity,
                             .id = request->first_id + ordinal,
                             .tag = request->emitter,
                             .look = request->look};
    if (request->kind >= SKL_REQUEST_LAYER) {
        skl_layer_seed(tick, pool, &particle);
        bool fades_in = request->kind == SKL_REQUEST_LAYER_FADING_IN;
        particle.clock = pool->layer_rest + (fades_in ? skl_life_left(pool->layer_rest) : 0);
        return particle;
    }
    uint32_t volley = ordinal / request->volley_size;
    uint32_t last_volley = (request->count - 1) / request->volley_size;
    float share = (float)volley / (float)skl_max_u32(last_volley, 1);
    particle.position = skl_mix3(request->first_place, request->last_place, share);
    if (request->kind == SKL_REQUEST_LAUNCH) {
        const skl_emitter_frame *emitter = &tick->emitters[request->emitter];
        launch(pool, emitter->speed, request->rotation, emitter->scale, &particle);
    }
    float lifetime = request->lifetime > 0 ? request->lifetime
                                           : pick(pool->lifetime, particle.id, SKL_RANDOM_LIFE);
    live(tick, pool, lifetime, skl_mix(request->first_age, request->last_age, share), &particle);
    return particle;
}

static uint32_t inherited_look(const skl_tick *tick, const skl_link *link,
                               const skl_particle *parent) {
    const skl_appearance *appearance = &tick->pools[link->parent_pool].appearance;
    uint32_t look = 0;
    if (link->inherit_color) {
        skirl_color start = skl_emitter_of(tick, parent->tag)->color;
        look |= skl_pack_tint(skl_particle_color(appearance, start, parent));
    }
    if (link->inherit_size > 0) {
        look |= skl_pack_size(link->inherit_size * skl_particle_size(appearance, parent));
    }
    return look;
}

skl_particle skl_child_particle(const skl_tick *tick, const skl_pool *pool, const skl_link *link,
                                skl_particle parent, uint32_t ordinal) {
    const skl_emitter_frame *emitter = skl_emitter_of(tick, parent.tag);
    skl_carry(emitter, &parent);
    uint32_t family = skl_hash_pair(parent.id, tick->header.number);
    skl_particle child = {.position = parent.position,
                          .velocity = skl_scale(parent.velocity, link->inherit_velocity),
                          .id = skl_hash_pair(family, link->salt + ordinal),
                          .tag = (parent.tag & SKL_TAG_EMITTER) | SKL_TAG_CHILD,
                          .look = inherited_look(tick, link, &parent)};
    launch(pool, pool->speed, SKL_NO_ROTATION, emitter->scale, &child);
    live(tick, pool, pick(pool->lifetime, child.id, SKL_RANDOM_LIFE), tick->header.seconds, &child);
    return child;
}

/* The shortest turn from +Y. */
static skirl_quat turn_to(skirl_vec3 facing) {
    return facing.y > SKL_FACING_DOWN
               ? skl_quat_normalize((skirl_quat){facing.z, 0, -facing.x, 1 + facing.y})
               : (skirl_quat){1, 0, 0, 0};
}

/* Its id is scattered, so it is in no ribbon. */
static skl_particle burst_particle(const skl_tick *tick, const skl_pool *pool,
                                   const skl_request *intake, uint32_t ordinal) {
    const skl_burst *burst =
        &tick->spawns->queue->bursts[intake->first + ordinal / intake->volley_size];
    const skl_emitter_frame *emitter = &tick->emitters[intake->emitter];
    uint32_t id = skl_hash_pair(burst->id, intake->count + ordinal % intake->volley_size);
    skl_particle particle = {.position = skl_add(intake->first_place, burst->position),
                             .velocity = skl_scale(burst->velocity, intake->inherit),
                             .id = id,
                             .tag = intake->emitter};
    if (burst->scale != 1) {
        particle.look =
            skl_pack_size(burst->scale * pick(pool->appearance.start_size, id, SKL_RANDOM_SIZE));
    }
    launch(pool, emitter->speed, turn_to(burst->facing), emitter->scale * burst->scale, &particle);
    live(tick, pool, pick(pool->lifetime, id, SKL_RANDOM_LIFE), 0, &particle);
    return particle;
}

/* A spawn is already at the end of the tick, so it does not fly. */
skl_particle skl_queued_particle(const skl_tick *tick, const skl_pool *pool,
                                 const skl_request *intake, uint32_t ordinal) {
    if (intake->kind == SKL_INTAKE_BURSTS) {
        return burst_particle(tick, pool, intake, ordinal);
    }
    const skl_spawn *spawn = &tick->spawns->queue->spawns[intake->first + ordinal];
    float lifetime = skl_min(spawn->lifetime, pick(pool->lifetime, spawn->id, SKL_RANDOM_LIFE));
    skl_particle particle = {.position = spawn->position,
                             .velocity = spawn->velocity,
                             .id = spawn->id,
                             .tag = intake->emitter | SKL_TAG_CHILD};
    launch(pool, pool->speed, SKL_NO_ROTATION, tick->emitters[intake->emitter].scale, &particle);
    live(tick, pool, lifetime, 0, &particle);
    return particle;
}
