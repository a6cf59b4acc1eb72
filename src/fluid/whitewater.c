/* The rules from `draw_id` to `thrown` have twins in whitewater.wgsl. */
#include "fluid/whitewater.h"

#include "base/random.h"

/* Pa·s. Thin oil still splashes, and syrup does not. */
#define THIN_VISCOSITY 0.1F
#define THICK_VISCOSITY 1.0F

/* Water slower than this draws no air under (about 0.8 m/s for a plunging jet), and nor does water
 * that has fallen less than a spacing or so. */
#define ENTRAINING_SPEED 0.7F
#define ENTRAINING_SPACINGS_PER_BEAT 1.0F

/* In a glass, whitewater would otherwise be gone before it had been seen. */
#define LEAST_BEAT_SECONDS 0.06F
#define LEAST_GRAVITY 1.0F

#define MOST_DRAW_BITS 4U

#define NO_WALL 1.0e9F
#define NEVER 1.0e9F

/* What a drop in full turmoil throws in a beat. */
static const float throws_per_beat[SKL_WHITEWATER_KINDS] = {
    [SKL_SPRAY] = 4, [SKL_FOAM] = 1, [SKL_BUBBLES] = 1};

static float ramp(float value, float from, float to) {
    return skl_clamp((value - from) / (to - from), 0, 1);
}

float skl_whitewater_strength(const skl_fluid_outline *fluid) {
    float thinness = ramp(fluid->viscosity, THICK_VISCOSITY, THIN_VISCOSITY);
    return fluid->type == SKIRL_FLUID_LIQUID ? fluid->whitewater * thinness : 0;
}

/* A random number, which is also the id of what the drop throws. */
static uint32_t draw_id(const skl_breaking *breaking, uint32_t kind, uint32_t number) {
    return skl_hash(breaking->seed + number * SKL_WHITEWATER_KINDS + kind);
}

/* A draw that is too high for any drop saves reading this one. */
static bool throws(const skl_breaking *breaking, uint32_t kind, uint32_t id, const skl_drop *drop) {
    const float chances[] = {breaking->chances.x, breaking->chances.y, breaking->chances.z};
    float draw = (float)(id >> 8) * 0x1p-24F;
    if (draw >= chances[kind] || skl_drop_foam(drop) <= SKL_FOAM_ONSET) {
        return false;
    }
    float cover = skl_drop_cover(drop);
    const bool suits[] = {[SKL_SPRAY] = cover <= SKL_SPRAY_COVER,
                          [SKL_FOAM] = cover <= SKL_BUBBLE_COVER,
                          [SKL_BUBBLES] = cover > SKL_BUBBLE_COVER};
    float turmoil =
        ramp(skl_drop_foam(drop), SKL_FOAM_ONSET, SKL_FOAM_FULL) *
        ramp(skl_length(drop->velocity), breaking->least_speed, 2 * breaking->least_speed);
    return drop->density > 0 && suits[kind] && draw < chances[kind] * turmoil;
}

/* Each part is from -1 to 1. */
static skirl_vec3 scatter(uint32_t id, uint32_t channel) {
    return (skirl_vec3){2 * skl_random(id, channel) - 1, 2 * skl_random(id, channel + 1) - 1,
                        2 * skl_random(id, channel + 2) - 1};
}

static float seconds_to_travel(float distance, float speed, float acceleration) {
    float squared = speed * speed + 2 * acceleration * distance;
    float sum = speed + sqrtf(skl_max(squared, 0));
    return squared > 0 && sum > 0 ? skl_min(2 * distance / sum, NEVER) : NEVER;
}

static float seconds_between(float low, float high, float place, float speed, float pull) {
    return skl_min(seconds_to_travel(high - place, speed, pull),
                   seconds_to_travel(place - low, -speed, -pull));
}

/* Moves it inside the walls, and ends its life where it would meet one. */
static skl_spawn confined(const skl_breaking *breaking, skl_spawn spawn, skirl_vec3 pull) {
    float margin = breaking->spacing / 4;
    skirl_vec3 low = breaking->wall_min;
    skirl_vec3 high = breaking->wall_max;
    skirl_vec3 at = {skl_clamp(spawn.position.x, low.x + margin, high.x - margin),
                     skl_clamp(spawn.position.y, low.y + margin, high.y - margin),
                     skl_clamp(spawn.position.z, low.z + margin, high.z - margin)};
    /* Ticks pull before they move, which puts a fall half a tick ahead. */
    skirl_vec3 velocity = skl_add_scaled(spawn.velocity, pull, breaking->tick_seconds / 2);
    float x = seconds_between(low.x, high.x, at.x, velocity.x, pull.x);
    float y = seconds_between(low.y, high.y, at.y, velocity.y, pull.y);
    float z = seconds_between(low.z, high.z, at.z, velocity.z, pull.z);
    spawn.position = at;
    spawn.lifetime = skl_min(skl_min(spawn.lifetime, x), skl_min(y, z));
    return spawn;
}

static skirl_vec3 rising_at(const skl_breaking *breaking, skirl_vec3 velocity, float speed) {
    return skl_add_scaled(velocity, breaking->up, speed - skl_dot(velocity, breaking->up));
}

/* Effects do not feel the fluid, so each kind lives only while its straight flight is plausible. */
static skl_spawn thrown(const skl_breaking *breaking, uint32_t kind, uint32_t id,
                        const skl_drop *drop) {
    float spacing = breaking->spacing;
    float span = breaking->beat * skl_mix(0.5F, 1, skl_random(id, SKL_RANDOM_THROW_LIFE));
    skirl_vec3 pull = {0, 0, 0};
    skl_spawn spawn = {.velocity = drop->velocity, .id = id};
    spawn.position =
        skl_add_scaled(drop->position, scatter(id, SKL_RANDOM_THROW_PLACE), spacing / 2);
    if (kind == SKL_SPRAY) {
        spawn.velocity = skl_add_scaled(drop->velocity, scatter(id, SKL_RANDOM_THROW_VELOCITY),
                                        SKL_SPRAY_SCATTER * skl_length(drop->velocity));
        spawn.lifetime = seconds_to_travel(
            SKL_SPRAY_FALL * spacing, -skl_dot(spawn.velocity, breaking->up), breaking->gravity);
        pull = skl_scale(breaking->up, -breaking->gravity);
    } else if (kind == SKL_FOAM && skl_drop_cover(drop) <= SKL_SPRAY_COVER) {
        /* It takes the chord of its drop's arc. */
        spawn.lifetime = SKL_FOAM_BEATS * span;
        spawn.velocity =
            skl_add_scaled(drop->velocity, breaking->up, -breaking->gravity * spawn.lifetime / 2);
    } else if (kind == SKL_FOAM) {
        spawn.lifetime = SKL_FOAM_BEATS * span;
        float most = SKL_FOAM_CLIMB * spacing / spawn.lifetime;
        float climb = skl_clamp(skl_dot(drop->velocity, breaking->up), -most, most);
        spawn.velocity = rising_at(breaking, drop->velocity, climb);
        spawn.position = skl_add_scaled(spawn.position, breaking->up, SKL_FOAM_LIFT * spacing);
    } else {
        spawn.lifetime = SKL_BUBBLE_BEATS * span;
        spawn.velocity = skl_scale(drop->velocity, SKL_BUBBLE_CARRY);
        float climb = skl_min(skl_dot(spawn.velocity, breaking->up), 0) +
                      SKL_BUBBLE_CLIMB * spacing / spawn.lifetime;
        spawn.velocity = rising_at(breaking, spawn.velocity, climb);
    }
    return confined(breaking, spawn, pull);
}

static void fill_run(const skl_breaking *breaking, uint32_t kind, const skl_drop *drops,
                     skl_spawns *spawns) {
    uint32_t run = breaking->first_run + kind;
    uint32_t total = 0;
    for (uint32_t i = 0; i < breaking->draw_count; i++) {
        total +=
            throws(breaking, kind, draw_id(breaking, kind, i), &drops[i >> breaking->draw_bits]);
    }
    skl_spawns_count(spawns, run, total);
    for (uint32_t i = 0, rank = 0; rank < total; i++) {
        uint32_t id = draw_id(breaking, kind, i);
        skl_spawn *place = throws(breaking, kind, id, &drops[i >> breaking->draw_bits])
                               ? skl_spawns_place(spawns, run, rank++, total)
                               : NULL;
        if (place) {
            *place = thrown(breaking, kind, id, &drops[i >> breaking->draw_bits]);
        }
    }
}

static skl_breaking breaking_of(const skl_whitewater *whitewater, const skl_moment *moment) {
    const skl_fluid_outline *fluid = whitewater->fluid;
    float gravity = skl_length(moment->gravity);
    float beat = sqrtf(fluid->spacing / skl_max(gravity, LEAST_GRAVITY));
    skl_box walls = {{-NO_WALL, -NO_WALL, -NO_WALL}, {NO_WALL, NO_WALL, NO_WALL}};
    walls = fluid->boundary == SKIRL_BOUNDARY_TANK ? fluid->walls : walls;
    skl_breaking breaking = {
        .wall_min = walls.min,
        .wall_max = walls.max,
        .spacing = fluid->spacing,
        .beat = skl_max(beat, LEAST_BEAT_SECONDS),
        .up = skl_scale(skl_normalize(moment->gravity, (skirl_vec3){0, -1, 0}), -1),
        .gravity = gravity,
        .least_speed =
            skl_max(ENTRAINING_SPEED, ENTRAINING_SPACINGS_PER_BEAT * fluid->spacing / beat),
        .seed = skl_hash_pair(whitewater->seed, (uint32_t)moment->number),
        .room = whitewater->room,
        .tick_seconds = (float)moment->seconds};
    float beats = skl_whitewater_strength(fluid) * breaking.tick_seconds / breaking.beat;
    float chances[SKL_WHITEWATER_KINDS];
    for (uint32_t kind = 0; kind < SKL_WHITEWATER_KINDS; kind++) {
        chances[kind] = throws_per_beat[kind] * whitewater->shares[kind] * beats;
    }
    breaking.chances = (skirl_vec3){chances[0], chances[1], chances[2]};
    while (skl_peak(breaking.chances) > 1 && breaking.draw_bits < MOST_DRAW_BITS) {
        breaking.chances = skl_scale(breaking.chances, 0.5F);
        breaking.draw_bits++;
    }
    breaking.draw_count = fluid->most << breaking.draw_bits;
    return breaking;
}

void skl_whitewater_throw(const skl_whitewater *whitewater, const skl_moment *moment,
                          skl_gpu *gpu) {
    skl_spawns *spawns = moment->spawns;
    skl_breaking breaking = breaking_of(whitewater, moment);
    skirl_vec3 chances = breaking.chances;
    if (breaking.draw_count == 0 || chances.x + chances.y + chances.z == 0) {
        return;
    }
    breaking.first_run = spawns->run_count;
    for (uint32_t kind = 0; kind < SKL_WHITEWATER_KINDS; kind++) {
        skl_spawns_open_run(spawns, whitewater->intakes[kind], whitewater->room);
    }
    breaking.first_spawn = spawns->runs[breaking.first_run].first;
    if (gpu) {
        skl_whitewater_dispatch(whitewater, breaking, spawns, gpu);
        return;
    }
    for (uint32_t kind = 0; kind < SKL_WHITEWATER_KINDS; kind++) {
        fill_run(&breaking, kind, whitewater->fluid->drops, spawns);
    }
}
