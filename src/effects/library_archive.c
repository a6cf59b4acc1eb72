/* Definitions in a snapshot. What follows from a desc is worked out again, if that has changed. */
#include "effects/archive.h"
#include "effects/definition.h"

#define DESC(member) SKL_FIELD(skirl_particles_desc, member)
SKL_LAYOUT(desc_layout, skirl_particles_desc, 792, DESC(max_particles), DESC(overflow),
           DESC(budget), DESC(lod), DESC(local_space), DESC(prewarm), DESC(report_impacts),
           DESC(report_deaths), DESC(lifetime), DESC(start_size), DESC(start_color),
           DESC(start_rotation), DESC(angular_velocity), DESC(color_over_life.count),
           DESC(color_over_life.times), DESC(color_over_life.colors), DESC(size_over_life.count),
           DESC(size_over_life.times), DESC(size_over_life.values), DESC(size_over_life.smooth),
           DESC(growth), DESC(emission.rate), DESC(emission.rate_over_distance),
           DESC(emission.burst_count), DESC(emission.burst_interval), DESC(emission.duration),
           DESC(shape.type), DESC(shape.radius), DESC(shape.angle), DESC(shape.size),
           DESC(shape.offset), DESC(shape.surface), DESC(velocity.direction), DESC(velocity.speed),
           DESC(velocity.spread), DESC(velocity.rise), DESC(velocity.radial),
           DESC(velocity.inherit), DESC(force.gravity_modifier), DESC(force.acceleration),
           DESC(force.drag), DESC(force.wind_response), DESC(noise.strength), DESC(noise.frequency),
           DESC(noise.scroll), DESC(noise.octaves), DESC(noise.carries), DESC(collision.enabled),
           DESC(collision.bounce), DESC(collision.dampen), DESC(collision.lifetime_loss),
           DESC(collision.radius), DESC(collision.has_floor), DESC(collision.floor),
           DESC(ambient.enabled), DESC(ambient.count), DESC(ambient.seed), DESC(ambient.radius),
           DESC(ambient.height), DESC(ambient.drift), DESC(ambient.vertical_from),
           DESC(ambient.vertical_to), DESC(renderer.mode), DESC(renderer.blend),
           DESC(renderer.look), DESC(renderer.mesh), DESC(renderer.intensity),
           DESC(renderer.softness), DESC(renderer.max_size), DESC(renderer.length_scale),
           DESC(renderer.speed_scale), DESC(renderer.stretch_along_path), DESC(ribbon.enabled),
           DESC(ribbon.width), DESC(ribbon.opacity), DESC(ribbon.lifetime), DESC(renderer.albedo),
           DESC(renderer.glint), DESC(light.lumens), DESC(light.color), DESC(light.decay),
           DESC(light.flicker), DESC(light.range), DESC(light.radius), DESC(light.max_lights));

#define SUB(member) SKL_FIELD(skirl_sub_emitter, member)
SKL_LAYOUT(sub_emitter_layout, skirl_sub_emitter, 32, SUB(trigger), SUB(count), SUB(inherit_color),
           SUB(inherit_size), SUB(inherit_velocity));

#define PART(member) SKL_FIELD(skirl_part, member)
SKL_LAYOUT(part_layout, skirl_part, 48, PART(count_base), PART(count_per_power), PART(count_max),
           PART(speed), PART(color), PART(takes_color));

#define SYSTEM(member) SKL_FIELD(skl_system, member)
SKL_LAYOUT(system_layout, skl_system, 1824, SYSTEM(pool.slot), SYSTEM(pool.serial),
           SYSTEM(pool.capacity), SYSTEM(shown), SYSTEM(linking), SYSTEM(descendants_ticks),
           SYSTEM(family_has_floor), SYSTEM(has_looks), SYSTEM(has_collided), SYSTEM(demand));

#define EFFECT(member) SKL_FIELD(skl_effect, member)
SKL_LAYOUT(effect_layout, skl_effect, 488, EFFECT(order), EFFECT(is_builtin), EFFECT(part_count));

typedef struct library {
    skl_effects *effects;
    bool has_new_clock;
} library;

static void forget_system(skl_archive *archive, const skl_system *system) {
    for (size_t i = 0; system && i < SKIRL_MAX_SUB_EMITTERS; i++) {
        skl_archive_free(archive, system->desc.sub_emitters[i].system);
    }
    skl_archive_free(archive, system ? system->requests : NULL);
    skl_archive_free(archive, system);
}

static void forget_effect(skl_archive *archive, void *item, uint32_t slot, void *context) {
    (void)slot;
    (void)context;
    const skl_effect *effect = item;
    for (size_t i = 0; i < SKIRL_MAX_PARTS; i++) {
        skl_archive_free(archive, effect->parts[i].system);
    }
    forget_system(archive, effect->own);
    skl_archive_free(archive, effect->name);
}

static void archive_desc(skl_archive *archive, const library *all, skl_system *system) {
    uint64_t changes = archive->changes;
    skl_archive_record(archive, &desc_layout, &system->desc);
    for (size_t i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        skl_archive_text(archive, &system->desc.sub_emitters[i].system);
        skl_archive_record(archive, &sub_emitter_layout, &system->desc.sub_emitters[i]);
    }
    if ((all->has_new_clock || archive->changes != changes) &&
        skl_archive_check(archive, skl_particles_validate(&system->desc, NULL) == SKIRL_OK,
                          "a definition") &&
        skl_archive_keep(archive, system, sizeof *system)) {
        system->desc.size = sizeof system->desc;
        skl_system_prepare(system, &all->effects->world);
    }
}

static void archive_system(skl_archive *archive, const library *all, const skl_effect *effect,
                           uint32_t slot) {
    skl_effects *effects = all->effects;
    skl_system *system = effect->own;
    SKL_ARCHIVE_SET(archive, system->desc.name, const char *, effect->name);
    archive_desc(archive, all, system);
    skl_archive_record(archive, &system_layout, system);
    if (skl_archive_loads(archive) &&
        skl_archive_check(archive,
                          system->pool.slot < effects->system_slots &&
                              !effects->systems[system->pool.slot] && system->pool.capacity > 0 &&
                              system->linking <= SKL_LINKED && system->desc.size > 0,
                          "a pool")) {
        SKL_ARCHIVE_SET(archive, effects->systems[system->pool.slot], skl_system *, system);
        SKL_ARCHIVE_SET(archive, system->effect.id, uint64_t,
                        skl_handles_id(&effects->definitions, slot));
    }
}

static void archive_effect(skl_archive *archive, void *item, uint32_t slot, void *context) {
    skl_effect *effect = item;
    skl_archive_text(archive, &effect->name);
    skl_archive_record(archive, &effect_layout, effect);
    skl_archive_check(archive, effect->part_count - 1 < SKIRL_MAX_PARTS, "a count of parts");
    for (uint32_t i = 0; i < SKIRL_MAX_PARTS; i++) {
        skirl_part *part = &effect->parts[i];
        if (i < effect->part_count) {
            skl_archive_text(archive, &part->system);
            skl_archive_record(archive, &part_layout, part);
        } else if (part->system) {
            skl_archive_free(archive, part->system);
            SKL_ARCHIVE_SET(archive, part->system, const char *, NULL);
        }
    }
    bool has_own = skl_archive_number(archive, effect->own != NULL, 1, "a definition");
    if (skl_archive_loads(archive) && has_own != (effect->own != NULL)) {
        forget_system(archive, effect->own);
        skl_system *own = has_own ? skl_archive_alloc(archive, 1, sizeof *own) : NULL;
        SKL_ARCHIVE_SET(archive, effect->own, skl_system *, own);
    }
    if (skl_archive_ok(archive) && effect->own) {
        archive_system(archive, context, effect, slot);
    }
}

void skl_archive_system_name(skl_archive *archive, const skl_effects *effects,
                             skl_system **system) {
    uint32_t number = skl_archive_number(archive, *system ? (*system)->pool.slot + 1 : 0,
                                         effects->system_slots, "a pool's slot");
    skl_system *named = number > 0 ? effects->systems[number - 1] : NULL;
    skl_archive_check(archive, number == 0 || named, "a pool's slot");
    SKL_ARCHIVE_SET(archive, *system, skl_system *, named);
}

static void archive_links(skl_archive *archive, const skl_effects *effects, skl_effect *effect) {
    for (uint32_t i = 0; i < effect->part_count; i++) {
        skl_archive_system_name(archive, effects, &effect->systems[i]);
        skl_archive_check(archive, effect->systems[i] || effect->parts[i].system, "a part");
    }
    for (size_t i = 0; effect->own && i < SKIRL_MAX_SUB_EMITTERS; i++) {
        skl_system **child = &effect->own->children[i];
        skl_archive_system_name(archive, effects, child);
        skl_archive_check(archive, !*child || effect->own->desc.sub_emitters[i].system,
                          "a sub-emitter");
    }
}

void skl_archive_definitions(skl_archive *archive, skl_effects *effects, bool has_new_clock) {
    library all = {effects, has_new_clock};
    uint32_t slots = skl_archive_number(archive, effects->system_slots, SKL_MAX_POOLS, "a count");
    skl_archive_set(archive, (void *)effects->systems, NULL,
                    effects->system_slots * sizeof(skl_system *));
    SKL_ARCHIVE_SET(archive, effects->system_slots, uint32_t, slots);
    skl_archive_handles(archive, &effects->definitions, archive_effect, forget_effect, &all);
    for (uint32_t slot = 0; skl_archive_ok(archive) && slot < effects->definitions.slots; slot++) {
        skl_effect *effect = skl_handles_at(&effects->definitions, slot);
        if (effect) {
            archive_links(archive, effects, effect);
        }
    }
}
