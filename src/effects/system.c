/* From a definition to the record that the solvers read. */
#include "base/alloc.h"
#include "base/maths.h"
#include "base/noise.h"
#include "base/random.h"
#include "effects/demand.h"
#include "effects/state.h"

#include <float.h>

#define FINEST_CLOCK_EXPONENT 4
#define LONGEST_CLOCK 0xFFFF
#define FLOW_SAMPLES 2048U

_Static_assert(SKL_SHAPE_CONE == SKIRL_SHAPE_CONE && SKL_SHAPE_BOX == SKIRL_SHAPE_BOX &&
                   SKL_MARK_HIT == 1 + SKIRL_TRIGGER_COLLISION &&
                   SKL_APPEARANCE_KEYS == SKIRL_MAX_KEYS,
               "the shaders' constants follow the public ones");

static skl_vec2 pair(skirl_range range) {
    return (skl_vec2){range.min, range.max};
}

/* The finest clock that holds its longest life, and that of a host's puff. */
static int clock_exponent(const skirl_particles_desc *desc, float tick_rate) {
    double longest =
        desc->ambient.enabled ? 2 : skl_max(desc->lifetime.max, SKIRL_MAX_PUFF_LIFETIME);
    int exponent = FINEST_CLOCK_EXPONENT;
    while (ldexp(longest * tick_rate, exponent) > LONGEST_CLOCK) {
        exponent--;
    }
    return exponent;
}

static skl_appearance appearance_of(const skirl_particles_desc *desc, float unit_seconds) {
    skl_appearance look = {
        .start_color = desc->start_color,
        .start_size = pair(desc->start_size),
        .start_rotation = pair(desc->start_rotation),
        .angular_velocity = pair(desc->angular_velocity),
        .layer_height = pair(desc->ambient.height),
        .layer_radius = desc->ambient.enabled ? desc->ambient.radius : 0,
        .growth = desc->growth,
        .max_size = desc->renderer.max_size > 0 ? desc->renderer.max_size : FLT_MAX,
        .unit_seconds = unit_seconds,
        .color_count = desc->color_over_life.count,
        .size_count = desc->size_over_life.count,
        .smooth_size = desc->size_over_life.smooth,
    };
    memcpy(look.colors, desc->color_over_life.colors, sizeof look.colors);
    memcpy(look.color_times, desc->color_over_life.times, sizeof look.color_times);
    memcpy(look.sizes, desc->size_over_life.values, sizeof look.sizes);
    memcpy(look.size_times, desc->size_over_life.times, sizeof look.size_times);
    return look;
}

static skirl_quat aim_at(skirl_vec3 direction) {
    skirl_vec3 d = skl_normalize(direction, (skirl_vec3){0, 1, 0});
    if (d.y < -0.999999F) {
        return (skirl_quat){1, 0, 0, 0};
    }
    return skl_quat_normalize((skirl_quat){d.z, 0, -d.x, 1 + d.y});
}

static uint32_t flags_of(const skirl_particles_desc *desc) {
    bool collides = desc->collision.enabled;
    const struct {
        bool holds;
        uint32_t flag;
    } rows[] = {
        {desc->overflow == SKIRL_OVERFLOW_DROP, SKL_POOL_DROPS},
        {desc->noise.carries, SKL_POOL_CARRIED},
        {desc->force.drag > 0 || desc->force.wind_response > 0, SKL_POOL_WINDY},
        {collides, SKL_POOL_COLLIDES | SKL_POOL_WATCHED},
        {collides && desc->collision.has_floor, SKL_POOL_HAS_FLOOR},
        {desc->ambient.enabled, SKL_POOL_LAYER},
        {desc->shape.surface, SKL_POOL_ON_SURFACE},
        {desc->velocity.radial, SKL_POOL_RADIAL},
    };
    uint32_t flags = 0;
    for (size_t i = 0; i < SKL_COUNT(rows); i++) {
        flags |= rows[i].holds ? rows[i].flag : 0;
    }
    for (size_t i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        const skirl_sub_emitter *sub = &desc->sub_emitters[i];
        flags |= sub->system && sub->trigger == SKIRL_TRIGGER_BIRTH ? SKL_POOL_WATCHED : 0;
    }
    return flags;
}

/* The root mean square of the pool's noise at a strength of 1. A layer's depends on its walls. */
static double noise_level(const skl_pool *pool) {
    double sum = 0;
    if (!(pool->flags & SKL_POOL_LAYER)) {
        for (uint32_t octave = 0; octave < pool->noise_octaves; octave++) {
            sum += ldexp(1, -2 * (int)octave);
        }
        return sqrt(sum);
    }
    skl_emitter_frame emitter = {.scale = 1};
    skl_tick tick = {.emitters = &emitter};
    skl_pool probe = *pool;
    probe.layer_seed = 0;
    for (uint32_t id = 0; id < FLOW_SAMPLES; id++) {
        skl_particle particle = {.id = id};
        skl_layer_seed(&tick, &probe, &particle);
        skirl_vec3 draws = {skl_random(id, 0), skl_random(id, 1), skl_random(id, 2)};
        probe.noise_phase = skl_scale(draws, SKL_NOISE_PERIOD);
        skirl_vec3 flow = skl_layer_flow(&probe, &emitter, particle.position);
        sum += skl_dot(flow, flow);
    }
    return fmax(sqrt(sum / FLOW_SAMPLES), 1.0e-3);
}

static void describe_launch(const skirl_particles_desc *desc, skl_pool *pool) {
    float fan = desc->shape.type == SKIRL_SHAPE_CONE ? desc->shape.angle : 0;
    pool->aim = aim_at(desc->velocity.direction);
    pool->shape = desc->shape.type;
    pool->shape_size = desc->shape.size;
    pool->shape_offset = desc->shape.offset;
    pool->shape_radius = desc->shape.radius;
    pool->lifetime = pair(desc->lifetime);
    pool->speed = pair(desc->velocity.speed);
    pool->rise = pair(desc->velocity.rise);
    double half_sine = skl_sin(0.5 * skl_max(desc->velocity.spread, fan));
    pool->spread_depth = (float)(2 * half_sine * half_sine);
}

static void describe_strides(float drag, float tick_rate, skl_pool *pool) {
    double decay = fmax((double)drag / tick_rate, 1.0e-4);
    double gain = decay / (skl_exp(decay) - 1);
    pool->tick_lead = (float)((1 - gain) / decay / tick_rate);
    pool->tick_gain = drag * pool->tick_lead < 0.5F ? 1 - drag * pool->tick_lead : (float)gain;
}

void skl_system_prepare(skl_system *system, const skl_effects_desc *world) {
    const skirl_particles_desc *desc = &system->desc;
    system->clock_exponent = clock_exponent(desc, world->tick_rate);
    double unit_seconds = ldexp(1.0 / world->tick_rate, -system->clock_exponent);
    uint32_t fade = (uint32_t)ceil(SKL_LAYER_FADE_SECONDS / unit_seconds) + 1;
    fade = skl_max_u32(fade, (1U << FINEST_CLOCK_EXPONENT) + 1);
    system->life_ticks = skl_system_life_ticks(
        system, world->tick_rate, desc->ambient.enabled ? fade * unit_seconds : desc->lifetime.max);
    system->pool = (skl_pool){
        .appearance = appearance_of(desc, (float)unit_seconds),
        .drag = desc->force.drag,
        .acceleration = desc->force.acceleration,
        .damping = (float)skl_exp(-(double)desc->force.drag / world->tick_rate),
        .noise_frequency = desc->noise.frequency,
        .noise_octaves = desc->noise.strength != 0 ? desc->noise.octaves : 0,
        .wind_response = desc->force.wind_response,
        .flags = flags_of(desc),
        .bounce = desc->collision.bounce,
        .dampen = desc->collision.dampen,
        .lifetime_loss = desc->collision.lifetime_loss,
        .collision_radius = desc->collision.radius,
        .floor_height = desc->collision.floor,
        .layer_vertical = {desc->ambient.vertical_from, desc->ambient.vertical_to},
        .layer_drift = desc->ambient.drift,
        .layer_seed = desc->ambient.seed + world->seed,
        .layer_rest = (2 * fade) << 16 | fade,
        .capacity = skl_first_capacity(desc),
    };
    describe_strides(desc->force.drag, world->tick_rate, &system->pool);
    describe_launch(desc, &system->pool);
    if (system->pool.noise_octaves > 0) {
        system->pool.noise_strength = (float)(desc->noise.strength / noise_level(&system->pool));
    }
}

uint64_t skl_system_life_ticks(const skl_system *system, float tick_rate, double lifetime) {
    double ticks_per_unit = fmax(ldexp(1, -system->clock_exponent), 1);
    return (uint64_t)(ceil(lifetime * tick_rate) + 2 * ticks_per_unit);
}

uint32_t skl_system_layer_count(const skl_system *system, const skl_effects *effects,
                                skirl_tier tier) {
    const skirl_particles_desc *desc = &system->desc;
    const skirl_budgets *budgets = &effects->world.budgets[desc->lod ? tier : SKIRL_TIER_ULTRA];
    if (desc->ambient.count > 0) {
        return desc->ambient.count;
    }
    return desc->budget == SKIRL_BUDGET_FOG ? budgets->fog : budgets->rain;
}

uint32_t skl_system_layer_room(const skl_system *system, const skl_effects *effects,
                               uint32_t instances) {
    uint32_t count = 1;
    for (skirl_tier tier = SKIRL_TIER_LOW; tier <= SKIRL_TIER_ULTRA; tier++) {
        count = skl_max_u32(count, skl_system_layer_count(system, effects, tier));
    }
    return (uint32_t)fmin((double)count * instances, UINT32_MAX);
}

float skl_system_thinning(const skl_system *system, const skl_effects *effects) {
    bool thins = system->desc.lod && system->desc.budget == SKIRL_BUDGET_RATE;
    return thins ? skl_budgets_now(effects)->rate : 1;
}

static uint32_t units_of_tick(const skl_system *system, const skl_moment *moment) {
    if (moment->seconds == 0) {
        return 0;
    }
    if (system->clock_exponent >= 0) {
        return 1U << system->clock_exponent;
    }
    return moment->number % (UINT64_C(1) << -system->clock_exponent) == 0;
}

bool skl_system_collides(const skl_system *system, const skl_moment *moment) {
    const skirl_collision *collision = &system->desc.collision;
    return collision->enabled && (collision->has_floor || moment->colliders->shape_count > 0);
}

skl_pool skl_system_pool(const skl_system *system, const skl_effects *effects,
                         const skl_moment *moment) {
    skl_pool pool = system->pool;
    double time = (double)moment->number / effects->world.tick_rate;
    skirl_vec3 scroll = system->desc.noise.scroll;
    skl_point phase = {scroll.x * time, scroll.y * time, scroll.z * time};
    pool.noise_phase = skl_wrap_place(phase, SKL_NOISE_PERIOD);
    pool.gravity = skl_scale(moment->gravity, system->desc.force.gravity_modifier);
    pool.units = units_of_tick(system, moment);
    pool.most = system->most;
    pool.first_word = system->place.first_word;
    pool.looks_word = system->place.looks_word;
    pool.effect_low = (uint32_t)system->effect.id;
    pool.effect_high = (uint32_t)(system->effect.id >> 32);
    if (moment->air->zone_count == 0) {
        pool.flags &= ~SKL_POOL_WINDY;
    }
    if (!skl_system_collides(system, moment)) {
        pool.flags &= ~SKL_POOL_COLLIDES;
    }
    return pool;
}
