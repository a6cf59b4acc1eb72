/* Joins the bodies' events to the effects that they set off. */
#include "base/random.h"
#include "bodies/reports/reports.h"
#include "world/world.h"

#include <string.h>

/* Bursts in one tick. More than these are thinned out evenly. */
#define OUTLET_ROOM 64U
#define DUST_ROOM 256U

_Static_assert(DUST_ROOM + SKIRL_MAX_REACTING_EFFECTS * OUTLET_ROOM <= SKL_MAX_BURSTS,
               "each outlet has room");
_Static_assert(SKIRL_MAX_FLUIDS *SKL_WHITEWATER_KINDS + SKL_OUTLETS <= SKL_MAX_SPAWN_RUNS,
               "and a run");

void skirl_reaction_init(skirl_reaction_desc *desc, size_t size) {
    skirl_reaction_desc defaults = {.event = SKIRL_EVENT_BODY_IMPACT, .scale = 1};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static bool is_open(const skirl_world *world, const skl_world_outlet *outlet) {
    return skl_effects_instance(world->effects, outlet->intake) != NULL;
}

/* Its particles live out their lives. */
static void close_outlet(skirl_world *world, skl_world_outlet *outlet) {
    if (is_open(world, outlet)) {
        skl_instance_stop(skl_effects_instance(world->effects, outlet->intake));
    }
    outlet->intake = (skirl_instance){0};
}

static void remove_rule(skirl_world *world, const skl_rule *rule) {
    skl_world_outlet *outlet = &world->reactions.outlets[rule->key >> SKL_OUTLET_SHIFT];
    skl_handles_remove(&world->reactions.handles, rule->reaction);
    if (--outlet->rule_count == 0) {
        close_outlet(world, outlet);
    }
}

/* Ends the reactions whose bodies or effects have gone. */
static void prune(skirl_world *world) {
    skl_reactions *reactions = &world->reactions;
    bool has_losses = reactions->pruned_removals != world->bodies->removals;
    for (uint32_t i = 0; i < SKL_OUTLETS && reactions->rule_count > 0; i++) {
        has_losses |=
            reactions->outlets[i].rule_count > 0 && !is_open(world, &reactions->outlets[i]);
    }
    if (!has_losses) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < reactions->rule_count; i++) {
        skl_rule rule = reactions->rules[i];
        const skirl_body *body = skl_handles_item(&reactions->handles, rule.reaction);
        bool has_body = body->id == 0 || skl_handles_find(&world->bodies->handles, body->id);
        if (has_body && is_open(world, &reactions->outlets[rule.key >> SKL_OUTLET_SHIFT])) {
            reactions->rules[kept++] = rule;
        } else {
            remove_rule(world, &rule);
        }
    }
    reactions->rule_count = kept;
    reactions->pruned_removals = world->bodies->removals;
}

/* Bursts have a part of the queue to themselves, so any queue will do. */
static skirl_result equip(skirl_world *world) {
    skl_gpu *gpu = skl_world_simulating_gpu(world);
    SKL_TRY(gpu ? skl_report_device_compile_reactions(world->bodies->reports->device) : SKIRL_OK);
    return skl_spawns_reserve(&world->spawns, 1, gpu, &world->allocator, &world->error);
}

static skirl_result open_outlet(skirl_world *world, uint32_t number, skirl_effect effect,
                                float scale) {
    skl_world_outlet opened = {.effect = effect, .scale = scale};
    skl_burst_intake_desc desc = {effect, world->bodies->anchor, scale, number == SKL_DUST_OUTLET};
    SKL_TRY(skl_world_check_device(world));
    SKL_TRY(equip(world));
    SKL_TRY(skl_effects_open_burst_intake(world->effects, &desc, &opened.intake));
    world->reactions.outlets[number] = opened;
    return SKIRL_OK;
}

skirl_result skl_world_open_dust(skirl_world *world) {
    if (is_open(world, &world->reactions.outlets[SKL_DUST_OUTLET])) {
        return SKIRL_OK;
    }
    skirl_effect dust;
    SKL_TRY(skl_effects_find_with_births(world->effects, "dust", &dust));
    return open_outlet(world, SKL_DUST_OUTLET, dust, 1);
}

static skirl_result find_outlet(skirl_world *world, const skirl_reaction_desc *desc,
                                uint32_t *number) {
    uint32_t vacant = SKL_DUST_OUTLET;
    for (*number = SKL_OUTLETS - 1; *number > SKL_DUST_OUTLET; --*number) {
        const skl_world_outlet *outlet = &world->reactions.outlets[*number];
        if (outlet->rule_count == 0) {
            vacant = *number;
        } else if (outlet->effect.id == desc->effect.id && outlet->scale == desc->scale) {
            return SKIRL_OK;
        }
    }
    if (vacant == SKL_DUST_OUTLET) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "a world's reactions have at most %d pairs of effect and scale",
                        SKIRL_MAX_REACTING_EFFECTS);
    }
    *number = vacant;
    return open_outlet(world, vacant, desc->effect, desc->scale);
}

static skirl_result check_and_reserve(skirl_world *world, const skirl_reaction_desc *desc) {
    skl_reactions *reactions = &world->reactions;
    const skl_range_row rows[] = {
        {"event", desc->event, SKIRL_EVENT_BODY_IMPACT, SKIRL_EVENT_BREAK},
        {"least_impulse", desc->least_impulse, 0, SKL_MAX_MAGNITUDE},
        {"scale", desc->scale, SKL_LEAST_EFFECT_SCALE, SKL_MOST_EFFECT_SCALE},
    };
    SKL_TRY(skl_check_ranges(&world->error, rows, SKL_COUNT(rows)));
    if (desc->effect.id == 0) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_INVALID, "effect is none; a reaction needs one");
    }
    if (reactions->rule_count == SKIRL_MAX_REACTIONS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT, "a world holds at most %d reactions",
                        SKIRL_MAX_REACTIONS);
    }
    if (!skl_handles_reserve(&reactions->handles, 1) ||
        !SKL_RESERVE(&world->allocator, reactions->rules, reactions->rule_capacity,
                     reactions->rule_count + 1)) {
        return SKL_OUT_OF_MEMORY(&world->error, "a reaction");
    }
    return SKIRL_OK;
}

skirl_result skirl_reaction_create(skirl_world *world, const skirl_reaction_desc *desc,
                                   skirl_reaction *reaction) {
    SKL_ENTER(world);
    skl_reactions *reactions = &world->reactions;
    skirl_reaction_desc full = skirl_reaction_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_reaction", desc, &full));
    prune(world);
    SKL_TRY(check_and_reserve(world, &full));
    skl_body_item *item = NULL;
    SKL_TRY(full.body.id ? skl_find_body(world->bodies, full.body, SKL_NO_BODY, &item) : SKIRL_OK);
    uint32_t outlet = 0;
    SKL_TRY(find_outlet(world, &full, &outlet));

    skirl_reaction made;
    *(skirl_body *)skl_handles_add(&reactions->handles, &made.id) = full.body;
    skl_rule rule = {outlet << SKL_OUTLET_SHIFT | (item ? item->slot : SKL_EVERY_BODY), full.event,
                     full.least_impulse, skl_handle_slot(made.id)};
    uint32_t place = skl_first_rule_from(reactions->rules, reactions->rule_count, rule.key);
    memmove(reactions->rules + place + 1, reactions->rules + place,
            (reactions->rule_count++ - place) * sizeof rule);
    reactions->rules[place] = rule;
    reactions->outlets[outlet].rule_count++;
    if (reaction) {
        *reaction = made;
    }
    return SKIRL_OK;
}

skirl_result skirl_reaction_destroy(skirl_world *world, skirl_reaction reaction) {
    SKL_ENTER(world);
    skl_reactions *reactions = &world->reactions;
    prune(world);
    if (!skl_handles_find(&reactions->handles, reaction.id)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_STALE_HANDLE,
                        "the reaction is gone, or never was");
    }
    uint32_t place = 0;
    while (reactions->rules[place].reaction != skl_handle_slot(reaction.id)) {
        place++;
    }
    remove_rule(world, &reactions->rules[place]);
    memmove(reactions->rules + place, reactions->rules + place + 1,
            (--reactions->rule_count - place) * sizeof *reactions->rules);
    return SKIRL_OK;
}

skirl_result skl_world_restart_reactions(skirl_world *world) {
    skl_reactions *reactions = &world->reactions;
    bool has_any =
        reactions->rule_count > 0 || is_open(world, &reactions->outlets[SKL_DUST_OUTLET]);
    skirl_result result = has_any ? equip(world) : SKIRL_OK;
    for (uint32_t i = 0; i < SKL_OUTLETS && skl_is_past_retrying(result); i++) {
        close_outlet(world, &reactions->outlets[i]);
    }
    return result;
}

static uint32_t dust_room(skirl_world *world) {
    skl_reactions *reactions = &world->reactions;
    const skl_bodies *bodies = world->bodies;
    if (reactions->dusted_version != bodies->version) {
        uint32_t room = 0;
        for (uint32_t i = 0; i < bodies->count && room < DUST_ROOM; i++) {
            room += skl_dust_bursts(skl_body_at(bodies, bodies->order[i]));
        }
        reactions->dusted_version = bodies->version;
        reactions->dust_room = skl_min_u32(room, DUST_ROOM);
    }
    return reactions->dust_room;
}

/* The effects' work follows the room, so it is no more than the bodies can fill. */
static uint32_t room_of(skirl_world *world, uint32_t number) {
    const skl_world_outlet *outlet = &world->reactions.outlets[number];
    if (outlet->intake.id == 0 || !is_open(world, outlet)) {
        return 0;
    }
    return number == SKL_DUST_OUTLET ? dust_room(world)
                                     : skl_min_u32(skl_notice_end(world->bodies), OUTLET_ROOM);
}

void skl_world_react(skirl_world *world, const skl_moment *moment) {
    const skl_reactions *reactions = &world->reactions;
    prune(world);
    if (moment->seconds == 0 || skl_notice_end(world->bodies) == 0) {
        return;
    }
    skl_outlet outlets[SKL_OUTLETS];
    uint32_t count = 0;
    for (uint32_t number = 0, first = 0; number < SKL_OUTLETS; number++) {
        uint32_t room = room_of(world, number);
        if (room == 0) {
            continue;
        }
        skirl_instance intake = reactions->outlets[number].intake;
        uint32_t seed = skl_hash_pair(skl_hash_pair(world->seed, number), (uint32_t)moment->number);
        outlets[count++] = (skl_outlet){number, moment->spawns->run_count, first, room,
                                        seed,   reactions->rule_count};
        skl_spawns_open_burst_run(moment->spawns, intake, first, room);
        skl_instance_teleport(skl_effects_instance(world->effects, intake),
                              (skl_pose){world->bodies->anchor, SKL_NO_ROTATION});
        first += room;
    }
    if (count > 0) {
        skl_bodies_react(world->bodies, outlets, count, reactions->rules, moment->spawns);
    }
}

SKL_LAYOUT(outlet_layout, skl_world_outlet, 24, SKL_FIELD(skl_world_outlet, intake),
           SKL_FIELD(skl_world_outlet, effect), SKL_FIELD(skl_world_outlet, scale),
           SKL_FIELD(skl_world_outlet, rule_count));
_Static_assert(sizeof(skl_rule) == 16, "see 'Changing the format' in docs/snapshots.md");

static void archive_body(skl_archive *archive, void *item, uint32_t slot, void *context) {
    (void)slot;
    (void)context;
    skl_archive_words(archive, item, sizeof(skirl_body));
}

void skl_world_archive_reactions(skirl_world *world, skl_archive *archive) {
    skl_reactions *reactions = &world->reactions;
    const skl_handles *handles = &reactions->handles;
    skl_archive_section(archive, "REAC");
    skl_archive_words(archive, &reactions->pruned_removals, sizeof reactions->pruned_removals);
    skl_archive_handles(archive, &reactions->handles, archive_body, NULL, NULL);
    SKL_ARCHIVE_SET(archive, reactions->rule_count, uint32_t, handles->count);
    SKL_ARCHIVE_RESERVE(archive, reactions->rules, reactions->rule_capacity, handles->count);
    skl_archive_words(archive, reactions->rules, handles->count * sizeof(skl_rule));
    for (uint32_t i = 0; i < handles->count && skl_archive_loads(archive); i++) {
        skl_rule rule = reactions->rules[i];
        skl_archive_check(archive,
                          rule.key >> SKL_OUTLET_SHIFT < SKL_OUTLETS &&
                              rule.reaction < handles->slots &&
                              skl_handles_at(handles, rule.reaction),
                          "a reaction");
    }
    uint32_t count = SKL_OUTLETS;
    while (count > 0 && reactions->outlets[count - 1].effect.id == 0) {
        count--;
    }
    count = skl_archive_number(archive, count, SKL_OUTLETS, "a count of reacting effects");
    for (uint32_t i = 0; i < count; i++) {
        skl_archive_record(archive, &outlet_layout, &reactions->outlets[i]);
    }
    skl_archive_set(archive, reactions->outlets + count, NULL,
                    (SKL_OUTLETS - count) * sizeof *reactions->outlets);
    if (skl_archive_loads(archive) && count > 0) {
        skl_archive_try(archive, equip(world));
    }
}
