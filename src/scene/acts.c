/* What a cue does to bodies, and the effects that bodies set off. */
#include "scene/reader.h"

#include "base/alloc.h"

#include <string.h>

#define ACT(field) offsetof(act_keys, field)
#define REACTION(field) offsetof(skl_scene_reaction, field)

typedef struct act_keys {
    const char *names[SKL_ACT_BLAST];
    skirl_blast_desc blast;
} act_keys;

static const skl_row blast_rows[] = {
    {"radius", SKL_NUMBER, ACT(blast.radius), "It is at full strength out to half of this.", 0.001,
     SKL_MAX_LENGTH, "m"},
    {"velocity", SKL_VECTOR, ACT(blast.velocity), "Added to theirs.", SKL_SPEED, SKL_UPRIGHT},
    {"outward", SKL_NUMBER, ACT(blast.outward), "A speed away from the centre. Negative pulls.",
     SKL_SPEED},
    {0}};

static const skl_row act_rows[] = {
    {"release", SKL_NAME, ACT(names[SKL_ACT_RELEASE]),
     "Lets go of an object's pins, or of those that it holds."},
    {"break", SKL_NAME, ACT(names[SKL_ACT_BREAK]), "Breaks an object that has `@destruction`."},
    {"blast", SKL_MODULE, .help = "Kicks the bodies in a ball round the cue, along the cue's axes.",
     .rows = blast_rows},
    {0}};

static const skl_row act_module = {"acting", SKL_MODULE, .help = "What a `cue` does to bodies.",
                                   .rows = act_rows};

static const skl_choice events[] = {{"impact hit collision", SKIRL_EVENT_BODY_IMPACT},
                                    {"slide sliding", SKIRL_EVENT_SLIDE},
                                    {"tear tearing snap", SKIRL_EVENT_TEAR},
                                    {"break breaking", SKIRL_EVENT_BREAK},
                                    {0}};

static const skl_row reaction_rows[] = {
    {"event", SKL_CHOICE, REACTION(desc.event), "A rope that snaps tears.", .choices = events},
    {"effect", SKL_NAME, REACTION(source.name), "One of the scene's effects, or a built-in one."},
    {"least_impulse min_impulse", SKL_NUMBER, REACTION(desc.least_impulse),
     "Weaker events give nothing.", 0, SKL_MAX_MAGNITUDE, "N·s"},
    {"scale", SKL_NUMBER, REACTION(desc.scale), "Multiplies the effect's lengths and speeds.",
     SKL_MIN_PLAY_SCALE, SKL_MAX_PLAY_SCALE},
    {0}};

static const skl_row reaction_module = {
    "reaction", SKL_MODULE,
    .help = "A burst of an effect at each event of the object that holds this block, or else of "
            "any body.",
    .rows = reaction_rows};

void skl_describe_acts(skl_page *page) {
    act_keys acts = {.blast = skirl_blast_defaults()};
    skl_scene_reaction reaction = {.desc = skirl_reaction_defaults()};
    skl_describe(page, &act_module, &acts);
    skl_describe(page, &reaction_module, &reaction);
}

bool skl_read_acts(skl_reader *reader, skl_block *block, const skl_cue *cue) {
    act_keys keys = {.blast = skirl_blast_defaults()};
    skl_read_items(reader, block, (skl_target[]){{&act_module, &keys}, {0}});
    bool has_blast = skl_place_of_key(block, NULL, "blast", SKL_NOWHERE) != SKL_NOWHERE;
    uint32_t before = reader->scene->acts.count;
    for (int type = 0; type <= SKL_ACT_BLAST; type++) {
        const char *name = type < SKL_ACT_BLAST ? keys.names[type] : NULL;
        bool is_said = name || (type == SKL_ACT_BLAST && has_blast);
        skl_act *act =
            is_said ? skl_list_add(reader->store, &reader->scene->acts, sizeof *act) : NULL;
        if (act) {
            *act = (skl_act){*cue, (skl_act_type)type, name, keys.blast};
            act->cue.source.place = skl_place_of_text(block, name);
        }
    }
    return reader->scene->acts.count > before;
}

bool skl_is_released_by(const skl_scene_body *body, uint32_t side, const char *name) {
    const skl_object *holder = body->holders[side].object;
    return side < body->pin_count && (strcmp(body->object->shown.name, name) == 0 ||
                                      (holder && strcmp(holder->shown.name, name) == 0));
}

bool skl_is_broken_by(const skl_scene_body *body, const char *name) {
    return body->keys.can_break && body->keys.rigid.fragment_count > 1 &&
           strcmp(body->object->shown.name, name) == 0;
}

static bool has_effect(const skirl_scene *scene, const skl_act *act) {
    bool is_found = false;
    for (uint32_t i = 0; i < scene->bodies.count && !is_found; i++) {
        const skl_scene_body *body = scene->bodies.items[i];
        is_found = act->type == SKL_ACT_RELEASE ? skl_is_released_by(body, 0, act->name) ||
                                                      skl_is_released_by(body, 1, act->name)
                                                : skl_is_broken_by(body, act->name);
    }
    return is_found;
}

void skl_link_acts(skl_reader *reader) {
    const skirl_scene *scene = reader->scene;
    for (uint32_t i = 0; i < scene->acts.count; i++) {
        skl_act *act = scene->acts.items[i];
        uint32_t place = act->cue.source.place;
        bool releases = act->type == SKL_ACT_RELEASE;
        if (!act->name || !skl_afford(reader, scene->bodies.count / 16, place)) {
            continue;
        }
        if (!skl_table_find(&reader->objects, act->name)) {
            skl_reject_name(reader, place, releases ? "release" : "break", act->name);
        } else if (!skl_document_failed(reader->document) && !has_effect(scene, act)) {
            skl_note(reader->document, place, "missing-key",
                     releases ? "\"%.60s\" has no pins and holds none, so this does nothing"
                              : "\"%.60s\" has no `@destruction`, so this does nothing",
                     act->name);
        }
    }
}

static void add_reaction(skl_reader *reader, const skl_block *block, skl_scene_reaction reaction) {
    skl_scene_reaction *kept = skl_add_limited(reader, block, &reader->scene->reactions,
                                               sizeof *kept, SKIRL_MAX_REACTIONS, "reactions");
    if (kept) {
        *kept = reaction;
        kept->source.frame = block->frame;
        kept->source.place = skl_place_of_text(block, reaction.source.name);
    }
}

void skl_add_short_reactions(skl_reader *reader, const skl_scene_body *body) {
    for (int i = 0; i < SKL_BODY_EVENTS; i++) {
        skl_scene_reaction reaction = {
            {.name = body->keys.effects[i]}, body->object, skirl_reaction_defaults()};
        reaction.desc.event = (skirl_event_type)(SKIRL_EVENT_BODY_IMPACT + i);
        if (reaction.source.name) {
            add_reaction(reader, body->block, reaction);
        }
    }
}

void skl_read_reaction(skl_reader *reader, skl_block *block) {
    skl_scene_reaction reaction = {.object = block->parent->object,
                                   .desc = skirl_reaction_defaults()};
    skl_read_items(reader, block, (skl_target[]){{&reaction_module, &reaction}, {0}});
    skl_settle_frame(reader, block);
    const skl_object *object = reaction.object;
    if (!reaction.source.name) {
        skl_note(reader->document, block->node->place, "missing-key",
                 "this `reaction` names no effect; it is skipped");
    } else if (object && !object->body) {
        skl_note(reader->document, block->node->place, "skipped-block",
                 "\"%.60s\" is not a body, so it has no events; this is skipped",
                 object->shown.name);
    } else {
        add_reaction(reader, block, reaction);
    }
    skl_read_rest(reader, block);
}
