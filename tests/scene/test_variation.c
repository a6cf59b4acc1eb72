/* Variables, formulas, chance, and the layouts and meshes that procedural scenes are made of. */
#include "reading.h"

#include "base/mesh.h"
#include "scene/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static skirl_scene_object object_at(const skirl_scene *scene, uint32_t index) {
    skirl_scene_object object = {.size = sizeof object};
    assert_true(skirl_scene_get_object(scene, index, &object));
    return object;
}

static uint32_t count_visible(const skirl_scene *scene, const char *name) {
    uint32_t count = 0;
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(scene, i, &object); i++) {
        count += object.visible && (!name || strcmp(object.name, name) == 0);
    }
    return count;
}

static void formulas_follow_the_usual_rules(void **state) {
    (void)state;
    static const struct {
        const char *formula;
        double value;
    } cases[] = {{"1 + 2 * 3", 7},
                 {"(1 + 2) * 3", 9},
                 {"(2)", 2},
                 {"10 - 4 - 3", 3},
                 {"$a-1", 2},
                 {"-$a / 8", -0.375},
                 {"-1 % 3", 2},
                 {"1 / 3000", 1.0 / 3000},
                 {"$a > 2 && $a <= 3", 1},
                 {"!$a || $a != 3", 0},
                 {"$a == 1 ? 10 : $a >= 3 ? 30 : 20", 30},
                 {"$longName == 'red'", 1},
                 {"nth($a - 2, 5, 6, 7) + nth(9, 10, 20)", 26},
                 {"floor(2.7) + abs(-1) + sqrt(16)", 7},
                 {"sin(30) + cos(420)", 1},
                 {"mix(min(1, 2), max(3,\n 5), 0.25)", 2},
                 {"hash($a) == hash(3) && hash(3) != hash(4)", 1},
                 {"2 * $a /* 9 */", 6}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "$a: 3 $long_name: red orb A { position: [%s, $a -1] }",
                       cases[i].formula);
        skirl_scene *scene = test_scene(text);
        assert_near(object_at(scene, 0).position.x, cases[i].value, 1e-7);
        assert_vec3(object_at(scene, 0).position, cases[i].value, 3, -1);
        skirl_scene_destroy(scene);
    }
}

static void variables_are_inherited_and_a_templates_are_defaults(void **state) {
    (void)state;
    const char *text = "template T { $half: $size / 2 $size: 4 scale: $half position: $at }\n"
                       "template Red { color: [1, 0, 0] }\n"
                       "group G { $y: 1 $at: [0, $y, 2] $kind: Red\n"
                       "  orb A using T { } orb B using T { $size: $size + 6 }\n"
                       "  orb C using $kind { $y: $y * 7 position: [$y, 0, 0] } }";
    skirl_scene *scene = test_scene(text);
    assert_vec3(test_object(scene, "A").scale, 2, 2, 2);
    assert_vec3(test_object(scene, "A").position, 0, 1, 2);
    assert_vec3(test_object(scene, "B").scale, 5, 5, 5);
    assert_vec3(test_object(scene, "C").position, 7, 0, 0);
    assert_near(test_object(scene, "C").color.g, 0, 0);
    skirl_scene_destroy(scene);
    for (int i = 0; i < 2; i++) {
        scene = test_read(text, i == 0 ? "G.y=3" : "G.$y=3").scene;
        assert_vec3(test_object(scene, "A").position, 0, 3, 2);
        skirl_scene_destroy(scene);
    }
}

static void copies_nest_and_know_their_numbers(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("group { instances { count: 4 spacing: [0, 10, 0] } $row: $index\n"
                   "  orb A { instances { count: $index spacing: 0 }\n"
                   "    position: [$index, 0, $row * 100 + $count] } }\n"
                   "light { instances { count: 5 spacing: [2, 0, 0] } @if($index != 1)\n"
                   "  type: point intensity: $index }");
    assert_int_equal(count_visible(scene, "A"), 0 + 1 + 2 + 3);
    assert_vec3(object_at(scene, 5).position, 2, 30, 303);
    skl_scene_light light;
    assert_true(skl_scene_get_light(scene, 3, &light));
    assert_vec3(light.position, 8, 0, 0);
    assert_near(light.intensity, 4, 0);
    assert_false(skl_scene_get_light(scene, 4, &light));
    skirl_scene_destroy(scene);
}

#define CROWD                                                                                      \
    "orb A @chance(0.5) @if(1) { instances { count: 8000 spacing: 0 }\n"                           \
    "  $x: random(2, 4) position: [$x, pick(0, 1, 2, 3), random(2, 4)] scale: $x }"

static void draws_are_even_and_independent(void **state) {
    (void)state;
    skirl_scene *scene = test_scene(CROWD);
    uint32_t count = count_visible(scene, "A");
    assert_near(count, 4000, 180); /* Four standard deviations, as are the others. */
    double picked[4] = {0};
    double mean = 0;
    double covariance = 0;
    for (uint32_t i = 0; i < count; i++) {
        skirl_scene_object object = object_at(scene, i);
        assert_true(object.position.x >= 2 && object.position.x <= 4);
        assert_near(object.scale.z, object.position.x, 0);
        picked[(int)object.position.y] += 1.0 / count;
        mean += object.position.x / (double)count;
        covariance += (object.position.x - 3.0) * (object.position.z - 3.0) / count;
    }
    for (int i = 0; i < 4; i++) {
        assert_near(picked[i], 0.25, 0.028);
    }
    assert_near(mean, 3, 0.037);
    assert_near(covariance, 0, 0.021);
    skirl_scene_destroy(scene);
    scene = test_read(CROWD, "A.chance=0.1").scene;
    assert_near(count_visible(scene, "A"), 400, 80);
    skirl_scene_destroy(scene);
}

static float drawn_x(const char *text, const char *override) {
    skirl_scene *scene = test_read(text, override).scene;
    float x = test_object(scene, "A").position.x;
    skirl_scene_destroy(scene);
    return x;
}

static void draws_follow_the_seed_and_not_the_neighbours(void **state) {
    (void)state;
    float x = drawn_x(CROWD, NULL);
    assert_near(drawn_x("orb B { scale: random(1, 2) } group { }\n" CROWD, "A.color=red"), x, 0);
    assert_true(drawn_x(CROWD, "A.instances.seed=1") != x);
}

static skirl_vec3 end_of(skirl_scene_object rod, float side) {
    skirl_vec3 half = {0, side * rod.scale.y / 2, 0};
    return skl_add(rod.position, skl_rotate(rod.rotation, half));
}

static void pieces_of_a_line_meet_end_to_end(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("cylinder A { scale: [0.1, $length, 0.1]\n"
                   "  instances { count: 6 origin: [1, 5, 0] to: [7, 7, 4] sag: 2 } }");
    assert_vec3(end_of(object_at(scene, 0), -1), 1, 5, 0);
    assert_vec3(end_of(object_at(scene, 2), 1), 4, 4, 2);
    assert_vec3(end_of(object_at(scene, 3), -1), 4, 4, 2);
    assert_vec3(end_of(object_at(scene, 5), 1), 7, 7, 4);
    skirl_scene_destroy(scene);
}

static skl_box box_of_lettering(const char *keys) {
    char text[256];
    (void)snprintf(text, sizeof text, "cylinder A { scale: [0.1, $length, 0.1] instances { %s } }",
                   keys);
    skirl_scene *scene = test_scene(text);
    skl_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < 2 * count_visible(scene, "A"); i++) {
        skirl_vec3 end = end_of(object_at(scene, i / 2), i % 2 ? 1 : -1);
        box = skl_box_union(box, (skl_box){end, end});
    }
    skirl_scene_destroy(scene);
    return box;
}

static void lettering_is_centred_and_as_high_as_it_says(void **state) {
    (void)state;
    assert_vec3(box_of_lettering("text: 'Lt' height: 8").max, 6.5, 4, 0);
    assert_vec3(box_of_lettering("text: 'Lt' height: 8 vertical: true").min, -3, -9, 0);
    for (const char *letter = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?&/"; *letter; letter++) {
        char keys[32];
        (void)snprintf(keys, sizeof keys, "text: '%c' height: 2", *letter);
        skl_box box = box_of_lettering(keys);
        assert_vec3(box.min, -box.max.x, -1, 0);
        assert_near(box.max.y, 1, 1e-4);
    }
}

/* By the divergence theorem, so it is right only if the mesh is closed and faces outward. */
static double volume_of(const skirl_mesh *mesh) {
    double volume = 0;
    for (const uint32_t *face = mesh->indices;
         face < mesh->indices + (size_t)3 * mesh->triangle_count; face += 3) {
        skirl_vec3 across = skl_cross(mesh->positions[face[1]], mesh->positions[face[2]]);
        volume += skl_dot(mesh->positions[face[0]], across) / 6.0;
    }
    return volume;
}

static void sections_make_closed_meshes_that_collide_as_boxes(void **state) {
    (void)state;
    skirl_scene *scene = test_scene(
        "object Roof { geometry { sections: [[1, 1, 4, 2, 0], [6, 1, 4, 2, 0]] } }\n"
        "object Rod { geometry { rounding: 1 sections: [[0, 0, 2, 2], [3, 0, 2, 2]] } }\n"
        "object Step @collidable { geometry { sections: [[0, 0, 1], [2, 0, 1], [2, 0, 3], [3, 0, "
        "3]] } }");
    assert_near(volume_of(test_object(scene, "Roof").mesh), 15, 1e-4);
    assert_near(volume_of(test_object(scene, "Rod").mesh), 9, 1e-4); /* Twelve sides. */
    assert_near(volume_of(test_object(scene, "Step").mesh), 5, 1e-4);
    assert_int_equal(scene->solids.count, 2);
    const skl_solid *upper = scene->solids.items[1];
    assert_vec3(skl_object_in_world(upper->object).position, 2.5, 1.5, 0);
    assert_vec3(skl_object_in_world(upper->object).scale, 1, 3, 1);
    skirl_scene_destroy(scene);
}

static void leaves_fill_a_ball_and_are_shared(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("object A { geometry { leaves: 300 leaf_size: 0.02 } instances { count: 2 } }");
    const skirl_mesh *mesh = object_at(scene, 0).mesh;
    assert_ptr_equal(mesh, object_at(scene, 1).mesh);
    assert_int_equal(mesh->triangle_count, 300);
    float farthest = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        farthest = skl_max(farthest, skl_length(mesh->positions[i]));
    }
    assert_near(farthest, 0.49, 0.03);
    skirl_scene_destroy(scene);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const struct {
        const char *text, *id, *message;
    } cases[] = {
        {"orb A { $width: 1 scale: $widht }", "unknown-variable 1:26;", "nearest is `$width`"},
        {"orb A { $a: $b $b: $a scale: $a }", "unknown-variable 1:20;", "there is no `$a`"},
        {"orb A { $a: red scale: $a * 2 }", "wrong-type", "not \"red\""},
        {"orb A { scale: random(1) }", "wrong-type", "`random` takes 2 numbers, not 1"},
        {"orb A { scale: 2 * 2 ^ 3 }", "expression 1:16;", "expressions are skipped"},
        {"orb A { scale: 1 + 2cm }", "expression 1:16;", "expressions are skipped"},
        {"orb A { scale: noise(1) }", "expression 1:16;", "expressions are skipped"},
        {"orb A { scale: 1 / 0 }", "not-finite 1:16;", "`scale` is inf"},
        {"orb A { opacity: 3 / 2 }", "out-of-range 1:18;", "`opacity` is 1.5;"},
        {"orb A @chance(0 - 1) { }", "out-of-range 1:15;", "`chance` is -1;"},
        {"$k: Cra template Car { } orb A using $k { }", "unknown-template", "\"Cra\""},
        {"orb A { instances { text: 'é' } }", "stand-in 1:27;", "only A to Z"},
        {"orb A { instances { text: [1] } }", "wrong-type 1:27;", "`text` needs a string"},
        {"orb A { instances { count: 300 * 300 } }", "out-of-range 1:28;", "to 65536"},
        {"orb A { geometry { sections: [[0, 0, 1]] } }", "bad-mesh 1:30;", "two or more"},
        {"orb A { geometry { sections: [[1, 0, 1], [0, 0, 1]] } }", "bad-mesh 1:42;", "order of x"},
        {"$k: T template T { group using $k { } } group using T { }", "too-deep", "limit of 128"},
        {"group { instances { count: 65536 } orb A @if(0) { instances { count: 65536 } } }",
         "too-many", "limit of 1048576"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        test_reading reading = test_read(cases[i].text, NULL);
        assert_contains(reading.ids, cases[i].id);
        assert_contains(reading.messages, cases[i].message);
        skirl_scene_destroy(reading.scene);
    }
}

static void a_formula_cannot_overflow_the_stack(void **state) {
    (void)state;
    enum { STEPS = 100000, STEP_BYTES = 32 };
    char *text = malloc((size_t)STEPS * STEP_BYTES);
    for (int kind = 0; kind < 3; kind++) {
        char *end = text + snprintf(text, STEP_BYTES, "orb A { scale: %s", kind == 2 ? "$v0 " : "");
        for (int i = 0; i < STEPS - 1; i++) {
            end += kind == 2 ? snprintf(end, STEP_BYTES, "$v%d: $v%d ", i, i + 1)
                             : snprintf(end, STEP_BYTES, kind == 0 ? "! " : "0 ? 1 : ");
        }
        (void)snprintf(end, STEP_BYTES, "1 }");
        test_reading reading = test_read(text, NULL);
        assert_contains(reading.messages, "formulas are nested past the limit of 128");
        assert_null(reading.scene);
    }
    free(text);
}

static void lists_cannot_double_without_end(void **state) {
    (void)state;
    char text[2048] = "orb A { other: $v0 $v50: 1";
    for (int i = 0; i < 50; i++) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, " $v%d: [$v%d, $v%d] %s", i, i + 1, i + 1,
                       i == 49 ? "}" : "");
    }
    assert_contains(test_read(text, NULL).ids, "too-large");
}

static uint32_t lights_of_street(const char *override) {
    test_reading reading = test_read(skirl_builtin_scene_text("street"), override);
    assert_string_equal(reading.messages, "");
    assert_in_range(count_visible(reading.scene, NULL), 8000, 40000);
    uint32_t count = reading.scene->lamps.count;
    skirl_scene_destroy(reading.scene);
    return count;
}

static void the_street_has_the_lights_that_it_is_timed_with(void **state) {
    (void)state;
    assert_in_range(lights_of_street(NULL), 1000, 1050);
    assert_in_range(lights_of_street("Street.festival=1"), 10000, 10100);
    assert_int_equal(lights_of_street("Street.night=0"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_usual_rules),
        cmocka_unit_test(variables_are_inherited_and_a_templates_are_defaults),
        cmocka_unit_test(copies_nest_and_know_their_numbers),
        cmocka_unit_test(draws_are_even_and_independent),
        cmocka_unit_test(draws_follow_the_seed_and_not_the_neighbours),
        cmocka_unit_test(pieces_of_a_line_meet_end_to_end),
        cmocka_unit_test(lettering_is_centred_and_as_high_as_it_says),
        cmocka_unit_test(sections_make_closed_meshes_that_collide_as_boxes),
        cmocka_unit_test(leaves_fill_a_ball_and_are_shared),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_formula_cannot_overflow_the_stack),
        cmocka_unit_test(lists_cannot_double_without_end),
        cmocka_unit_test(the_street_has_the_lights_that_it_is_timed_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
