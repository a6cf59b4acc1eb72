/* What acts on a fluid: `@inflow`, `@drain` and a cue's `push`. */
#include "scene/reader.h"

#include <string.h>

#define TAP(field) offsetof(tap_keys, tap.field)
#define PUSH(field) offsetof(skl_scene_push, field)
#define WHICH_FLUID "Its object's name. It may be left out if the scene has one fluid."

typedef struct tap_keys {
    skl_scene_tap tap;
    const skl_node *said_velocity;
} tap_keys;

#define TIMING_ROWS                                                                                \
    {"start start_time", SKL_NUMBER, TAP(start), "When it opens.", SKL_SECONDS},                   \
        {"stop stop_time", SKL_NUMBER, TAP(stop), "When it shuts. Without it, never.",             \
         SKL_SECONDS},                                                                             \
    {                                                                                              \
        "enabled", SKL_BOOL, TAP(desc.is_open), "False keeps it shut."                             \
    }

static const skl_row inflow_rows[] = {
    {"fluid", SKL_NAME, TAP(target.name), WHICH_FLUID},
    {"velocity", SKL_VECTOR, TAP(desc.velocity),
     "Of the stream. It turns with the object's groups, but not with the object.", SKL_SPEED,
     SKL_UPRIGHT, .said_offset = offsetof(tap_keys, said_velocity)},
    TIMING_ROWS,
    {0}};

static const skl_row drain_rows[] = {{"fluid", SKL_NAME, TAP(target.name), WHICH_FLUID},
                                     {"velocity", SKL_VECTOR, TAP(desc.velocity),
                                      "Checked only: a drain does not suck.", SKL_SPEED,
                                      SKL_UPRIGHT | SKL_NO_DEFAULT},
                                     TIMING_ROWS,
                                     {0}};

static const skl_row tap_modules[] = {
    [SKIRL_TAP_INFLOW] = {"@inflow", SKL_MODULE,
                          .help = "Pours a stream with the outline that the object has when seen "
                                  "along `velocity`.",
                          .rows = inflow_rows},
    [SKIRL_TAP_DRAIN] = {"@drain", SKL_MODULE, .help = "Removes the fluid that enters the object.",
                         .rows = drain_rows}};

static const skl_trait tap_traits[] = {[SKIRL_TAP_INFLOW] = {"inflow", "inflow_", "velocity"},
                                       [SKIRL_TAP_DRAIN] = {"drain", "drain_"}};

static const skl_row push_rows[] = {
    {"fluid", SKL_NAME, PUSH(target.name), WHICH_FLUID},
    {"radius", SKL_NUMBER, PUSH(desc.radius), "It is at full strength out to half of this.", 0.001,
     SKL_MAX_LENGTH, "m"},
    {"velocity", SKL_VECTOR, PUSH(desc.velocity), "Shoves.", SKL_SPEED, SKL_UPRIGHT},
    {"outward", SKL_NUMBER, PUSH(desc.outward), "Blasts away from the centre. Negative pulls.",
     SKL_SPEED},
    {"spin", SKL_VECTOR, PUSH(desc.spin), "Stirs about this axis.", -1.0e5, 1.0e5, "°/s",
     SKL_UPRIGHT},
    {"duration", SKL_NUMBER, PUSH(desc.duration), "Over which it is spread. 0 is one tick.", 0, 60,
     "s"},
    {0}};

static const skl_row push_module[] = {
    {"push", SKL_MODULE,
     .help =
         "In a `cue`: changes a fluid's velocity in a ball round the cue, along the cue's axes.",
     .rows = push_rows},
    {0}};

static tap_keys unsaid_keys(void) {
    return (tap_keys){.tap = {.desc = skirl_tap_defaults(), .stop = NAN}};
}

void skl_describe_taps(skl_page *page) {
    tap_keys keys = unsaid_keys();
    skl_scene_push push = {.desc = skirl_push_defaults()};
    skl_describe(page, &tap_modules[SKIRL_TAP_INFLOW], &keys);
    skl_describe(page, &tap_modules[SKIRL_TAP_DRAIN], &keys);
    skl_describe(page, push_module, &push);
}

static bool is_item(const skl_block *block, const skl_node *node) {
    bool is_found = false;
    for (uint32_t i = 0; i < block->count; i++) {
        is_found |= block->items[i].node == node;
    }
    return is_found;
}

static void check_tap(skl_reader *reader, const skl_block *block, const tap_keys *keys) {
    const skl_scene_tap *tap = &keys->tap;
    if (tap->stop < tap->start) {
        skl_reject(reader->document,
                   skl_place_of_key(block, SKL_TAP_TRAITS, "stop stop_time", tap->place),
                   "out-of-range", "`stop` is %g; it must be at least the `start` of %g s",
                   tap->stop, tap->start);
    }
    if (keys->said_velocity && skl_length(tap->desc.velocity) == 0) {
        skl_reject(reader->document, keys->said_velocity->value_place, "out-of-range",
                   "an inflow's `velocity` must not be zero; to shut it, write `enabled: false`");
    }
}

static void read_tap(skl_reader *reader, skl_block *block, const skl_object *object,
                     skirl_tap_type type) {
    const skl_node *node = skl_find_trait(block, tap_traits[type].names);
    skl_scene_tap *tap =
        node ? skl_list_add(reader->store, &reader->scene->taps, sizeof *tap) : NULL;
    if (!tap) {
        return;
    }
    tap_keys keys = unsaid_keys();
    keys.tap.object = object;
    keys.tap.place = node->place;
    keys.tap.desc.type = type;
    skl_read_trait(reader, block, &tap_traits[type],
                   (skl_target[]){{&tap_modules[type], &keys}, {0}});
    if (is_item(block, keys.said_velocity)) {
        /* It is the stream's, so it does not move the object too. */
        block->frame->velocity = (skirl_vec3){0};
    }
    check_tap(reader, block, &keys);
    *tap = keys.tap;
    tap->target.place = tap->target.name ? skl_place_of_text(block, tap->target.name) : node->place;
    if (!tap->target.name && skl_find_trait(block, SKL_FLUID_TRAIT)) {
        tap->target.name = block->name;
    }
}

void skl_read_taps(skl_reader *reader, skl_block *block, const skl_object *object) {
    read_tap(reader, block, object, SKIRL_TAP_INFLOW);
    read_tap(reader, block, object, SKIRL_TAP_DRAIN);
}

bool skl_read_push(skl_reader *reader, skl_block *block, const skl_cue *cue) {
    static const skl_row holder = {"cue", SKL_MODULE, .rows = push_module};
    skl_scene_push push = {.cue = *cue, .desc = skirl_push_defaults()};
    skl_read_items(reader, block, (skl_target[]){{&holder, &push}, {0}});
    if (skl_place_of_key(block, NULL, "push", SKL_NOWHERE) == SKL_NOWHERE) {
        return false;
    }
    if (cue->repeat > 0 && push.desc.duration > SKIRL_MAX_PUSHES * cue->repeat) {
        skl_reject(
            reader->document, skl_place_of_key(block, "push", "duration", block->node->place),
            "too-many",
            "`duration` is %g; it must be at most %g s, since only %d pushes can act at once",
            push.desc.duration, SKIRL_MAX_PUSHES * cue->repeat, SKIRL_MAX_PUSHES);
    }
    push.target.place = skl_place_of_text(block, push.target.name);
    skl_scene_push *kept = skl_list_add(reader->store, &reader->scene->pushes, sizeof *kept);
    if (kept) {
        *kept = push;
    }
    return true;
}

skirl_tap_desc skl_tap_in_world(const skl_scene_tap *tap) {
    skirl_scene_object object = skl_object_in_world(tap->object);
    skirl_tap_desc desc = tap->desc;
    desc.shape = object.shape;
    desc.position = object.position;
    desc.rotation = object.rotation;
    desc.scale = object.scale;
    desc.velocity = skl_rotate(tap->object->frame->parent->world.rotation, desc.velocity);
    return desc;
}

static void link_name(skl_reader *reader, skl_fluid_name *target) {
    const skl_list *fluids = &reader->scene->fluids;
    skl_nearest nearest = {.wanted = target->name ? target->name : ""};
    uint32_t matches = 0;
    for (uint32_t i = 0; i < fluids->count; i++) {
        skl_scene_fluid *fluid = fluids->items[i];
        skl_nearest_offer(&nearest, fluid->name);
        if (!target->name || strcmp(fluid->name, target->name) == 0) {
            target->fluid = fluid;
            matches++;
        }
    }
    if (fluids->count == 0) {
        skl_reject(reader->document, target->place, "unknown-fluid",
                   "this needs an object with `@fluid`, and the scene has none");
    } else if (matches == 0) {
        skl_reject(reader->document, target->place, "unknown-fluid",
                   "no fluid is named \"%.60s\"; the nearest is \"%s\"", target->name,
                   nearest.name);
    } else if (matches > 1 && target->name) {
        skl_reject(reader->document, target->place, "unknown-fluid",
                   "%u fluids are named \"%.60s\"; give each a name of its own", matches,
                   target->name);
    } else if (matches > 1) {
        skl_reject(reader->document, target->place, "unknown-fluid",
                   "the scene has %u fluids, so this must name one, as in `fluid: \"%.60s\"`",
                   matches, target->fluid->name);
    }
}

void skl_link_taps(skl_reader *reader) {
    const skirl_scene *scene = reader->scene;
    for (uint32_t i = 0; i < scene->taps.count; i++) {
        link_name(reader, &((skl_scene_tap *)scene->taps.items[i])->target);
    }
    for (uint32_t i = 0; i < scene->pushes.count; i++) {
        link_name(reader, &((skl_scene_push *)scene->pushes.items[i])->target);
    }
}
