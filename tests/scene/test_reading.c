/* Objects, templates, looks, lights and cameras. */
#include "reading.h"

#include "base/vector.h"
#include "scene/setting.h"

static void templates_supply_defaults(void **state) {
    (void)state;
    skirl_scene *scene = test_scene(
        "orb A using Child { position: [1, 2, 3] ...Red }\n"
        "template Base { @collidable geometry: 'cone' scale: 2 position: [9, 9, 9] color: #00f }\n"
        "template Child using Base { scale: { y: 300cm } @collidable @glowing }\n"
        "template Red { color: red }");
    skirl_scene_object object = test_object(scene, "A");
    assert_int_equal(object.shape, SKIRL_PRIMITIVE_CONE);
    assert_vec3(object.position, 1, 2, 3);
    assert_vec3(object.scale, 2, 3, 2);
    assert_near(object.color.r, 1, 1e-6);
    assert_near(object.emissive.r, 1, 1e-6);
    assert_int_equal(object.trait_count, 2);
    assert_string_equal(object.traits[1], "glowing");
    skirl_scene_destroy(scene);
}

static void groups_are_their_childrens_parents(void **state) {
    (void)state;
    skirl_scene *scene = test_scene(
        "composition C { spatial_group G { position: [10, 0, 0] rotation: [0, 90, 0] scale: 2\n"
        "  group H { origin: [1, 0, 0] object A { geometry: box position: [0, 1, 0] scale: 3\n"
        "    object B { geometry: box position: [0, 1, 0] } } } } }");
    assert_vec3(test_object(scene, "A").position, 10, 2, -2);
    assert_vec3(test_object(scene, "A").scale, 6, 6, 6);
    assert_vec3(test_object(scene, "B").position, 10, 4, -2);
    assert_vec3(test_object(scene, "B").scale, 2, 2, 2);
    skirl_scene_destroy(scene);
}

static void a_plane_lies_by_its_scale(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("object Floor { geometry: plane scale: [4, 1, 6] } object Wall { mesh: plane "
                   "scale: [4, 2, 1] }"
                   "object Laid { shape: plane scale: [4, 2, 1] rotation: [-90, 0, 0] }"
                   "object Sized { mesh { type: plane width: 3 height: 5 } }");
    assert_vec3(test_object(scene, "Sized").scale, 3, 1, 5);
    assert_near(test_object(scene, "Sized").rotation.w, 1, 0);
    skirl_vec3 up = {0, 1, 0};
    assert_vec3(skl_rotate(test_object(scene, "Floor").rotation, up), 0, 1, 0);
    assert_vec3(skl_rotate(test_object(scene, "Wall").rotation, up), 0, 0, 1);
    assert_vec3(test_object(scene, "Wall").scale, 4, 1, 2);
    assert_vec3(skl_rotate(test_object(scene, "Laid").rotation, up), 0, 1, 0);
    skirl_scene_destroy(scene);
}

static void shapes_are_implied_only_by_a_body(void **state) {
    (void)state;
    skirl_scene *scene = test_scene("orb O { } object Tinted { color: red } object Bare { } object "
                                    "Mist { @particle color: red }"
                                    "object Off { geometry: box visible: false } object Post { "
                                    "mesh { type: cylinder radius: 2 height: 5 } }");
    assert_int_equal(test_object(scene, "O").shape, SKIRL_PRIMITIVE_SPHERE);
    assert_true(test_object(scene, "O").visible);
    assert_true(test_object(scene, "Tinted").visible);
    assert_false(test_object(scene, "Bare").visible);
    assert_false(test_object(scene, "Mist").visible);
    assert_false(test_object(scene, "Off").visible);
    assert_vec3(test_object(scene, "Post").scale, 4, 5, 4);
    skirl_scene_destroy(scene);
}

static void own_looks_win_over_materials(void **state) {
    (void)state;
    skirl_scene *scene = test_scene(
        "material Lamp { baseColor: [0.5, 0.25, 0] emissive: [1, 2, 4] roughness: 0.1 }\n"
        "orb A { roughness: 0.9 material: 'M_Brushed_Metal' }\n"
        "orb B { emissiveIntensity: 2 material: Lamp opacity: 50% }\n"
        "orb C { material: { color: [255, 128, 0] metalness: 0.5 } }");
    assert_near(test_object(scene, "A").metallic, 1, 0);
    assert_near(test_object(scene, "A").roughness, 0.9, 1e-6);
    skirl_scene_object lamp = test_object(scene, "B");
    assert_near(lamp.color.g, 0.25, 0);
    assert_near(lamp.color.a, 0.5, 0);
    assert_near(lamp.emissive.b, 8, 0);
    assert_near(test_object(scene, "C").color.g, 0.21586, 1e-5);
    assert_near(test_object(scene, "C").metallic, 0.5, 0);
    skirl_scene_destroy(scene);
}

static void each_object_of_the_file_is_listed_once(void **state) {
    (void)state;
    test_reading reading =
        test_read("template Lamp { orb Bulb { } } template Spare { orb Unused { } }\n"
                  "object A using Lamp { } object B using Lamp { }\n"
                  "zone Z { position: [5, 0, 0] orb Inside { } }\n"
                  "logic { orb Later { } } data: { object: { } }",
                  NULL);
    uint32_t own = 0;
    uint32_t shown = 0;
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(reading.scene, i, &object); i++) {
        own += !object.is_copy;
        shown += object.visible;
    }
    assert_int_equal(own, 6);
    assert_int_equal(shown, 3);
    assert_vec3(test_object(reading.scene, "Inside").position, 5, 0, 0);
    skirl_scene_destroy(reading.scene);
}

static void lights_are_aimed(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("light Sun { type: directional rotation: [-90, 0, 0] intensity: 2 }\n"
                   "object Key { type: 'spot_light' position: [0, 3, 4] angle: 90 }\n"
                   "group G { position: [1, 0, 0] light L { type: spot lookAt: 'Key' } }\n"
                   "object Lantern { position: [0, 2, 0] @point_light { lumens: 800 } }");
    skl_scene_light lights[4];
    for (uint32_t i = 0; i < 4; i++) {
        assert_true(skl_scene_get_light(scene, i, &lights[i]));
    }
    assert_vec3(lights[0].direction, 0, -1, 0);
    assert_true(lights[0].cast_shadows);
    assert_vec3(lights[1].direction, 0, -0.6, -0.8);
    assert_near(lights[1].angle, SKL_PI / 2, 1e-6);
    assert_vec3(skl_scale(lights[2].direction, sqrtf(26)), -1, 3, 4);
    assert_int_equal(lights[3].type, SKL_LIGHT_POINT);
    assert_near(lights[3].lumens, 800, 0);
    assert_false(skl_scene_get_light(scene, 4, lights));
    skirl_scene_destroy(scene);
}

static void environments_merge(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("environment { gravity: -1.62 fog: { density: 0.1 } ambient: 0.3 }"
                   "scene { post_processing { bloom: 2 } }");
    const skl_environment *environment = skl_scene_environment(scene);
    assert_vec3(environment->gravity, 0, -1.62, 0);
    assert_near(environment->fog_density, 0.1, 1e-7);
    assert_near(environment->ambient_light, 0.3, 1e-7);
    assert_near(environment->bloom, 2, 0);
    skirl_scene_destroy(scene);
}

static skirl_camera camera_of(const char *text) {
    skirl_scene *scene = test_scene(text);
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(scene, &camera);
    skirl_scene_destroy(scene);
    return camera;
}

static void the_first_camera_counts(void **state) {
    (void)state;
    skirl_camera camera = camera_of("camera A { position: [0, 1, 5] look_at: [0, 1, 0] fov: 90 }"
                                    "camera B { position: [9, 9, 9] }");
    assert_vec3(camera.position, 0, 1, 5);
    assert_vec3(camera.look_at, 0, 1, 0);
    assert_near(camera.fov, SKL_PI / 2, 1e-6);
}

static float distance_of(skirl_camera camera) {
    return skl_length(skl_sub(camera.position, camera.look_at));
}

static void frames_the_subject_and_not_the_backdrop(void **state) {
    (void)state;
    skirl_camera alone = camera_of("orb A { position: [50, 0.5, 0] }");
    assert_true(skl_length(skl_sub(alone.look_at, (skirl_vec3){50, 0.5F, 0})) < 0.25F);
    assert_true(distance_of(alone) * tanf(alone.fov / 2) > 0.5F);
    assert_true(distance_of(alone) < 4);
    skirl_camera staged = camera_of("orb A { position: [50, 0.5, 0] } orb Sky { scale: 900 }"
                                    "object Floor { geometry: plane scale: [500, 1, 500] }");
    assert_near(distance_of(staged), distance_of(alone), 1e-4);
}

/* From -1 at the left edge of a 16:9 picture to 1 at its right. */
static float across_view(skirl_camera camera, skirl_vec3 point) {
    skirl_vec3 ahead = skl_scale(skl_sub(camera.look_at, camera.position), 1 / distance_of(camera));
    skirl_vec3 right = skl_normalize(skl_cross(ahead, (skirl_vec3){0, 1, 0}), ahead);
    skirl_vec3 offset = skl_sub(point, camera.position);
    return skl_dot(offset, right) / (skl_dot(offset, ahead) * tanf(camera.fov / 2) * 16 / 9);
}

static void frames_where_particles_fly(void **state) {
    (void)state;
    skirl_camera camera = camera_of("particles P { speed: 10 lifetime: 2 direction: [1, 0, 0] }");
    /* Birth and death are both in view, each in its outer quarter. */
    assert_near(across_view(camera, (skirl_vec3){0, 0, 0}), -0.75, 0.25);
    assert_near(across_view(camera, (skirl_vec3){20, 0, 0}), 0.75, 0.25);
}

static void frames_weather_only_if_it_would_be_missed(void **state) {
    (void)state;
    float alone = distance_of(camera_of("orb A { }"));
    assert_near(distance_of(camera_of("orb A { } object R { @rain }")), alone, 1e-4);
    assert_near(distance_of(camera_of("orb A { } vfx P { shape: sphere radius: 40 }")), alone,
                1e-4);
    assert_true(distance_of(camera_of("orb A { } object R { @rain position: [90, 0, 0] }")) > 50);
}

static void built_in_scenes_have_no_notes(void **state) {
    (void)state;
    uint32_t count = 0;
    for (; skirl_builtin_scene_name(count); count++) {
        skirl_scene_destroy(test_scene(skirl_builtin_scene_text(skirl_builtin_scene_name(count))));
    }
    assert_true(count > 0);
    assert_null(skirl_builtin_scene_text("nowhere"));
}

static void bare_hex_may_look_like_a_number(void **state) {
    (void)state;
    skirl_scene *scene = test_scene("object A { color: 8e4585 } object B { color: #8e4585 }");
    assert_near(test_object(scene, "A").color.b, test_object(scene, "B").color.b, 0);
    skirl_scene_destroy(scene);
}

static void world_and_physics_set_the_environment(void **state) {
    (void)state;
    test_reading reading =
        test_read("@world { backgroundColor: #f00 ambient: 0.25 fog: { far: 16 } }\n"
                  "scene { physics { gravity: [0, -2, 0] } orb A { physics { gravity: 0 } } }",
                  NULL);
    assert_string_equal(reading.ids, "stand-in 2:49;");
    const skl_environment *environment = skl_scene_environment(reading.scene);
    assert_near(environment->background.r, 1, 1e-6);
    assert_near(environment->ambient_light, 0.25, 0);
    assert_near(environment->fog_density, 0.1, 1e-6);
    assert_near(environment->gravity.y, -2, 0);
    skirl_scene_destroy(reading.scene);
}

static void reads_other_dialects_of_objects(void **state) {
    (void)state;
    test_reading reading =
        test_read("cylinder #pipe { size: [0.5, 4] } object Label { text: 'Hi' color: red }\n"
                  "object Ring { geometry: torus scale: [3, 3, 0.1] color: red glow: true }\n"
                  "object Eye { type: perspective_camera position: [1, 2, 3] look_at: pipe }",
                  NULL);
    assert_string_equal(reading.ids, "skipped-key 1:50;");
    skirl_scene_object pipe = test_object(reading.scene, "pipe");
    assert_true(pipe.visible && pipe.is_copy);
    assert_vec3(pipe.scale, 0.5, 4, 0.5);
    assert_false(test_object(reading.scene, "Label").visible);
    assert_vec3(test_object(reading.scene, "Ring").scale, 3, 0.1, 3);
    assert_near(test_object(reading.scene, "Ring").emissive.r, 1, 1e-6);
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(reading.scene, &camera);
    assert_vec3(camera.position, 1, 2, 3);
    skirl_scene_destroy(reading.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(templates_supply_defaults),
                                       cmocka_unit_test(groups_are_their_childrens_parents),
                                       cmocka_unit_test(a_plane_lies_by_its_scale),
                                       cmocka_unit_test(shapes_are_implied_only_by_a_body),
                                       cmocka_unit_test(own_looks_win_over_materials),
                                       cmocka_unit_test(each_object_of_the_file_is_listed_once),
                                       cmocka_unit_test(lights_are_aimed),
                                       cmocka_unit_test(environments_merge),
                                       cmocka_unit_test(bare_hex_may_look_like_a_number),
                                       cmocka_unit_test(world_and_physics_set_the_environment),
                                       cmocka_unit_test(reads_other_dialects_of_objects),
                                       cmocka_unit_test(the_first_camera_counts),
                                       cmocka_unit_test(frames_the_subject_and_not_the_backdrop),
                                       cmocka_unit_test(frames_where_particles_fly),
                                       cmocka_unit_test(frames_weather_only_if_it_would_be_missed),
                                       cmocka_unit_test(built_in_scenes_have_no_notes)};
    return TEST_RUN(tests);
}
