/* `@keyframes`: each channel becomes a track of the keys that say it. */
#include "scene/reader.h"

#include "effects/definition_rows.h"

#define TRAIT(field) offsetof(keyframes_keys, field)
#define KEY(field) offsetof(keyframe, field)

typedef struct keyframes_keys {
    const skl_node *keys;
    bool loops;
    skl_ease ease;
    float delay;
} keyframes_keys;

typedef struct keyframe {
    float time;
    skl_ease ease;
    skirl_vec3 channels[SKL_CHANNEL_COUNT];
} keyframe;

static const skl_choice eases[] = {
    {"linear", SKL_EASE_LINEAR}, {"smooth in_out ease ease_in_out", SKL_EASE_SMOOTH},
    {"in ease_in", SKL_EASE_IN}, {"out ease_out", SKL_EASE_OUT},
    {"step", SKL_EASE_STEP},     {0}};

static const keyframes_keys keyframes_defaults = {.ease = SKL_EASE_LINEAR};
static const keyframe key_defaults = {.channels = {{NAN}, {NAN}, {NAN}, {NAN}, {NAN}}};

static const skl_row keyframes_rows[] = {
    {"keys", SKL_NODE, TRAIT(keys), "A list of keys, in order of time."},
    {"loop", SKL_BOOL, TRAIT(loops), "Start again after the last key."},
    {"ease easing", SKL_CHOICE, TRAIT(ease), "For keys that do not say.", .choices = eases},
    {"delay", SKL_NUMBER, TRAIT(delay), "Before it starts; if negative, it already has.",
     SKL_DELAY},
    {0}};

const skl_row skl_keyframes_module = {"@keyframes", SKL_MODULE, .help = "Animates a block.",
                                      .rows = keyframes_rows, .defaults = &keyframes_defaults};

static const skl_row key_rows[] = {
    {"time", SKL_NUMBER, KEY(time), "Two keys at one time make a cut.", SKL_SECONDS},
    {"position", SKL_VECTOR, KEY(channels[SKL_CHANNEL_POSITION]), "Within the parent.",
     SKL_COORDINATE},
    {"rotation", SKL_VECTOR, KEY(channels[SKL_CHANNEL_ROTATION]),
     "Each angle runs on its own, so 0 to 360 is a whole turn.", SKL_DEGREES},
    {"look_at", SKL_VECTOR, KEY(channels[SKL_CHANNEL_LOOK_AT]), "Turns -Z to this point.",
     SKL_COORDINATE},
    {"fov", SKL_NUMBER, KEY(channels[SKL_CHANNEL_FOV]), "A camera's.", SKL_FOV},
    {"ease easing", SKL_CHOICE, KEY(ease), "Of the way to this key; step holds, then cuts.",
     .flags = SKL_NO_DEFAULT, .choices = eases},
    {0}};

const skl_row skl_key_module = {
    "keys", SKL_MODULE,
    .help = "One key of `@keyframes`. Each value runs between the keys that say it.",
    .rows = key_rows, .defaults = &key_defaults};

static void add_key(skl_track *track, double time, skirl_vec3 value, skl_ease ease) {
    skl_key *key = &track->keys[track->count++];
    *key = (skl_key){time, value, ease};
    if (track->count > 1) {
        bool is_sudden = ease == SKL_EASE_STEP || key[-1].time == time;
        key->cuts = key[-1].cuts + (is_sudden && skl_length(skl_sub(value, key[-1].value)) > 0);
    }
}

static void read_key(skl_reader *reader, const skl_node *node, const keyframes_keys *keys,
                     skl_animation *animation) {
    keyframe key = key_defaults;
    key.ease = keys->ease;
    key.time = (float)animation->duration;
    if (node->kind != SKL_NODE_BLOCK) {
        skl_note(reader->document, node->place, "wrong-type",
                 "each of `keys` must be like { time: 1, position: [0, 1, 0] }; this is skipped");
        return;
    }
    skl_node named = *node;
    named.key = "keys";
    skl_read_keys(reader->document, (skl_target[]){{&skl_key_module, &key}, {0}}, &named);
    if (key.time < animation->duration) {
        skl_reject(reader->document, node->place, "out-of-range",
                   "`time` is %g; it must be at least the %g of the key before", key.time,
                   animation->duration);
        return;
    }
    animation->duration = key.time;
    for (int channel = 0; channel < SKL_CHANNEL_COUNT; channel++) {
        if (skl_is_said(key.channels[channel])) {
            add_key(&animation->tracks[channel], key.time, key.channels[channel], key.ease);
        }
    }
}

const skl_animation *skl_read_keyframes(skl_reader *reader, skl_block *block) {
    static const skl_trait trait = {"keyframes"};
    const skl_node *node = skl_find_trait(block, trait.names);
    if (!node) {
        return NULL;
    }
    keyframes_keys keys = keyframes_defaults;
    skl_read_trait(reader, block, &trait, (skl_target[]){{&skl_keyframes_module, &keys}, {0}});
    if (!keys.keys || keys.keys->kind != SKL_NODE_LIST) {
        skl_note(reader->document, node->place, "missing-key",
                 "`@keyframes` needs a list of `keys`; it is skipped");
        return NULL;
    }
    size_t count = skl_count_children(keys.keys);
    skl_animation *animation = skl_store_take(reader->store, 1, sizeof *animation);
    skl_key *room = skl_store_take(reader->store, count * SKL_CHANNEL_COUNT, sizeof *room);
    if (!animation || !room) {
        return NULL;
    }
    for (size_t channel = 0; channel < SKL_CHANNEL_COUNT; channel++) {
        animation->tracks[channel].keys = room + channel * count;
    }
    for (const skl_node *key = keys.keys->first; key; key = key->next) {
        read_key(reader, key, &keys, animation);
    }
    animation->delay = keys.delay;
    animation->period = keys.loops ? fmax(animation->duration, SKL_MIN_SECONDS) : 0;
    return animation;
}
