/* Whatever defines or plays an effect: blocks, cues and the traits of objects. */
#include "scene/reader.h"

#include "effects/definition.h"
#include "effects/definition_read.h"

#include <stdio.h>
#include <string.h>

#define PARTICLE_TRAITS                                                                            \
    "particle particles particle_emitter particle_system gpu_particle gpu_particles"
#define SOURCE(field) offsetof(skl_cue, source.field)
#define LAYER(field) offsetof(layer_keys, field)
#define LENT_KEYS "color opacity emissive_intensity"
#define MIN_SCALE 1.0e-3
#define MAX_SCALE 1.0e4
#define MIN_REPEAT 0.01F /* Seconds. */

typedef struct layer_keys {
    float count;
    skirl_range height;
    skirl_color color;
    float opacity;
    bool follows_camera;
} layer_keys;

/* Where a built-in definition is copied to. */
typedef struct builtin_copy {
    skl_store *store;
    skirl_particles_desc *desc;
} builtin_copy;

static const bool autoplay_default = true;

static const skl_row autoplay_rows[] = {
    {"autoplay auto_play", SKL_BOOL, 0, "Play at the start, unless it is another's sub-emitter."},
    {0}};

const skl_row skl_autoplay_module = {
    "playing", SKL_MODULE, .help = "A `particles` block also plays, from where it stands.",
    .rows = autoplay_rows, .defaults = &autoplay_default};

static const skl_cue cue_defaults = {.source = {.play = {.scale = 1}}};

#define PLAY_ROWS                                                                                  \
    {"scale",   SKL_NUMBER, SOURCE(play.scale), "Multiplies its lengths and speeds.",              \
     MIN_SCALE, MAX_SCALE},                                                                        \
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

const skl_row skl_cue_module = {"cue",
                                SKL_MODULE,
                                .help = "Plays a one-shot effect at a time.",
                                .rows = cue_rows,
                                .skipped = "release",
                                .defaults = &cue_defaults};

static const layer_keys layer_defaults = {NAN, {NAN, NAN}, {.a = NAN}, NAN, false};

static const skl_row layer_rows[] = {
    {"count particle_count", SKL_NUMBER, LAYER(count), "In place of the tier's budget.", 0,
     SKIRL_MAX_PARTICLES},
    {"height", SKL_RANGE, LAYER(height), "Its bottom and top above the object, or only its top.",
     -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"},
    {"color", SKL_COLOR, LAYER(color), "In place of the built-in one's."},
    {"opacity", SKL_NUMBER, LAYER(opacity), "In place of the built-in one's.", SKL_SHARE},
    {"follow_camera", SKL_BOOL, LAYER(follows_camera), "Keep round the camera, in x and z."},
    {0}};

const skl_row skl_layer_module = {
    "@rain @fog", SKL_MODULE,
    .help = "The built-in layers, round an object. They also take `radius`, `seed` and the other "
            "keys of `particles.ambient`, and those of `particles`.",
    .rows = layer_rows, .defaults = &layer_defaults};

static skl_definition *add_definition(skl_reader *reader, const skl_block *block) {
    skl_definition *definition =
        skl_list_add(reader->store, &reader->scene->definitions, sizeof *definition);
    if (definition) {
        definition->block = block;
        definition->label = block->name;
    }
    return definition;
}

/* An object's second emitter is listed as "Name.trait". */
static const char *entry_name(skl_reader *reader, const skl_block *block, const char *trait) {
    const skl_list *emitters = &reader->scene->emitters;
    const skl_emitter *last = emitters->count ? emitters->items[emitters->count - 1] : NULL;
    if (!last || last->source.frame != block->frame) {
        return block->name;
    }
    size_t bytes = strlen(block->name) + strlen(trait) + 2;
    char *name = skl_store_take(reader->store, bytes, 1);
    if (name) {
        (void)snprintf(name, bytes, "%s.%s", block->name, trait);
    }
    return name;
}

static skl_emitter *add_emitter(skl_reader *reader, const skl_block *block, const char *trait) {
    const char *name = entry_name(reader, block, trait);
    skl_emitter *emitter = skl_list_add(reader->store, &reader->scene->emitters, sizeof *emitter);
    if (emitter) {
        *emitter = (skl_emitter){.source = {.frame = block->frame, .play = skirl_play_defaults()},
                                 .entry_name = name,
                                 .plays = true};
    }
    return emitter;
}

/* Defines a draft, with an emitter that plays it from the block's frame. */
static skl_emitter *add_particles(skl_reader *reader, const skl_block *block, const char *trait,
                                  const skirl_particles_desc *desc) {
    skl_definition *definition = add_definition(reader, block);
    skl_emitter *emitter = definition ? add_emitter(reader, block, trait) : NULL;
    if (emitter) {
        definition->desc.particles = *desc;
        emitter->source.definition = definition;
    }
    return emitter;
}

void skl_read_particles(skl_reader *reader, skl_block *block) {
    bool plays = autoplay_default;
    skl_particles_draft draft;
    skl_particles_draft_start(&draft, block->name);
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        /* These only label a block: its emission says what it does. */
        item->is_read |=
            item->node->kind == SKL_NODE_TRAIT && skl_node_is(item->node, "oneshot one_shot burst");
    }
    skl_read_items(
        reader, block,
        (skl_target[]){{&skl_particles_module, &draft}, {&skl_autoplay_module, &plays}, {0}});
    skl_particles_draft_finish(reader->document, block->node->place, &draft);
    skl_read_frame(reader, block);
    skl_settle_frame(reader, block);
    skl_emitter *emitter = add_particles(reader, block, "", &draft.desc);
    if (emitter) {
        emitter->is_block = true;
        emitter->plays = plays;
        emitter->source.play.scale =
            skl_clamp(fabsf(block->frame->scale.y), (float)MIN_SCALE, (float)MAX_SCALE);
    }
    skl_read_rest(reader, block);
}

void skl_read_effect_group(skl_reader *reader, skl_block *block) {
    skl_effect_draft draft;
    skl_effect_draft_start(&draft, block->name);
    skl_read_items(reader, block, (skl_target[]){{&skl_effect_module, &draft}, {0}});
    skl_settle_frame(reader, block);
    skl_definition *definition = add_definition(reader, block);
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
    bool is_named = place_source(reader, block, block->node, &cue.source);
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
    skl_cue cue = new_cue(block);
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_played_module, &cue}, {0}});
    bool is_named = place_source(reader, block, node, &cue.source);
    skl_emitter *emitter = is_named ? add_emitter(reader, block, "effect") : NULL;
    if (emitter) {
        emitter->source = cue.source;
    }
}

/* An object of type "particles" is a cloud, and its own `spread` is how wide. */
static void read_cloud(skl_reader *reader, skl_block *block, skirl_particles_desc *desc) {
    static const skl_row rows[] = {{"spread", SKL_NUMBER, 0, NULL, 0, SKL_MAX_LENGTH, "m"}, {0}};
    static const skl_row module = {"object", SKL_MODULE, .rows = rows};
    float width = 1;
    skl_read_items(reader, block, (skl_target[]){{&module, &width}, {0}});
    desc->shape.type = SKIRL_SHAPE_SPHERE;
    desc->shape.radius = width / 2;
    desc->velocity.spread = (float)SKL_PI;
}

/* No other instance can share this pool, and a scene may have thousands of such objects. */
static void fit_pool(skirl_particles_desc *desc) {
    const skirl_emission *emission = &desc->emission;
    bool is_steady =
        emission->burst_count == 0 && emission->rate_over_distance == 0 && !desc->ambient.enabled;
    float alive = emission->rate * (desc->lifetime.max + 1) + 2;
    if (desc->max_particles == 0 && is_steady && alive < SKL_DEFAULT_POOL) {
        desc->max_particles = (uint32_t)alive;
    }
}

static void read_flat_particles(skl_reader *reader, skl_block *block, bool is_cloud,
                                bool has_shape) {
    skl_trait trait = {PARTICLE_TRAITS, "particle_", has_shape ? NULL : LENT_KEYS};
    skl_particles_draft draft;
    skl_particles_draft_start(&draft, NULL);
    if (is_cloud) {
        read_cloud(reader, block, &draft.desc);
    }
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_particles_module, &draft}, {0}});
    skl_particles_draft_finish(reader->document, block->node->place, &draft);
    fit_pool(&draft.desc);
    add_particles(reader, block, "particle", &draft.desc);
}

static skirl_result copy_particles(const skirl_particles_desc *desc, void *user) {
    const builtin_copy *copy = user;
    *copy->desc = *desc;
    copy->desc->name = NULL;
    for (int i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        const char *system = desc->sub_emitters[i].system;
        copy->desc->sub_emitters[i].system =
            system ? skl_store_text(copy->store, system, strlen(system)) : NULL;
    }
    return SKIRL_OK;
}

static skirl_result refuse_group(const skirl_effect_desc *desc, void *user) {
    (void)desc;
    (void)user;
    return SKIRL_ERROR_INVALID;
}

static void apply_layer(const layer_keys *keys, skirl_particles_desc *desc) {
    if (!isnan(keys->count)) {
        desc->ambient.count = (uint32_t)keys->count;
        desc->ambient.enabled = desc->ambient.count > 0;
    }
    if (keys->height.min < keys->height.max) {
        desc->ambient.height = keys->height;
    } else if (!isnan(keys->height.max)) {
        desc->ambient.height.max = keys->height.max;
    }
    if (!isnan(keys->color.a)) {
        float opacity = desc->start_color.a * keys->color.a;
        desc->start_color = keys->color;
        desc->start_color.a = opacity;
    }
    if (!isnan(keys->opacity)) {
        desc->start_color.a = keys->opacity;
    }
}

static void read_layer(skl_reader *reader, skl_block *block, const char *name, bool has_shape) {
    skl_particles_draft draft;
    skl_particles_draft_start(&draft, NULL);
    builtin_copy copy = {reader->store, &draft.desc};
    skl_definition_sink sink = {copy_particles, refuse_group, &copy};
    skirl_error error = {.message = "it is not one kind of particle"};
    skirl_result result = skl_builtin_define(name, &reader->store->allocator, &sink, &error);
    if (result != SKIRL_OK) {
        reader->store->is_exhausted |= result == SKIRL_ERROR_OUT_OF_MEMORY;
        skl_reject(reader->document, block->node->place, "unknown-effect", "`@%s`: %s", name,
                   error.message);
        return;
    }
    skl_particles_draft_resume(&draft);
    layer_keys keys = layer_defaults;
    skl_trait trait = {name, NULL, has_shape ? NULL : "color opacity"};
    skl_read_trait(reader, block, &trait,
                   (skl_target[]){{&skl_layer_module, &keys},
                                  {skl_find_row(skl_particles_module.rows, "ambient"), &draft},
                                  {&skl_particles_module, &draft},
                                  {0}});
    apply_layer(&keys, &draft.desc);
    skl_particles_draft_finish(reader->document, block->node->place, &draft);
    skl_emitter *emitter = add_particles(reader, block, name, &draft.desc);
    if (emitter) {
        emitter->follows_camera = keys.follows_camera;
    }
}

bool skl_has_emitters(const skl_block *block) {
    return skl_find_trait(block, PARTICLE_TRAITS " effect rain fog") != NULL;
}

void skl_read_emitters(skl_reader *reader, skl_block *block, bool is_cloud, bool has_shape) {
    const skl_node *played = skl_find_trait(block, "effect");
    if (played) {
        read_played(reader, block, played, has_shape);
    }
    if (skl_find_trait(block, "rain")) {
        read_layer(reader, block, "rain", has_shape);
    }
    if (skl_find_trait(block, "fog")) {
        read_layer(reader, block, "fog", has_shape);
    }
    if (is_cloud || skl_find_trait(block, PARTICLE_TRAITS)) {
        read_flat_particles(reader, block, is_cloud, has_shape);
    }
}
