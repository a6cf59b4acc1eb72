/* Effects, fluid and cloth pin their own hashes. This pins the rest, from scene text on: a C
 * library that sorts or rounds otherwise, or a compiler that takes arguments in another order,
 * shows here. */
#include "scene/playing.h"

#define PINNED_HASH UINT64_C(0x9dffac68f75be7f7)

static const char everything[] =
    "object Floor @collidable { geometry: plane, scale: [40, 1, 40] }\n"
    "object Breeze { @wind(strength: 3, gust_frequency: 2, gust_strength: 1) }\n"
    "object Wall { @destruction(fragment_count: 12, impact_threshold: 5)\n"
    "  geometry: box, position: [0, 0.5, 0], scale: [0.2, 1, 1], rotation: [0, 17, 0] }\n"
    "object Ball { @physics(mass: 50, velocity: [9, 0, 0])\n"
    "  geometry: sphere, position: [-1, 0.5, 0], scale: 0.4 }\n"
    "object Drum { @physics geometry: cylinder, position: [3, 0.7, 0], rotation: [31, 0, 12] }\n"
    "object Chain { @chain(length: 1, links: 6, attach_start: \"Leader\") }\n"
    "object Sand { @grains(particle_count: 150) position: [0, 0.25, 3], scale: 0.4 }\n"
    "object Walkers { @crowd_sim(max_agents: 30, goal: [9, 0, 9]) position: [8, 0.5, 4], scale: 3 "
    "}\n"
    "object Birds { @flock(max_agents: 27, goal: \"Leader\") position: [-8, 4, 0], scale: 2 }\n"
    "object Leader { @effect(name: \"exhaust\", scale: 0.05)\n"
    "  @path(points: [[-5, 4, 0], [-4, 5, 1], [-3, 4, 3]], speed: 4, smooth: true) }\n"
    "object Pool { @fluid(particle_count: 500) position: [0, 0.25, -4], scale: [1, 0.5, 1] }\n"
    "object Float { @physics(density: 400) geometry: box, position: [0, 0.6, -4], scale: 0.4 }\n"
    "cue { time: 0.1, effect: \"explosion\", position: [6, 1, -6] }\n";

static void a_scene_of_every_kind_gives_the_pinned_state(void **state) {
    (void)state;
    test_playing run = test_start_scene(everything);
    test_advance(run, 0.3);
    assert_true(test_summary_at(run, "Wall", 0.3).count > 1);
    assert_int_equal(test_hash(run.world), PINNED_HASH);
    test_finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_of_every_kind_gives_the_pinned_state),
    };
    return TEST_RUN(tests);
}
