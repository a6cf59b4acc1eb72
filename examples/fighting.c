/* A fighting game's event queue. The rules know nothing of Skirl: they queue hits, blocks and
 * knockouts. Once a frame those become effects, and Skirl's own events become sounds. */
#include "check.h"

typedef enum fight_kind { HIT, BLOCK, KNOCKOUT, KINDS } fight_kind;

typedef struct fight_event {
    int frame;
    fight_kind kind;
    int attacker;
    float damage;
    skirl_vec3 contact;
} fight_event;

/* What the rules would queue in one short round. */
static const fight_event queue[] = {
    {10, HIT, 0, 4, {0.4F, 1.5F, 0}},       {32, BLOCK, 1, 0, {-0.3F, 1.2F, 0}},
    {55, HIT, 1, 12, {-0.5F, 0.9F, 0}},     {55, HIT, 0, 2, {0.2F, 1.6F, 0}},
    {90, KNOCKOUT, 0, 20, {0.8F, 1.4F, 0}},
};

static const char *const effect_names[KINDS] = {"hit", "block", "ko"};
static const skirl_color fighter_colors[2] = {{1, 0.1F, 0.4F, 1}, {0.1F, 0.7F, 1, 1}};

/* While loading: the artist's file, the floor, and each effect, since finding one makes its pools.
 */
static void load(skirl_world *world, skirl_effect effects[KINDS]) {
    skirl_scene_desc file = skirl_scene_defaults();
    file.path = EXAMPLES_FOLDER "/fighting.holo";
    skirl_scene *scene = NULL;
    skirl_error error;
    require(skirl_scene_read(&file, &scene, &error) == SKIRL_OK, error.message);
    check(world, skirl_scene_define(scene, world));
    skirl_scene_destroy(scene);

    skirl_collider_desc ring = skirl_collider_defaults();
    ring.shape = SKIRL_PRIMITIVE_PLANE;
    ring.scale = (skirl_vec3){10, 1, 10};
    skirl_collider collider;
    check(world, skirl_collider_create(world, &ring, &collider));

    for (int kind = 0; kind < KINDS; kind++) {
        check(world, skirl_effect_find(world, effect_names[kind], &effects[kind]));
    }
}

/* No handle is kept: the instance ends by itself, with its last particle. */
static void show(skirl_world *world, const skirl_effect effects[KINDS], const fight_event *event) {
    skirl_play_desc play = skirl_play_defaults();
    play.position = event->contact;
    play.power = event->damage; /* A harder blow throws more. */
    if (event->kind != BLOCK) {
        play.color = fighter_colors[event->attacker];
    }
    check(world, skirl_effect_play(world, effects[event->kind], &play, NULL));
    printf("frame %3d: %s\n", event->frame, effect_names[event->kind]);
}

static void play_sounds(skirl_world *world, int frame) {
    skirl_event event = {0};
    while (skirl_world_next_event(world, &event)) {
        if (event.type == SKIRL_EVENT_IMPACT) {
            printf("frame %3d: a coin rings at x = %.2f\n", frame, event.position.x);
        }
    }
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world = create_world(&desc);
    skirl_effect effects[KINDS];
    load(world, effects);

    size_t next = 0;
    for (int frame = 0; frame < 300; frame++) {
        for (; next < sizeof queue / sizeof queue[0] && queue[next].frame == frame; next++) {
            show(world, effects, &queue[next]);
        }
        /* For a hit-stop, run 0 ticks: the sparks hang in the air with the fighters. */
        check(world, skirl_world_step_ticks(world, 1, 1));
        play_sounds(world, frame);
    }

    skirl_stats stats = {0};
    skirl_world_get_stats(world, &stats);
    printf("%d particles were thrown, and %d effects are left\n", (int)stats.spawned,
           (int)stats.instances);
    skirl_world_destroy(world);
    return 0;
}
