/* What a scene says of bodies: their traits, pins, attachments and meshes, and what is refused. */
#include "playing.h"

#include "skirl/skirl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FLOOR "object Floor @collidable { geometry: plane scale: [40, 1, 40] }\n"
#define COUNT(table) (sizeof(table) / sizeof((table)[0]))

static skirl_body_info info_of(test_playing run, const char *name) {
    skirl_body_info info = {.size = sizeof info};
    assert_ok(run.world, skirl_body_get_info(run.world, test_object(run.scene, name).body, &info));
    return info;
}

static skirl_transform pose_at(test_playing run, const char *name, double time) {
    skirl_transform pose = {.size = sizeof pose};
    test_advance(run, time);
    assert_ok(run.world,
              skirl_rigid_get_transform(run.world, test_object(run.scene, name).body, 0, &pose));
    return pose;
}

static skirl_vec3 vertex_at(test_playing run, const char *name, uint32_t vertex, double time) {
    test_particles all = test_particles_at(run, name, time);
    assert_true(vertex < all.count);
    const double *at = all.at[vertex].position;
    skirl_vec3 position = {(float)at[0], (float)at[1], (float)at[2]};
    free(all.at);
    return position;
}

static void each_trait_makes_its_kind_with_its_defaults(void **state) {
    (void)state;
    static const struct {
        const char *keys, *kind;
        uint32_t particles, pieces; /* 0 is not checked. */
        float mass;
    } cases[] = {
        {"@cloth", "cloth", 1024, 0, 1},
        {"@cloth cloth_resolution: [5, 3] cloth_mass: 300g", "cloth", 15, 0, 0.3F},
        {"@cloth(resolution: 4) @physics mass: 2 geometry: box scale: [2, 1, 0.01]", "cloth", 16, 0,
         2},
        {"@rope", "rope", 21, 0, 1},
        {"@chain(links: 12, linkLength: 8cm, mass_per_link: 0.2)", "rope", 13, 0, 2.4F},
        {"@soft_body", "soft", 0, 0, 1},
        {"@soft_body_pro(elasticity: 0.9) @physics geometry: box scale: 0.1 density: 900", "soft",
         0, 0, 0.9F},
        {"@physics", "rigid", 0, 1, 1},
        {"@rigidbody(density: 500) scale: [1, 2, 3]", "rigid", 0, 1, 3000},
        {"physics { collider box { size: 2 } rigidbody { density: 10 } }", "rigid", 0, 1, 80},
        {"@buoyancy(density: 0.3) @physics mass: 0.2", "rigid", 0, 1, 300},
        {"@destructible", "rigid", 0, 9, 1},
        {"@destructible @physics(mass: 0) scale: 2", "rigid", 0, 9, 1},
        {"@destructible @physics(static: true, density: 2000)", "rigid", 0, 9, 2000},
        {"@destruction(fragment_count: 3) @collidable @physics mass: 500", "rigid", 0, 4, 500},
        {"@crowd_sim", "crowd", 1000},
        {"@flock(count: 30)", "crowd", 30},
        {"@grains(type: liquid, particle_count: 64) scale: 0.1", "grains", 64, 0, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "object A { %s }", cases[i].keys);
        test_playing run = test_start_scene(text);
        skirl_body_info info = info_of(run, "A");
        assert_string_equal(test_entry(run.scene, "A").kind, cases[i].kind);
        assert_int_equal(cases[i].particles ? info.particles : 0, cases[i].particles);
        assert_int_equal(cases[i].pieces ? info.pieces : 0, cases[i].pieces);
        assert_near(cases[i].mass > 0 ? info.mass : 0, cases[i].mass, cases[i].mass * 1e-3);
        test_finish(run);
    }
}

static void what_is_said_last_counts_in_whichever_trait(void **state) {
    (void)state;
    const char *text = "template T { @physics(mass: 2) @collidable } object A using T { mass: 3 }";
    const char *overrides[] = {NULL, "A.mass=5", "A.physics.mass=7"};
    for (int i = 0; i < 3; i++) {
        test_playing run = {test_read(text, overrides[i]).scene, test_world(SKIRL_BACKEND_CPU)};
        assert_ok(run.world, skirl_scene_start(run.scene, run.world));
        assert_near(info_of(run, "A").mass, 3 + 2 * i, 1e-5);
        test_finish(run);
    }
}

static void static_and_kinematic_objects_are_colliders(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        float height; /* Of its top after a second, or 0 if it holds nothing. */
    } cases[] = {{"@physics(type: \"static\")", 0.5F},
                 {"@physics type: static", 0.5F},
                 {"@rigidbody(static: true)", 0.5F},
                 {"@physics { mass: 0 }", 0.5F},
                 {"@physics(kinematic: true, velocity: [0, 1, 0])", 1.5F},
                 {"collider box { size: [2, 0.6, 2] }", 0.3F},
                 {"@destructible(impact_threshold: 100) @collidable", 0.5F},
                 {"collider: { type: box, is_trigger: true }", 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "object A { %s } object B { @physics position: [0, 0.6, 0] scale: 0.2 }",
                       cases[i].keys);
        test_playing run = test_start_scene(text);
        double expected = cases[i].height > 0 ? cases[i].height + 0.1 : 0.6 - 9.81 / 2;
        assert_near(pose_at(run, "B", 1).position.y, expected, 0.03);
        test_finish(run);
    }
}

static void a_velocity_throws_a_body_along_its_groups_axes(void **state) {
    (void)state;
    test_playing run =
        test_start_scene("environment { gravity: 0 }\n"
                         "group G { rotation: [0, 90, 0] orb A { @physics velocity: [2, 0, 0] } }");
    assert_vec3(pose_at(run, "A", 0.5).position, 0, 0, -1);
    assert_vec3(test_object(run.scene, "A").position, 0, 0, 0);
    test_finish(run);
}

static void wind_moves_only_the_rigid_bodies_that_ask_for_it(void **state) {
    (void)state;
    test_playing run =
        test_start_scene("environment { gravity: 0 } wind_zone W { turbulence: 0 }\n"
                         "orb Stone @physics { }\n"
                         "orb Balloon @physics { wind_response: 1 position: [0, 0, 3] }");
    assert_vec3(pose_at(run, "Stone", 0.5).position, 0, 0, 0);
    assert_near(pose_at(run, "Balloon", 0.5).velocity.x, 2.5, 2);
    test_finish(run);
}

static void pins_are_named_as_a_standing_sheet_is_seen(void **state) {
    (void)state;
    static const struct {
        const char *keys, *pinned; /* Row by row from the top left. */
    } cases[] = {{"", "........."},
                 {"pin_corners: [\"top_left\", bottomRight]", "x.......x"},
                 {"pin_corners: true", "x.x...x.x"},
                 {"pin_corners: top", "x.x......"},
                 {"pin_edges: [left, bottom]", "x..x..xxx"},
                 {"pin_vertices: [1, 5]", ".x...x..."},
                 {"attach_to: Pole", "..x..x..x"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "environment { gravity: [0, 0, 9] } cylinder Pole { position: [1.1, 0, 0] "
                       "scale: [0.1, 5, 0.1] }\n"
                       "object A @cloth { geometry: plane scale: [2, 2, 1] resolution: 3 %s }",
                       cases[i].keys);
        test_playing run = test_start_scene(text);
        char pinned[10] = "";
        for (uint32_t vertex = 0; vertex < 9; vertex++) {
            skirl_vec3 at = vertex_at(run, "A", vertex, 0.1);
            uint32_t row = vertex / 3;
            bool is_still = fabsf(at.z) < 1e-5F &&
                            fabsf(at.x - ((float)(vertex % 3) - 1)) < 1e-5F &&
                            fabsf(at.y - (1 - (float)row)) < 1e-5F;
            pinned[vertex] = is_still ? 'x' : '.';
        }
        assert_string_equal(pinned, cases[i].pinned);
        test_finish(run);
    }
}

static void pins_follow_what_they_are_attached_to(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "object H @collidable { position: [0, 0, -3] velocity: [1, 0, 0] } object A { attach_to: H",
        "object H { position: [0, 0, -3] velocity: [1, 0, 0] } object A { attach_to: H",
        "group H { @path(points: [[0, 0, -3], [9, 0, -3]], speed: 1) } object A { attach_to: H",
        "object A { @path(points: [[0, 0, 0], [9, 0, 0]], speed: 1)"};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "%s @cloth(resolution: 3, pin_vertices: 0) }", scenes[i]);
        test_playing run = test_start_scene(text);
        assert_vec3(vertex_at(run, "A", 0, 0.5), 0, 0, -0.5);
        test_finish(run);
    }
}

static void a_rope_holds_a_body_until_a_cue_lets_go(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "template Lamp { object Hook { position: [0, 5, 0] }\n"
        "  orb Bulb { @physics(mass: 2) position: [0, 3, 0] scale: 0.4 }\n"
        "  object Cord { @rope(length: 2, segments: 8, attach_start: Hook, attach_end: Bulb) } }\n"
        "group Near using Lamp { } group Far using Lamp { position: [7, 0, 0] }\n"
        "cue { time: 1 release: Bulb }");
    skirl_vec3 hanging = pose_at(run, "Bulb", 1).position;
    assert_near(hanging.x, 0, 0.01);
    assert_near(hanging.y, 3, 0.02);
    assert_near(pose_at(run, "Bulb", 1.5).position.y, 3 - 9.81 / 8, 0.05);
    assert_vec3(vertex_at(run, "Cord", 0, 1.5), 0, 5, 0);
    test_finish(run);
}

static void a_ropes_ends_are_where_its_file_suggests(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        skirl_vec3 start, end;
    } cases[] = {
        {"@rope(length: 2) position: [0, 3, 0]", {0, 3, 0}, {0, 1, 0}},
        {"@rope position: [0, 3.02, 0]", {0, 3.02F, 0}, {4, 0.02F, 0}},
        {"@rope(attach_start: [1, 4, 0], attach_end: [2, 3, 1])", {1, 4, 0}, {2, 3, 1}},
        {"@rope(length: 7, attach_start: L, attach_end: R)", {-2.78F, 2, 0}, {2.78F, 2, 0}},
        {"@rope(length: 7, attach_start: L, attach_end: R) position: [-3, 3, 0.3]",
         {-3, 3, 0.3F},
         {3, 3, 0.3F}},
        {"@rope(length: 7, attach_start: L, attach_end: R, end: [3, 1, -0.3]) position: [-3, 3, "
         "0.3]",
         {-3, 3, 0.3F},
         {3, 1, -0.3F}},
        {"@rope(length: 2, attach_start: L, start: [-3, 3.5, -0.3]) position: [-3, 3, 0.3]",
         {-3, 3.5F, -0.3F},
         {-3, 1.5F, -0.3F}},
        {"@chain(length: 1, attach_start: L) position: [-3, 3, 0]", {-3, 3, 0.22F}, {-3, 2, 0.22F}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[384];
        (void)snprintf(text, sizeof text,
                       FLOOR "template P @collidable { scale: [0.4, 4, 0.4] }\n"
                             "object L using P { position: [-3, 2, 0] }\n"
                             "object R using P { position: [3, 2, 0] } object A { %s }",
                       cases[i].keys);
        test_playing run = test_start_scene(text);
        skirl_vec3 start = vertex_at(run, "A", 0, 0);
        skirl_vec3 end = vertex_at(run, "A", 20, 0);
        assert_vec3(start, cases[i].start.x, cases[i].start.y, cases[i].start.z);
        assert_vec3(end, cases[i].end.x, cases[i].end.y, cases[i].end.z);
        test_finish(run);
    }
}

/* Tied at its middle, the seat would keep turning. */
static void two_ropes_hold_a_seat_level_by_their_written_ends(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "group Swing { position: [5, 0, 0]\n"
        "  object Seat { @physics(mass: 5, spin: [0, 0, 20]) scale: [1, 0.06, 0.3] }\n"
        "  template T { @rope(length: 2, segments: 8, mass: 0.2, attach_end: Seat) }\n"
        "  object L using T { attach_start: [-0.45, 2, 0] end: [-0.45, 0, 0] }\n"
        "  object R using T { attach_start: [0.45, 2, 0] end: [0.45, 0, 0] } }");
    assert_near(pose_at(run, "Seat", 1).rotation.z, 0, 0.005);
    assert_near(vertex_at(run, "L", 8, 1).x, 4.55, 0.01);
    assert_near(vertex_at(run, "R", 8, 1).x, 5.45, 0.01);
    test_finish(run);
}

/* The load weighs 196 N, and pulls with twice that at most unless it falls first. */
static void a_lengthened_rope_does_not_drop_its_load(void **state) {
    (void)state;
    static const char *const ties[] = {"attach_start: [0, 2, 0] attach_end: Crate",
                                       "attach_end: [0, 2, 0] attach_start: Crate"};
    for (size_t i = 0; i < COUNT(ties); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "object Crate { @physics(mass: 20) scale: 0.5 }\n"
                       "object A { @rope(length: 1, break_force: 500) %s }",
                       ties[i]);
        test_reading reading = test_read(text, NULL);
        assert_string_equal(reading.ids, "rope-lengthened 2:12;");
        test_playing run = {reading.scene, test_world(SKIRL_BACKEND_CPU)};
        assert_ok(run.world, skirl_scene_start(run.scene, run.world));
        assert_near(pose_at(run, "Crate", 0.7).position.y, 0, 0.02);
        assert_int_equal(test_stats(run.world).tear_events, 0);
        test_finish(run);
    }
}

static void what_cannot_follow_a_body_is_noted(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"orb Lid { }", "left-behind 2:1;", "this object will not follow the body \"A\""},
        {"group G { orb Lid { orb Knob { } } }", "left-behind 2:11;", "read back"},
        {"@particle(rate: 30)", "left-behind 1:1;", "this emitter"},
        {"@effect(name: smoke)", "left-behind 1:1;", "this emitter"},
        {"particles P { }", "left-behind 2:1;", "this emitter"},
        {"light L { }", "left-behind 2:1;", "this light"},
        {"@wind", "left-behind 1:1;", "this wind"},
        {"particles P { autoplay: false } reaction { event: impact effect: P }", "", ""},
        {"object Tail @rope { attach_to: A }", "", ""},
        {"static: true @particle(rate: 30) orb Lid { }", "", ""}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "object A @physics {\n%s }", cases[i][0]);
        test_reading reading = test_read(text, NULL);
        assert_string_equal(reading.ids, cases[i][1]);
        assert_contains(reading.messages, cases[i][2]);
        assert_non_null(reading.scene);
        skirl_scene_destroy(reading.scene);
    }
}

static void meshes_are_read_in_each_spelling(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "geometry { vertices: [[0, 0, 0], [2, 0, 0], [2, 0, 1], [0, 0, 1]] faces: [[0, 1, 2, 3]] }",
        "geometry: mesh vertices: [0,0,0, 2,0,0, 2,0,1, 0,0,1] indices: [0, 1, 2, 0, 2, 3]",
        ("mesh: { positions: [{x: 0, y: 0, z: 0}, {z: 0, y: 0, x: 2}, [2, 0, 1], [0, 0, 100cm]]\n"
         "  triangles: [[0, 1, 2], [0, 2, 3], [1, 1, 2]] uvs: [0, 0, 1, 0, 1, 1, 0, 1] }"),
        "vertices: [0,0,0, 2,0,0, 2,0,1, 0,0,0, 2,0,1, 0,0,1]"};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "object A @cloth { scale: 2 position: [0, 1, 0] %s }",
                       spellings[i]);
        test_playing run = test_start_scene(text);
        assert_int_equal(info_of(run, "A").particles, 4);
        assert_vec3(vertex_at(run, "A", 1, 0), 4, 1, 0);
        assert_vec3(vertex_at(run, "A", 3, 0), 0, 1, 2);
        test_finish(run);
    }
}

static void discs_rings_and_stairs_are_solid_where_they_are_drawn(void **state) {
    (void)state;
    static const char ring[] = "geometry: ring inner_radius: 2 outer_radius: 3 height: 0.4";
    static const char stairs[] = "geometry: stairs step_count: 4 step_rise: 0.2 step_run: 0.5";
    static const struct {
        const char *shape, *keys;
        float x, z, top; /* From its middle. The floor is at -1. */
    } cases[] = {{"geometry: disc radius: 2", "", 1.3F, 1.3F, 0.005F},
                 {"geometry: disc radius: 2", "", 1.6F, 1.6F, -1},
                 {ring, "", 1.3F, 1.3F, -1},
                 {ring, "", -1.5F, 1.5F, 0.2F},
                 {ring, "", 0.3F, -2.9F, 0.2F},
                 {ring, "", 2.2F, 2.2F, -1},
                 {ring, "scale: 2", 0, 5, 0.4F},
                 {stairs, "", 0, 0.75F, -0.2F},
                 {stairs, "", 0.4F, -0.25F, 0.2F},
                 {stairs, "rotation: [0, 90, 0] width: 3", -0.75F, 1.4F, 0.4F}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       FLOOR "object A @collidable { position: [0, 1, 0] %s %s }\n"
                             "object Probe @cloth { resolution: 2 scale: 0.02 thickness: 0.01\n"
                             "  position: [%g, 1.5, %g] }",
                       cases[i].shape, cases[i].keys, cases[i].x, cases[i].z);
        test_playing run = test_start_scene(text);
        assert_near(test_summary_at(run, "Probe", 2).centre[1], 1.005 + cases[i].top, 0.004);
        test_finish(run);
    }
}

static void instances_are_laid_out_and_share_an_entry(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "object Wall { @physics position: [0, 1, 0] scale: 0.5\n"
        "  instances { grid: [3, 2, 1] spacing: [1, 2, 0] stagger: [0.5, 0, 0] } }\n"
        "orb Hail { instances: { count: 40, pattern: random, bounds: [5, 6, 7, 6, 8, 10] } }\n"
        "orb Ring { instances { count: 4 pattern: ring radius: 2 } }");
    assert_int_equal(test_entry(run.scene, "Wall").body_count, 6);
    skirl_scene_object object = {.size = sizeof object};
    assert_true(skirl_scene_get_object(run.scene, 5, &object) && object.is_copy);
    assert_vec3(object.position, 2.5, 3, 0);
    float sum = 0;
    for (uint32_t i = 6; i < 46 && skirl_scene_get_object(run.scene, i, &object); i++) {
        assert_near(object.position.z, 8.5, 1.5);
        sum += object.position.z;
    }
    assert_near(sum / 40, 8.5, 0.4);
    assert_true(skirl_scene_get_object(run.scene, 47, &object));
    assert_vec3(object.position, 2, 0, 0);
    test_finish(run);
}

static void the_view_frames_where_a_body_will_land(void **state) {
    (void)state;
    skirl_scene *scene = test_scene(FLOOR "object A @cloth { position: [3, 6, 0] }\n"
                                          "object B @crowd_sim { max_agents: 4 goal: [9, 0, 0] }");
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(scene, &camera);
    assert_near(camera.look_at.x, 4, 1.5);
    assert_near(camera.look_at.y, 3, 1.5);
    skirl_scene_destroy(scene);
}

static void bad_bodies_are_refused_by_name_and_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"object A @cloth { resolution: 4 pin_vertices: [0, 16] }", "out-of-range 1:51;",
         "`pin_vertices` has 16; the vertices of \"A\" are numbered from 0 to 15"},
        {"object A @cloth { pin_vertices: [-1] }", "out-of-range 1:34;", "from 0 to 1023"},
        {"object A @soft_body { pin_vertices: 9999 }", "out-of-range 1:37;", "has 9999"},
        {"object A @cloth { pin_corners: [top_lift] }", "bad-pin 1:33;", "top_left, top_right"},
        {"orb Pole { }\nobject A @cloth { attach_to: Poll }", "unknown-object 2:30;",
         "`attach_to` names \"Poll\", and no object has that name; the nearest is \"Pole\""},
        {"object A @rope { attach_end: B }", "unknown-object 1:30;", "`attach_end` names \"B\""},
        {"object A @rope { attach_start: A }", "bad-attachment 1:32;", "only a rigid one"},
        {"object A @crowd_sim { goal: Exit }", "unknown-object 1:29;", "`goal`"},
        {"cue { release: Kite }", "unknown-object 1:16;", "`release` names \"Kite\""},
        {"object A { geometry: ring inner_radius: 1 }", "out-of-range 1:41;",
         "less than `outer_radius`, 0.5"},
        {"object A { vertices: [0,0,0, 1,nan,0, 0,0,1] }", "not-finite 1:32;", "`vertices[1]`"},
        {"object A { vertices: [[0,0,0], [1,0,0], [0,1e999,1]] }", "not-finite 1:44;",
         "`vertices[2]`"},
        {"object A { vertices: [[0,0,0], [1,0], [0,0,1]] }", "bad-mesh 1:32;", "rows of 3"},
        {"object A { vertices: [0,0,0, 1,0,0, 2,0,0] }", "bad-mesh 1:22;", "an area"},
        {"object A { vertices: [0,0,0, 1,0,0, 0,0,1] faces: [0,1,3] }", "out-of-range 1:56;",
         "`faces` has 3"},
        {"object A { heights: [[0, 1], [2]] }", "bad-mesh 1:30;", "rows of 2"},
        {"object A @cloth { mass: 0 }", "out-of-range 1:25;", "`mass` is 0"},
        {"object A @physics { scale: [1, 0, 1] }", "out-of-range 1:28;", "1 × 0 × 1 m"},
        {"object A @soft_body { geometry: plane }", "out-of-range 1:10;", "no volume"},
        {"object A @cloth { resolution: 1024 instances { count: 9 } }", "too-many 1:10;",
         "8388608"},
        {"object A { @cloth(stifness: 1) }", "unknown-key 1:19;", "the nearest is `stiffness`"},
        {"object A @rope { attach_start: [0, 0, 0] attach_end: [9, 0, 0] }",
         "rope-lengthened 1:10;", "5 m long and its ends are 9 m apart"},
        {"object A @physics { break_effect: duts }", "unknown-effect 1:35;", "\"dust\""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        test_reading reading = test_read(cases[i][0], NULL);
        assert_string_equal(reading.ids, cases[i][1]);
        assert_contains(reading.messages, cases[i][2]);
        assert_int_equal(reading.scene != NULL, i + 3 >= COUNT(cases));
        skirl_scene_destroy(reading.scene);
    }
}

static void a_scene_that_cannot_start_leaves_no_body_behind(void **state) {
    (void)state;
    test_playing run = {test_scene("orb A { @physics impact_effect: hit }\n"
                                   "object B @cloth { pin_vertices: 3 faces: [0, 1, 2]\n"
                                   "  vertices: [0,0,0, 1,0,0, 0,0,1, 5,5,5] }"),
                        test_world(SKIRL_BACKEND_CPU)};
    assert_refused(run.world, skirl_scene_start(run.scene, run.world), SKIRL_ERROR_INVALID,
                   "line 2, \"B\": pins[0].vertex is 3");
    assert_int_equal(test_stats(run.world).bodies, 0);
    assert_int_equal(test_object(run.scene, "A").body.id, 0);
    test_finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_trait_makes_its_kind_with_its_defaults),
        cmocka_unit_test(what_is_said_last_counts_in_whichever_trait),
        cmocka_unit_test(static_and_kinematic_objects_are_colliders),
        cmocka_unit_test(a_velocity_throws_a_body_along_its_groups_axes),
        cmocka_unit_test(wind_moves_only_the_rigid_bodies_that_ask_for_it),
        cmocka_unit_test(pins_are_named_as_a_standing_sheet_is_seen),
        cmocka_unit_test(pins_follow_what_they_are_attached_to),
        cmocka_unit_test(a_rope_holds_a_body_until_a_cue_lets_go),
        cmocka_unit_test(a_ropes_ends_are_where_its_file_suggests),
        cmocka_unit_test(two_ropes_hold_a_seat_level_by_their_written_ends),
        cmocka_unit_test(a_lengthened_rope_does_not_drop_its_load),
        cmocka_unit_test(what_cannot_follow_a_body_is_noted),
        cmocka_unit_test(meshes_are_read_in_each_spelling),
        cmocka_unit_test(discs_rings_and_stairs_are_solid_where_they_are_drawn),
        cmocka_unit_test(instances_are_laid_out_and_share_an_entry),
        cmocka_unit_test(the_view_frames_where_a_body_will_land),
        cmocka_unit_test(bad_bodies_are_refused_by_name_and_place),
        cmocka_unit_test(a_scene_that_cannot_start_leaves_no_body_behind),
    };
    return TEST_RUN(tests);
}
