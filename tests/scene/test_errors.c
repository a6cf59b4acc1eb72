/* Notes, errors, limits, and text that has been damaged. */
#include "reading.h"

#include "schema/describe.h"

#include <stdlib.h>
#include <string.h>

typedef struct bad_case {
    const char *text;
    const char *ids;
    const char *message;
    const char *override;
} bad_case;

static const char busy_scene[] =
    "template T { @collidable geometry: \"cone\" material: { color: #f80 } orb Tip { } }\n"
    "composition 'C' { environment { fog: { density: 0.1 } } camera { look_at: 'A' }\n"
    "  object \"A\" using T @wind(strength: 2) { on_tap(e) { `${e}` } /* c */ @rain(count: 9)\n"
    "    @path(points: [[0,0,0], [1,2,3], [4,0,0]], smooth: true, face: true, loop: true) }\n"
    "  group G { @keyframes(keys: [{ time: 0 position: 1 }, { time: 1s rotation: [0, 90, 0] }])\n"
    "    light L { type: spot } particles P { size_over_life: [1, 0] sub_emitter { system: P } } "
    "}\n"
    "  orb F { @particle(type: fire, size: { end: 1 }) @fog(bounds: [1, 2]) } @world { sky: red }\n"
    "  orb V @chance(0.9) { $a: pick(1, 2) $b: [$a, -$a % 2, $a ? nth(1, 'x', 3) : 0] scale: $b\n"
    "    instances { text: 'A1' } geometry { rounding: 1 sections: [[0, 0, 1], [1, 0, 2, 3]] } }\n"
    "  effect E { play { system: P } } cue { effect: hit repeat: 1 } }";

static void check_cases(const bad_case *cases, bool are_errors) {
    for (; cases->text; cases++) {
        test_reading reading = test_read(cases->text, cases->override);
        assert_string_equal(reading.ids, cases->ids);
        assert_contains(reading.messages, cases->message);
        assert_int_equal(reading.result != SKIRL_OK, are_errors);
        assert_int_equal(reading.scene == NULL, are_errors);
        skirl_scene_destroy(reading.scene);
    }
}

static void notes_what_it_skips(void **state) {
    (void)state;
    check_cases(
        (bad_case[]){
            {"orb A { @wind(strenght: 1) }", "unknown-key 1:15;", "the nearest is `strength`"},
            {"orb A { postion: 1 }", "unknown-key 1:9;", "the nearest is `position`"},
            {"particles P { noise { octave: 2 } }", "unknown-key 1:23;", "`octaves`"},
            {"orb A { @audio on_a() { } }\norb B { @audio on_b: { } }",
             "skipped-trait 1:9;skipped-handler 1:16;", "`@audio`"},
            {"state { a: 1 }\nstate { }\nlet x = 1",
             "skipped-block 1:1;skipped-logic 3:1;empty-scene 0:0;", "`state`"},
            {"orb A { position: [a + 1, 0, 0] }", "expression 1:20;", "`position` needs a number"},
            {"particles P { rate: fast }", "wrong-type 1:21;", "`rate` needs a number"},
            {"particles P { lifetime: 2m }", "wrong-unit 1:25;", "in s"},
            {"light L { lumens: 800cd }", "wrong-unit 1:19;", "in lm"},
            {"light L { type: area lumens: 800lm kelvin: 2700K candela: 120cd lux: 20lx }",
             "stand-in 1:1;", "a point stands in"},
            {"particles P { shape: donut }", "wrong-type 1:22;", "circle or cone"},
            {"particles P { trails { } }", "skipped-key 1:15;", "no effect"},
            {"object A { geometry: 'a.glb' }", "stand-in 1:22;", "model \"a.glb\""},
            {"template Base { } orb A using Bsae { }", "unknown-template 1:31;", "\"Base\""},
            {"particles P { sub_emitter { system: Gone } }", "unknown-effect 1:37;", "\"Gone\""},
            {"orb A { @effect(name: 'contrial') }", "unknown-effect 1:23;", "\"contrail\""},
            {"cue { time: 1 }", "missing-key 1:1;", "names no effect"},
            {"template T { @wind(gust: 1) } orb A using T { } orb B using T { }",
             "unknown-key 1:20;", "gust"},
            {"orb A { @emissive(pulse: 1) } orb B { @emissive(pulse: 2) }", "unknown-key 1:19;",
             "nor one like it (the nearest is `"},
            {"particles P { direction: 'x' }", "wrong-type 1:26;", "needs a vector"},
            {"orb A { @wind(direction: random) }", "wrong-type 1:26;", "needs a vector"},
            {"orb A { @particle(type: 'confetti') }", "stand-in 1:25;", "\"confetti\""},
            {"orb A { @particle(type: rain, rate: 5) }", "skipped-key 1:1;", "`count`"},
            {"orb A { @rain(boundary_min: 1) }", "missing-key 1:15;", "both"},
            {0}},
        false);
}

static void errors_name_the_place_the_key_and_the_limit(void **state) {
    (void)state;
    check_cases(
        (bad_case[]){
            {"particles P {\n  rate: -5 }", "out-of-range 2:9;",
             "`rate` is -5; it must be from 0 to 1000000000"},
            {"particles P { max_particles: 1e12 }", "out-of-range 1:30;", "33554432"},
            {"particles P { max_particles: 2e7 }\nparticles Q { max_particles: 2e7 }",
             "too-many 2:1;", "33554432"},
            {"orb A { position: [0, NaN, 0] }", "not-finite 1:23;", "finite"},
            {"orb A { opacity: 2 roughness: -1 }", "out-of-range 1:18;out-of-range 1:31;",
             "from 0 to 1"},
            {"camera C { fov: 400 }", "out-of-range 1:17;", "to 179°"},
            {"light L { intensity: -1 }", "out-of-range 1:22;", "`intensity`"},
            {"particles P { rate: 1,5 }", "comma-in-number 1:21;", "no comma"},
            {"particles P { size_over_life { values: [1, 2] times: [0] } }", "out-of-range 1:47;",
             "one time for each"},
            {"particles P {\n color_over_life { colors: [red, red] times: [1, 0] } }",
             "out-of-range 2:50;", "0 after 1"},
            {"particles P {\n burst_interval: 1e-5 }", "out-of-range 2:18;", "at least 0.001"},
            {"state { big: 1e999 } particles P { lifetime: 1e999 }",
             "skipped-block 1:1;not-finite 1:46;", "finite"},
            {"object F { @fog(height: 0) }", "out-of-range 1:25;", "above the layer's bottom"},
            {"object F { @fog(bounds: [0, 0, 0, 0, 1, 1]) }", "out-of-range 1:17;", "apart"},
            {"particles P { sub_emitter { system: rain } }", "out-of-range 1:37;", "ambient layer"},
            {"template A using B { }\ntemplate B { ...A }", "template-cycle 2:14;",
             "use each other"},
            {"template A { orb O using A { } }", "template-cycle 1:20;", "use each other"},
            {"orb A { @keyframes(keys: [{ time: 2 }, { time: 1 }]) }", "out-of-range 1:40;",
             "at least the 2"},
            {"group A { scale: 1e9 orb B { scale: 1e9 } }", "out-of-range 1:22;", "scale"},
            {0}},
        true);
}

static void a_bad_override_is_an_error(void **state) {
    (void)state;
    const char *text = "particles Sparks { } orb Ball { }";
    check_cases(
        (bad_case[]){{text, "unknown-object 0:1;", "the nearest is \"Sparks\"", "Sprks.rate=1"},
                     {text, "unknown-key 0:8;", "the nearest is `rate`", "Sparks.rte=1"},
                     {text, "unknown-key 0:6;", "the nearest is", "Ball.viscosity=1"},
                     {text, "out-of-range 0:13;", "from 0", "Sparks.rate=-1"},
                     {text, "wrong-type 0:13;", "needs a number", "Sparks.rate="},
                     {text, "unclosed-bracket 0:12;", "never closed", "Ball.scale=[1, 2"},
                     {text, "bad-override 0:1;", "Object.key=value", "rate=0.5"},
                     {text, "bad-override 0:1;", "Object.key=value", ""},
                     {text, "wrong-type 0:13;", "`rate` needs a number\n", "Sparks.rate=abc"},
                     {0}},
        true);
}

static test_reading read_generated(const char *head, const char *line, int count) {
    skl_page page = {malloc(1 << 20), 1 << 20};
    assert_non_null(page.text);
    skl_page_print(&page, "%s", head);
    for (int i = 0; i < count; i++) {
        skl_page_print(&page, line, i, i + 1, i + 1);
    }
    test_reading reading = test_read(page.text, NULL);
    free(page.text);
    skirl_scene_destroy(reading.scene);
    return reading;
}

static void templates_cannot_blow_up(void **state) {
    (void)state;
    const char *user = "orb A using T0 { }\n";
    assert_int_equal(read_generated(user, "template T%d { ...T%d ...T%d }\n", 100).result,
                     SKIRL_OK);
    assert_contains(read_generated(user, "template T%d { ...T%d ...T%d }\n", 5000).ids, "too-deep");
    if (test_is_long()) {
        const char *doubling = "template T%d { group a using T%d { } group b using T%d { } }\n";
        assert_int_equal(read_generated(user, doubling, 40).result, SKIRL_ERROR_LIMIT);
    }
    assert_contains(read_generated("", "wind_zone W%d { }\n", SKIRL_MAX_WINDS + 1).ids,
                    "too-many 33:1");
}

static void what_no_world_can_hold_is_refused(void **state) {
    (void)state;
    assert_int_equal(read_generated("", "particles P%d { rate: 1e7 }\n", 32).result, SKIRL_OK);
    assert_string_equal(read_generated("", "particles P%d { rate: 1e7 }\n", 40).ids,
                        "too-many 33:1;");
    test_reading kinds = read_generated("", "orb O%d { @particle }\n", SKIRL_MAX_KINDS + 1);
    assert_string_equal(kinds.ids, "too-many 4097:1;");
    assert_contains(kinds.messages, "kinds of particle");
}

static void every_cut_and_slip_is_read_or_refused(void **state) {
    (void)state;
    static const char slips[] = "{}[]()\"'`@:,.#/\\-0e \n";
    char text[sizeof busy_scene];
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        memcpy(text, busy_scene, sizeof text);
        for (int cuts = 0; cuts < 2; cuts++) {
            text[i] = (char)(cuts ? '\0' : slips[i % (sizeof slips - 1)]);
            test_reading reading = test_read(text, NULL);
            assert_int_equal(reading.result == SKIRL_OK, reading.scene != NULL);
            assert_true(reading.scene || reading.ids[0]);
            skirl_scene_destroy(reading.scene);
        }
    }
}

typedef struct rationed_memory {
    int left;
    int live;
} rationed_memory;

static void *allocate(size_t bytes, void *user) {
    rationed_memory *memory = user;
    void *block = memory->left-- == 0 ? NULL : malloc(bytes);
    memory->live += block != NULL;
    return block;
}

static void release(void *block, void *user) {
    ((rationed_memory *)user)->live--;
    free(block);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    skirl_result result = SKIRL_ERROR_OUT_OF_MEMORY;
    for (int ration = 0; result != SKIRL_OK; ration++) {
        rationed_memory memory = {ration, 0};
        skirl_scene_desc desc = skirl_scene_defaults();
        desc.text = busy_scene;
        desc.length = strlen(busy_scene);
        desc.allocator = (skirl_allocator){allocate, release, &memory};
        skirl_scene *scene = NULL;
        result = skirl_scene_read(&desc, &scene, NULL);
        assert_int_equal(result, memory.left < 0 ? SKIRL_ERROR_OUT_OF_MEMORY : SKIRL_OK);
        skirl_scene_destroy(scene);
        assert_int_equal(memory.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_what_it_skips),
        cmocka_unit_test(errors_name_the_place_the_key_and_the_limit),
        cmocka_unit_test(a_bad_override_is_an_error),
        cmocka_unit_test(templates_cannot_blow_up),
        cmocka_unit_test(what_no_world_can_hold_is_refused),
        cmocka_unit_test(every_cut_and_slip_is_read_or_refused),
        cmocka_unit_test(any_allocation_may_fail)};
    return TEST_RUN(tests);
}
