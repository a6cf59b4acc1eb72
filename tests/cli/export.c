/* skirl export, and going on from a snapshot without drawing. */
#include "obj.h"

#include <stdio.h>

#define EXPORT "skirl export --backend cpu "
#define SIM "skirl sim --backend cpu "
#define FIRST_FRAME EXPORT "scene.holo -o out --frames 0:0"
#define FIRST_OBJ "out/frame_0000.obj"

static void assert_at(skirl_vec3 point, float x, float y, float z, double tolerance) {
    assert_near(length_of(between(point, (skirl_vec3){x, y, z})), 0, tolerance);
}

static void cloth_has_uvs_that_stand_a_picture_upright(void **state) {
    (void)state;
    shell(0, EXPORT EVERYTHING "-o out --frames 0:0");
    const obj_object *cloth = obj_read(FIRST_OBJ, "Banner");
    assert_int_equal(cloth->vertex_count, 9 * 7);
    assert_int_equal(cloth->triangle_count, 2 * 8 * 6);
    for (uint32_t i = 0; i < cloth->vertex_count; i++) {
        const float *uv = cloth->uvs[i];
        assert_at(cloth->positions[i], -2.4F + 1.2F * uv[0], 1.05F + 0.9F * uv[1], 0, 0.005);
        assert_at(cloth->normals[i], 0, 0, 1, 0.05);
    }
    assert_near(obj_share_facing_normals(cloth), 1, 0);
    assert_contains(shell(0, "cat out/materials.mtl")->out, "newmtl Banner\nKd 1 0 0\n");
}

static void each_shape_has_its_place_and_volume(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double volume; /* At a scale of 1. */
    } shapes[] = {{"box", 1},
                  {"sphere", PI / 6},
                  {"cylinder", PI / 4},
                  {"cone", PI / 12},
                  {"capsule", (PI / 6 + PI / 4) / 2},
                  {"torus", 2 * PI * PI * 0.375 * 0.125 * 0.125},
                  {"octahedron", 1.0 / 6},
                  {"icosahedron", 2.53615 / 8}};
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "object A @physics { geometry: \"%s\", position: [1, 2, 3], scale: [1, 2, 1], "
                 "rotation: [0, 0, 90] }",
                 shapes[i].name);
        shell_write("scene.holo", text);
        shell(0, FIRST_FRAME);
        const obj_object *body = obj_read(FIRST_OBJ, "A");
        assert_near(obj_volume(body) / (2 * shapes[i].volume), 1, 0.02);
        assert_near(obj_share_facing_normals(body), 1, 0);
        assert_at(times(moved(body->min, body->max, 1), 0.5F), 1, 2, 3, 0.001);
        assert_true(i == 5 || body->max.x - body->min.x > 1.7F);
    }
}

static void ropes_jelly_and_props_are_solids(void **state) {
    (void)state;
    shell_write("scene.holo",
                "object Line { @rope(length: 2, radius: 0.1, attach_start: [0, 3, 0], "
                "attach_end: [2, 3, 0]) }\n"
                "object Jelly @soft_body { geometry: \"box\", position: [5, 0, 0], scale: 0.5 }\n"
                "object Post { geometry: \"box\", scale: [1, 2, 3], position: [9, 0, 0], velocity: "
                "[0, 1, 0] }\n");
    assert_string_equal(shell(0, FIRST_FRAME " --quiet && grep '^o' " FIRST_OBJ)->out,
                        "o Line\no Jelly\n");
    const double octagon = 2.8284 * 0.1 * 0.1;
    assert_near(obj_volume(obj_read(FIRST_OBJ, "Line")), 2 * octagon, 0.001);
    assert_near(obj_volume(obj_read(FIRST_OBJ, "Jelly")), 0.125, 0.01);
    shell(0, EXPORT "scene.holo -o out --props --fps 10 --frames 2:2");
    assert_at(obj_read("out/frame_0002.obj", "Post")->max, 9.5F, 1.2F, 1.5F, 1e-4);
}

static void what_tears_leaves_gaps(void **state) {
    (void)state;
    shell_write(
        "scene.holo",
        "object Line { @rope(length: 2, radius: 0.1, segments: 4, break_force: 1, "
        "attach_start: [0, 3, 0], attach_end: [2, 3, 0]) }\n"
        "object Rag { @cloth(resolution: 5, mass: 50, tear_threshold: 1, pin_edges: \"top\") "
        "geometry: \"plane\", position: [5, 0, 0], scale: [1, 2, 1] }\n");
    shell(0, EXPORT "scene.holo -o out --frames 9:9");
    assert_true(obj_volume(obj_read("out/frame_0009.obj", "Line")) < 0.045);
    const obj_object *rag = obj_read("out/frame_0009.obj", "Rag");
    assert_int_equal(rag->vertex_count, 25);
    assert_in_range(rag->triangle_count, 1, 31);
}

static void debris_has_the_volume_of_what_broke(void **state) {
    (void)state;
    shell(0, EXPORT EVERYTHING "-o out --what meshes --fps 2 --frames 0:1");
    assert_near(obj_volume(obj_read(FIRST_OBJ, "Crate")), 0.125, 1e-4);
    shell(1, "grep Crate_inner " FIRST_OBJ);
    const obj_object *debris = obj_read("out/frame_0001.obj", "Crate");
    assert_near(obj_volume(debris), 0.125, 0.002);
    assert_near(obj_share_facing_normals(debris), 1, 0.001);
    assert_near(debris->min.y, 0, 0.03);
    shell(0, "grep -q '^usemtl Crate_inner' out/frame_0001.obj && ! ls out/*.ply && "
             "grep -q '^newmtl Crate_inner' out/materials.mtl");
}

/* A column falls, splashes up the far wall, and sloshes. */
static void a_liquid_is_closed_and_keeps_its_volume(void **state) {
    (void)state;
    shell_write("scene.holo",
                "object Water { @fluid(particle_count: 2000) position: [0.2, 0.3, 0.2] "
                "scale: [0.4, 0.6, 0.4] boundary_min: 0 boundary_max: [1.2, 1.2, 0.4] }");
    shell(0, EXPORT "scene.holo -o out --fps 4 --frames 0:4");
    for (int frame = 0; frame <= 4; frame++) {
        char path[32];
        snprintf(path, sizeof path, "out/frame_%04d.obj", frame);
        const obj_object *water = obj_read(path, "Water");
        assert_true(obj_is_closed(water));
        assert_near(obj_volume(water) / (0.4 * 0.6 * 0.4), 1, 0.02);
        assert_true(obj_share_facing_normals(water) > 0.99);
        assert_at(water->min, 0, 0, 0, 0.01);
    }
    /* The last few particles start on its top, and the surface is half a spacing above them. */
    assert_at(obj_read(FIRST_OBJ, "Water")->max, 0.4F, 0.617F, 0.4F, 0.01);
}

static void a_gas_has_particles_and_no_surface(void **state) {
    (void)state;
    shell_write("scene.holo", "object Smoke { @fluid(type: \"gas\", particle_count: 300) }");
    assert_contains(shell(1, FIRST_FRAME " --what meshes")->err, "no cloth, rope");
    assert_string_equal(shell(0, FIRST_FRAME " --quiet && ls out")->out,
                        "frame_0000.json\nframe_0000.ply\nload.py\nsequence.json\n");
    shell(0, "grep -aq '^element vertex 300$' out/frame_0000.ply");
}

static void names_become_distinct_words(void **state) {
    (void)state;
    shell_write("scene.holo", "template B { @physics }\n"
                              "object \"a b\" using B { }\n"
                              "object \"a#b\" using B { position: [2, 0, 0] }\n"
                              "object \"箱\" using B { position: [4, 0, 0] "
                              "instances { grid: [1, 3, 1], spacing: [0, 2, 0] } }\n");
    assert_string_equal(shell(0, FIRST_FRAME " --quiet && grep '^o' " FIRST_OBJ)->out,
                        "o a_b\no a_b~2\no 箱\n");
    assert_near(obj_volume(obj_read(FIRST_OBJ, "箱")), 3, 1e-4);
}

static void parts_of_a_shot_are_the_files_of_the_whole(void **state) {
    (void)state;
    shell(0,
          EXPORT EVERYTHING "--fps 24 --time 0.5 -o whole && " SIM EVERYTHING
                            "--time 0.25 --save half.snap --ply ply --fps 24 && " EXPORT EVERYTHING
                            "--fps 24 --frames 3:5 -o parts && " EXPORT EVERYTHING
                            "--fps 24 --frames 0:2 -o parts && " EXPORT EVERYTHING
                            "--fps 24 --time 0.5 --from half.snap -o parts && "
                            "diff -r whole parts && cmp ply/frame_0005.ply whole/frame_0005.ply && "
                            "test -s whole/frame_0011.obj");
    shell(0, SIM EVERYTHING "--time 0.5 >straight && " SIM EVERYTHING
                            "--time 0.5 --from half.snap | cmp straight");
}

static void each_frame_has_its_camera(void **state) {
    (void)state;
    shell_write("scene.holo",
                "camera Shot { fov: 40, look_at: [0, 1, 0], @keyframes(keys: ["
                "{ time: 0, position: [0, 2, 9] }, { time: 1, position: [4, 2, 9] }]) }");
    double x = 0;
    double fov = 0;
    json_t *facts =
        shell_json(EXPORT "scene.holo -o out --frames 15 --quiet && cat out/frame_*.json");
    assert_int_equal(json_unpack(facts, "{s{s[F] sF}}", "camera", "position", &x, "fov", &fov), 0);
    assert_near(x, 2, 1e-4);
    assert_near(fov, 40, 1e-4);
}

static void frames_of_another_export_are_noted_and_kept(void **state) {
    (void)state;
    assert_string_equal(shell(0, EXPORT "fountain.holo -o out --time 0.2")->err, "");
    assert_string_equal(shell(0, EXPORT "fountain.holo -o out --frames 1")->err, "");
    assert_contains(shell(0, EXPORT "fountain.holo -o out --time 0.1")->err,
                    "out also holds 3 frame files of another export");
    shell(0, "test -s out/frame_0005.ply");
}

static void a_snapshot_that_does_not_fit_is_refused(void **state) {
    (void)state;
    shell(0, SIM "fountain.holo --time 1 --save s && head -c 100 s >short");
    assert_contains(shell(1, EXPORT "fountain.holo --from s --frames 0:1 -o out")->err,
                    "the snapshot is of 1 s");
    assert_contains(shell(1, SIM "fountain.holo --from short")->err, "short");
    assert_contains(shell(1, SIM "fountain.holo --from missing")->err, "missing");
    assert_contains(shell(1, SIM "campfire --from s")->err, "scene");
    assert_contains(shell(0, SIM "fountain.holo --from s")->out, "1 s on the");
    assert_string_equal(shell(0, SIM "fountain.holo --from s")->err, "");
    assert_contains(shell(0, SIM "fountain.holo --from s --seed 0")->err, "--seed is ignored");
}

static void any_path_works(void **state) {
    (void)state;
    shell(0,
          "name=" AWKWARD_NAME " && cp " EVERYTHING "\"./$name.holo\" && " SIM
          "--time 0.1 --save \"$name.snap\" --ply \"$name\" -- \"$name.holo\" && " EXPORT
          "--from \"$name.snap\" --frames 3:3 -o \"$name/$name\" -- \"$name.holo\" && "
          "test -s \"$name/frame_0002.ply\" -a -s \"$name/$name/frame_0003.obj\" && ! test -e c");
}

static void a_full_disk_leaves_earlier_files_whole(void **state) {
    (void)state;
    shell(0, EXPORT EVERYTHING "-o out --frames 0:0 && echo earlier >out/snap && "
                               "cp -r out before");
    assert_contains(shell(1, "ulimit -f 32; " EXPORT EVERYTHING "-o out --seed 2")->err,
                    "cannot write out/frame_0000.obj: File too large");
    assert_contains(shell(1, "ulimit -f 32; " EXPORT EVERYTHING "-o out --what particles")->err,
                    "cannot write out/frame_0000.ply: File too large");
    assert_contains(shell(1, "ulimit -f 32; " SIM EVERYTHING "--time 0 --save out/snap")->err,
                    "cannot write out/snap: File too large");
    shell(0, "diff -r before out");
}

static void ctrl_c_keeps_the_finished_frames(void **state) {
    (void)state;
    assert_contains(
        shell_interrupt(EXPORT EVERYTHING "-o out --time 600", "out/frame_0001.obj")->err,
        "interrupted, so out/frame_");
    assert_contains(
        shell_interrupt(SIM EVERYTHING "--time 600 --ply p --save new/s", "p/frame_0001.ply")->err,
        "interrupted, so new/s was not written");
    shell(0, "last=$(ls out/*.obj | tail -1 | tr -dc 0-9) && " EXPORT EVERYTHING
             "-o again --frames 0:$last && "
             "for name in $(ls -A out); do cmp out/$name again/$name || exit 1; done");
}

static void blender_loads_the_sequence(void **state) {
    (void)state;
    shell(0, EXPORT EVERYTHING
          "-o 'my shot' --props --fps 24 --time 0.5 && "
          "blender --background --factory-startup --python-exit-code 1 "
          "--python 'my shot/load.py' --python \"$TESTS/in_blender.py\" >log || ! tail log");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(cloth_has_uvs_that_stand_a_picture_upright),
        SHELL_TEST(each_shape_has_its_place_and_volume),
        SHELL_TEST(ropes_jelly_and_props_are_solids),
        SHELL_TEST(what_tears_leaves_gaps),
        SHELL_TEST(debris_has_the_volume_of_what_broke),
        SHELL_TEST(a_liquid_is_closed_and_keeps_its_volume),
        SHELL_TEST(a_gas_has_particles_and_no_surface),
        SHELL_TEST(names_become_distinct_words),
        SHELL_TEST(parts_of_a_shot_are_the_files_of_the_whole),
        SHELL_TEST(each_frame_has_its_camera),
        SHELL_TEST(frames_of_another_export_are_noted_and_kept),
        SHELL_TEST(a_snapshot_that_does_not_fit_is_refused),
        SHELL_TEST(any_path_works),
        SHELL_TEST(a_full_disk_leaves_earlier_files_whole),
        SHELL_TEST(ctrl_c_keeps_the_finished_frames),
        SHELL_LONG_TEST(blender_loads_the_sequence),
    };
    return TEST_RUN(tests);
}
