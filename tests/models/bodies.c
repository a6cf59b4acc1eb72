/* Models in the simulation. */
#include "workshop.h"

#include "base/mesh.h"

#define FLOOR "object Floor @collidable { geometry: box position: [0, -0.5, 0] scale: [20, 1, 20] }"
#define MOST_VERTICES 2048

typedef struct play {
    skirl_scene *scene;
    skirl_world *world;
} play;

static play play_until(skirl_backend backend, skirl_scene *scene, double time) {
    assert_string_equal(workshop_notes, "");
    play run = {scene, test_world(backend)};
    assert_ok(run.world, skirl_scene_start(scene, run.world));
    assert_ok(run.world, skirl_scene_advance(scene, run.world, time));
    return run;
}

static void finish(play run) {
    skirl_scene_destroy(run.scene);
    skirl_world_destroy(run.world);
}

static skirl_summary summary_of(play run, uint32_t index) {
    skirl_scene_entry entry = {.size = sizeof entry};
    skirl_summary summary = {.size = sizeof summary};
    assert_true(skirl_scene_get_entry(run.scene, index, &entry));
    assert_ok(run.world, skirl_capture_request(run.world));
    assert_ok(run.world, skirl_world_wait(run.world));
    assert_ok(run.world, skirl_capture_summary(run.world, entry.selection, &summary));
    return summary;
}

/* One ball lands on each of its two parts, and a third falls between them. */
void a_model_is_a_collider(void **state) {
    write_gltf("set/piers.glb",
               "{\"children\": [1, 2]}, {\"mesh\": 0, \"translation\": [-1, 0.5, 0]},"
               "{\"mesh\": 1, \"translation\": [1, 1, 0], \"scale\": [1, 2, 1]}",
               TWO_PLAIN);
    play run = play_until(
        test_backend(state),
        workshop_read(FLOOR "object Piers @collidable { geometry: \"piers.glb\" }"
                            "template Ball { @physics(restitution: 0) geometry: sphere scale: 0.4 }"
                            "object A using Ball { position: [-1, 1.5, 0] } object B using Ball { "
                            "position: [1, 2.5, 0] }"
                            "object C using Ball { position: [0, 1.5, 0] }"),
        1);
    assert_near(summary_of(run, 0).centre[1], 1.2, 0.03);
    assert_near(summary_of(run, 1).centre[1], 2.2, 0.03);
    assert_near(summary_of(run, 2).centre[1], 0.2, 0.03);
    finish(run);
}

void a_model_is_a_cloth_that_holds_at_its_seams(void **state) {
    write_sheet("set/sheet.obj");
    play run = play_until(test_backend(state),
                          workshop_read("object Sheet @cloth(pin_edges: [\"top\"], damping: 0.1) { "
                                        "geometry: \"sheet.obj\" position: [0, 2, 0] }"),
                          3);
    skirl_summary summary = summary_of(run, 0);
    assert_int_equal(summary.count, 9 * 9);
    assert_near(summary.max[1], 2, 0.01);
    assert_near(summary.min[1], 1, 0.06);
    finish(run);
}

void a_model_is_a_soft_or_a_rigid_body(void **state) {
    write_gltf("set/cube.glb", ONE_CUBE, TWO_PLAIN);
    play run = play_until(
        test_backend(state),
        workshop_read(
            FLOOR
            "object Hard @physics { geometry: \"cube.glb\" position: [-2, 1, 0] scale: [1, 0.5, 1] "
            "}"
            "object Soft @soft_body(stiffness: 1) { geometry: \"cube.glb\" position: [2, 1, 0] }"),
        2);
    assert_near(summary_of(run, 0).centre[1], 0.25, 0.01);
    skirl_summary soft = summary_of(run, 1);
    assert_int_equal(soft.count, 8);
    assert_near(soft.centre[1], 0.5, 0.1);
    finish(run);
}

void fragments_keep_a_models_uvs(void **state) {
    (void)state;
    static skirl_body_vertex vertices[MOST_VERTICES];
    write_gltf("set/cube.glb", ONE_CUBE, TWO_PLAIN);
    play run = play_until(
        SKIRL_BACKEND_CPU,
        workshop_read(FLOOR
                      "object Crate @physics @destruction(fragment_count: 6, impact_threshold: 1)"
                      "{ geometry: \"cube.glb\" position: [0, 2, 0] }"),
        1);
    skirl_scene_object crate = {.size = sizeof crate};
    skirl_transform whole = {.size = sizeof whole};
    assert_true(skirl_scene_get_object(run.scene, 1, &crate));
    assert_ok(run.world, skirl_rigid_get_transform(run.world, crate.body, 0, &whole));
    assert_near(whole.scale, 0, 0);
    skirl_mesh_arrays_desc arrays = skirl_mesh_arrays_defaults();
    arrays.bodies = &crate.body;
    arrays.body_count = 1;
    arrays.unplaced = true;
    arrays.vertices = vertices;
    arrays.vertex_capacity = MOST_VERTICES;
    assert_ok(run.world, skirl_bodies_fill_arrays(run.world, &arrays));
    int outer = 0;
    for (const skirl_body_vertex *own = vertices; own < vertices + MOST_VERTICES; own++) {
        if (own->piece > 0 && !own->is_inner) {
            skl_vec2 uv = skl_box_uv(own->position, own->normal);
            assert_near(own->u, uv.x, 1e-3);
            assert_near(own->v, uv.y, 1e-3);
            outer++;
        }
    }
    assert_true(outer >= 24);
    finish(run);
}

/* A texture has no part in the simulation, so it may change. */
void a_snapshot_notices_a_changed_model(void **state) {
    (void)state;
    static const char *const shapes[] = {ONE_CUBE, ONE_CUBE, "{\"mesh\": 0, \"scale\": [1, 2, 1]}"};
    for (int i = 0; i < 3; i++) {
        write_gltf("set/rock.glb", shapes[i], TWO_PLAIN);
        write_image("set/rock.png", 2, 2, i == 0 ? RED : BLUE);
        play run = play_until(
            SKIRL_BACKEND_CPU,
            workshop_read("object Rock @physics { geometry: \"rock.glb\" texture: \"rock.png\" }"),
            0);
        if (i == 0) {
            assert_ok(run.world, skirl_snapshot_save_file(run.world, run.scene, "saved"));
        } else if (i == 1) {
            assert_ok(run.world, skirl_snapshot_restore_file(run.world, run.scene, "saved"));
        } else {
            assert_refused(run.world, skirl_snapshot_restore_file(run.world, run.scene, "saved"),
                           SKIRL_ERROR_INVALID, "other models");
        }
        finish(run);
    }
}
