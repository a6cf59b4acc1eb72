/* Rollback for an online fighting game. The game guesses that a punch lands, and shows its sparks.
 * Then the other player's input arrives: it was blocked. The game goes back and plays it again. */
#include "check.h"

#include <inttypes.h>

#define WINDOW 8 /* Frames that the game can go back. */
#define SNAPSHOT_BYTES 262144
#define PUNCH_FRAME 20
#define NEWS_FRAME 26
#define LAST_FRAME 40

typedef struct game_match {
    skirl_world *world;
    skirl_effect hit, block;
    bool is_blocking; /* What this machine believes of the other player. */
    /* The world at the start of each recent frame. A game keeps its own state beside these. */
    size_t lengths[WINDOW];
    uint8_t snapshots[WINDOW][SNAPSHOT_BYTES];
} game_match;

static void start(game_match *match) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU; /* It saves at once, and has the same bits on any machine. */
    desc.tier = SKIRL_TIER_HIGH;
    skirl_world *world = match->world = create_world(&desc);
    check(world, skirl_effect_find(world, "hit", &match->hit));
    check(world, skirl_effect_find(world, "block", &match->block));
}

static void run_frames(game_match *match, int first, int end) {
    skirl_world *world = match->world;
    for (int frame = first; frame < end; frame++) {
        int slot = frame % WINDOW;
        check(world, skirl_snapshot_save(world, NULL, match->snapshots[slot], SNAPSHOT_BYTES,
                                         &match->lengths[slot]));
        if (frame == PUNCH_FRAME) {
            skirl_effect effect = match->is_blocking ? match->block : match->hit;
            check(world, skirl_effect_play_at(world, effect, (skirl_vec3){0, 1.5F, 0}));
        }
        check(world, skirl_world_step_ticks(world, 1, 1));
    }
}

static void roll_back(game_match *match, int frame) {
    int slot = frame % WINDOW;
    check(match->world,
          skirl_snapshot_restore(match->world, NULL, match->snapshots[slot], match->lengths[slot]));
}

static uint64_t report(const game_match *match, const char *label) {
    skirl_summary summary = {0};
    uint64_t hash = 0;
    check(match->world, skirl_capture_request(match->world));
    check(match->world, skirl_capture_summary(match->world, (skirl_selection){0}, &summary));
    check(match->world, skirl_capture_hash(match->world, &hash));
    printf("%016" PRIx64 ", %d particles: %s\n", hash, (int)summary.count, label);
    return hash;
}

int main(void) {
    static game_match here;
    start(&here);
    run_frames(&here, 0, NEWS_FRAME);
    report(&here, "the guess");

    here.is_blocking = true;
    roll_back(&here, PUNCH_FRAME);
    run_frames(&here, PUNCH_FRAME, LAST_FRAME);

    /* The other player's machine knew all along. */
    static game_match there;
    there.is_blocking = true;
    start(&there);
    run_frames(&there, 0, LAST_FRAME);

    uint64_t hash = report(&here, "here, after the rollback");
    require(report(&there, "there") == hash, "the two machines differ");
    puts("The two machines agree.");
    skirl_world_destroy(here.world);
    skirl_world_destroy(there.world);
    return 0;
}
