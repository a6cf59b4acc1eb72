#include "gestures.h"

#define GRAVITY 9.81F          /* m/s² */
#define SHORTEST_SHOT_TICKS 60 /* So that a click cuts off no late burst. */
#define STIR_GAIN 2.0F
#define FIRST_CAPACITY 256

static const skirl_quat no_rotation = {0, 0, 0, 1};

static bool append(gesture_list *list, const gesture *added) {
    if (list->count == list->capacity) {
        size_t capacity = SDL_max(2 * list->capacity, FIRST_CAPACITY);
        gesture *items = SDL_realloc(list->items, capacity * sizeof *items);
        if (!items) {
            return false;
        }
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = *added;
    return true;
}

bool gestures_add(gesture_list *list, const gesture *added) {
    size_t count = list->count;
    while (list->count > 0 && list->items[list->count - 1].tick > added->tick) {
        list->count--;
    }
    if (list->count < count) {
        /* The end of an earlier drag may have gone. There is room, so this cannot fail. */
        (void)append(list, &(gesture){.kind = GESTURE_RELEASE, .tick = added->tick});
    }
    gesture *last = list->count > 0 ? &list->items[list->count - 1] : NULL;
    bool is_drag = added->kind == GESTURE_STIR || added->kind == GESTURE_MOVE;
    if (is_drag && last && last->kind == added->kind && last->tick == added->tick) {
        last->position = added->position;
        last->stroke = moved(last->stroke, added->stroke, 1);
        return true;
    }
    return append(list, added);
}

/* The push follows the stroke's length, so the frame rate does not matter. It is measured in the
 * speed of a wave as long as the ball, so a cup and a harbour answer alike. */
static skirl_result stir(const gesture *done, const skirl_scene *scene, skirl_world *world) {
    float longest = 2 * done->radius;
    float share = longest / fmaxf(length_of(done->stroke), longest);
    skirl_push_desc push = skirl_push_defaults();
    push.position = done->position;
    push.radius = done->radius;
    push.velocity = times(done->stroke, share * STIR_GAIN * sqrtf(GRAVITY / done->radius));
    skirl_result result = SKIRL_OK;
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; result == SKIRL_OK && skirl_scene_get_entry(scene, i, &entry); i++) {
        if (entry.selection.fluid.id) {
            result = skirl_fluid_push(world, entry.selection.fluid, &push);
        }
    }
    return result;
}

static void release(hand_state *hand, skirl_world *world) {
    if (hand->grab.id) {
        (void)skirl_grab_destroy(world, hand->grab);
    }
    hand->grab.id = 0;
    hand->holds_shot = false;
}

static skirl_result grab(const gesture *done, hand_state *hand, skirl_world *world) {
    skirl_grab_desc desc = skirl_grab_defaults();
    desc.position = done->position;
    desc.reach = done->radius;
    desc.radius = done->radius / 4;
    return skirl_grab_create(world, &desc, &hand->grab);
}

static void stop_shot(effect_shot *shot, skirl_world *world) {
    if (skirl_instance_is_alive(world, shot->instance)) {
        (void)skirl_instance_stop(world, shot->instance);
    }
    shot->instance.id = 0;
}

static skirl_result fire(const gesture *done, hand_state *hand, skirl_world *world) {
    stop_shot(&hand->shots[MAX_SHOTS - 1], world);
    SDL_memmove(&hand->shots[1], &hand->shots[0], (MAX_SHOTS - 1) * sizeof hand->shots[0]);
    hand->shots[0] = (effect_shot){.stop_tick = done->tick + SHORTEST_SHOT_TICKS};
    hand->holds_shot = true;
    skirl_effect effect;
    skirl_result result = skirl_effect_find(world, done->effect, &effect);
    skirl_play_desc play = skirl_play_defaults();
    play.position = done->position;
    return result == SKIRL_OK ? skirl_effect_play(world, effect, &play, &hand->shots[0].instance)
                              : result;
}

static skirl_result move(const gesture *done, const hand_state *hand, skirl_world *world) {
    if (hand->holds_shot && skirl_instance_is_alive(world, hand->shots[0].instance)) {
        return skirl_instance_move(world, hand->shots[0].instance, done->position, no_rotation);
    }
    return hand->grab.id ? skirl_grab_move(world, hand->grab, done->position) : SKIRL_OK;
}

static skirl_result apply(const gesture *done, hand_state *hand, const skirl_scene *scene,
                          skirl_world *world) {
    if (done->kind != GESTURE_MOVE) {
        release(hand, world);
    }
    switch (done->kind) {
    case GESTURE_STIR:
        return stir(done, scene, world);
    case GESTURE_GRAB:
        return grab(done, hand, world);
    case GESTURE_FIRE:
        return fire(done, hand, world);
    case GESTURE_MOVE:
        return move(done, hand, world);
    default:
        return SKIRL_OK;
    }
}

skirl_result gestures_apply(const gesture_list *list, uint64_t tick, hand_state *hand,
                            const skirl_scene *scene, skirl_world *world) {
    skirl_result failure = SKIRL_OK;
    while (hand->applied < list->count && list->items[hand->applied].tick <= tick) {
        skirl_result result = apply(&list->items[hand->applied++], hand, scene, world);
        failure = result == SKIRL_OK ? failure : result;
    }
    for (size_t i = hand->holds_shot ? 1 : 0; i < MAX_SHOTS; i++) {
        if (hand->shots[i].instance.id && hand->shots[i].stop_tick <= tick) {
            stop_shot(&hand->shots[i], world);
        }
    }
    return failure;
}
