/* Whatever plays an effect or groups several: `@effect`, `cue` and `effect`. */
#include "scene/reader.h"

#include "base/alloc.h"
#include "effects/definition_read.h"

#include <stdio.h>
#include <string.h>

#define SOURCE(field) offsetof(skl_cue, source.field)
#define MIN_REPEAT 0.01F /* Seconds. */

static const bool autoplay_default = true;

static const skl_row autoplay_rows[] = {
    {"autoplay auto_play auto_activate auto_start autostart play_on_awake enabled active", SKL_BOOL,
     0, "Play at the start, unless it is another's sub-emitter."},
    {0}};

const skl_row skl_autoplay_module = {
    "playing", SKL_MODULE,
    .help = "A `particles` block also plays, from where it stands. Traits that emit take this too.",
    .rows = autoplay_rows, .defaults = &autoplay_default};

static const skl_cue cue_defaults = {.source = {.play = {.scale = 1}}};

#define PLAY_ROWS                                                                                  \
    {"scale",                                                                                      \
     SKL_NUMBER,                                                                                   \
     SOURCE(play.scale),                                                                           \
     "Multiplies its lengths and speeds.",                                                         \
     SKL_MIN_PLAY_SCALE,                                                                           \
     SKL_MAX_PLAY_SCALE},                                                                          \
        {"color", SKL_COLOR, SOURCE(play.color), "Replaces its start colour.",                     \
         .flags = SKL_NO_DEFAULT},                                                                 \
        {"power", SKL_NUMBER, SOURCE(play.power), "Changes the counts of a group's parts.",        \
         0,       1.0e6},                                                                          \
    {                                                                                              \
        "seed", SKL_WHOLE, SOURCE(play.seed), "0 follows from the order of plays.", 0, UINT32_MAX  \
    }

static const skl_row played_rows[] = {
    {"name effect", SKL_NAME, SOURCE(name), "One of the scene's effects, or a built-in one."},
    {"offset", SKL_VECTOR, SOURCE(play.position), "From the object's centre, along its axes.",
     -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"},
    {"delay", SKL_NUMBER, SOURCE(start), "Before it plays.", SKL_SECONDS},
    PLAY_ROWS,
    {0}};

const skl_row skl_played_module = {"@effect", SKL_MODULE,
                                   .help = "Plays an effect from an object or a group.",
                                   .rows = played_rows, .defaults = &cue_defaults};

static const skl_row cue_rows[] = {
    {"effect", SKL_NAME, SOURCE(name), "One of the scene's effects, or a built-in one."},
    {"time", SKL_NUMBER, SOURCE(start), "When it plays, to the nearest tick.", SKL_SECONDS},
    {"repeat", SKL_NUMBER, offsetof(skl_cue, repeat),
     "Between plays: at least 0.01, or 0 for once.", SKL_SECONDS},
    PLAY_ROWS,
    {0}};

const skl_row skl_cue_module = {
    "cue", SKL_MODULE,
    .help = "Plays a one-shot effect at a time. It may also `push` a fluid, or act on bodies.",
    .rows = cue_rows, .defaults = &cue_defaults};

skl_definition *skl_add_definition(skl_reader *reader, const skl_block *block) {
    skl_definition *definition =
        skl_list_add(reader->store, &reader->scene->definitions, sizeof *definition);
    if (definition) {
        definition->block = block;
        definition->label = block->name;
        definition->place = block->node->place;
    }
    return definition;
}

/* An object's second emitter, or one on a fluid or a body, is listed as "Name.trait". */
static const char *entry_name(skl_reader *reader, const skl_block *block, const char *trait) {
    const skl_list *emitters = &reader->scene->emitters;
    const skl_emitter *last = emitters->count ? emitters->items[emitters->count - 1] : NULL;
    bool is_body = block->object && block->object->body;
    if ((!last || last->block != block) && !is_body && !skl_find_trait(block, SKL_FLUID_TRAIT)) {
        return block->name;
    }
    size_t bytes = strlen(block->name) + strlen(trait) + 2;
    char *name = skl_store_take(reader->store, bytes, 1);
    if (name) {
        (void)snprintf(name, bytes, "%s.%s", block->name, trait);
    }
    return name;
}

skl_emitter *skl_add_emitter(skl_reader *reader, const skl_block *block, const char *trait) {
    const char *name = entry_name(reader, block, trait);
    skl_emitter *emitter = skl_list_add(reader->store, &reader->scene->emitters, sizeof *emitter);
    if (emitter) {
        *emitter = (skl_emitter){.source = {.frame = block->frame,
                                            .place = block->node->place,
                                            .play = skirl_play_defaults()},
                                 .block = block,
                                 .entry_name = name,
                                 .plays = true};
    }
    return emitter;
}

void skl_read_effect_group(skl_reader *reader, skl_block *block) {
    skl_effect_draft draft;
    skl_effect_draft_start(&draft, block->name);
    skl_read_items(reader, block, (skl_target[]){{&skl_effect_module, &draft}, {0}});
    skl_settle_frame(reader, block);
    skl_definition *definition = skl_add_definition(reader, block);
    if (definition) {
        definition->is_group = true;
        definition->desc.group = draft.desc;
    }
    skl_read_rest(reader, block);
}

static skl_cue new_cue(const skl_block *block) {
    return (skl_cue){.source = {.frame = block->frame, .play = skirl_play_defaults()}};
}

/* False, with a note, if it names no effect. */
static bool place_source(skl_reader *reader, const skl_block *block, const skl_node *node,
                         skl_source *source) {
    source->place = skl_place_of_text(block, source->name);
    if (!source->name) {
        skl_note(reader->document, node->place, "missing-key",
                 "this `%s` names no effect; it is skipped", node->key);
    }
    return source->name != NULL;
}

void skl_read_cue(skl_reader *reader, skl_block *block) {
    skl_cue cue = new_cue(block);
    skl_read_items(reader, block, (skl_target[]){{&skl_cue_module, &cue}, {0}});
    skl_read_frame(reader, block);
    skl_settle_frame(reader, block);
    if (cue.repeat > 0 && cue.repeat < MIN_REPEAT) {
        skl_reject(reader->document, block->node->place, "out-of-range",
                   "`repeat` is %g; it must be 0, or at least %g s", cue.repeat, MIN_REPEAT);
    }
    bool acts = skl_read_push(reader, block, &cue);
    acts |= skl_read_acts(reader, block, &cue);
    bool is_named =
        (cue.source.name || !acts) && place_source(reader, block, block->node, &cue.source);
    skl_cue *kept =
        is_named ? skl_list_add(reader->store, &reader->scene->cues, sizeof *kept) : NULL;
    if (kept) {
        *kept = cue;
    }
    skl_read_rest(reader, block);
}

static void read_played(skl_reader *reader, skl_block *block, const skl_node *node,
                        bool has_shape) {
    skl_trait trait = {"effect", "effect_", has_shape ? NULL : "color"};
    bool plays = autoplay_default;
    skl_cue cue = new_cue(block);
    skl_read_trait(reader, block, &trait,
                   (skl_target[]){{&skl_played_module, &cue}, {&skl_autoplay_module, &plays}, {0}});
    bool is_named = place_source(reader, block, node, &cue.source);
    skl_emitter *emitter = is_named ? skl_add_emitter(reader, block, "effect") : NULL;
    if (emitter) {
        emitter->source = cue.source;
        emitter->is_silent = !plays;
    }
}

bool skl_has_emitters(const skl_block *block) {
    return skl_find_trait(block, SKL_PARTICLE_TRAITS " effect rain fog") != NULL;
}

void skl_read_emitters(skl_reader *reader, skl_block *block, const skl_host *host) {
    static const char *const layers[] = {"rain", "fog"};
    const skl_node *played = skl_find_trait(block, "effect");
    if (played) {
        read_played(reader, block, played, host->has_shape);
    }
    for (size_t i = 0; i < SKL_COUNT(layers); i++) {
        if (skl_find_trait(block, layers[i])) {
            skl_read_layer_trait(reader, block, host, layers[i]);
        }
    }
    if (host->is_cloud || skl_find_trait(block, SKL_PARTICLE_TRAITS)) {
        skl_read_particle_trait(reader, block, host);
    }
}
