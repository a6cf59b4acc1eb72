/* The command line, and the commands that need no GPU. */
#include "shell.h"

#include <stdio.h>
#include <string.h>

#define SIM "skirl sim --backend cpu "

static void bad_usage_names_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"skirl", "a command is needed"},
        {"skirl rendr arena", "did you mean 'render'?"},
        {"skirl sim", "needs a scene"},
        {"skirl sim arena extra", "'extra' is one argument too many"},
        {"skirl sim arena --tiem 1", "did you mean '--time'?"},
        {"skirl sim arena --strict", "sim does not take --strict"},
        {"skirl sim arena --time", "--time needs a value"},
        {"skirl sim arena --time -1", "--time is '-1'; it must be a number from 0 to 86400"},
        {"skirl sim arena --time=nan", "from 0 to 86400"},
        {"skirl sim arena --fps 0", "from 1 to 1000"},
        {"skirl sim arena --threads 1.5", "a whole number from 0 to 64"},
        {"skirl sim arena --seed 99999999999999999999", "from 0 to 4294967295"},
        {"skirl sim arena --tier epic", "auto|low|medium|high|ultra"},
        {"skirl sim arena --set rate", "Object.key=value"},
        {"skirl sim arena --json=yes", "takes no value"},
        {"skirl sim arena --ply p --frames 5:2", "A must not be past B"},
        {"skirl render arena -o a.png --size 0x10", "WxH, each from 1 to the device's limit"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const shell_result *result = shell(2, cases[i][0]);
        assert_contains(result->err, cases[i][1]);
        assert_string_equal(result->out, "");
    }
}

static void help_and_version_go_to_stdout(void **state) {
    (void)state;
    assert_contains(shell(0, "skirl --help")->out, "render SCENE -o OUT");
    assert_contains(shell(0, "skirl sim --help")->out, "--ply DIR");
    assert_null(strstr(shell(0, "skirl check -h")->out, "--ply"));
    assert_string_equal(shell(0, "skirl --version")->out, "skirl " SKIRL_VERSION "\n");
}

static void an_error_shows_its_line_and_a_caret(void **state) {
    (void)state;
    shell_write("bad.holo", "particles \"é\" {\r\n\t/* é */ lifetime: 1e99\r\n}\r\n");
    const char *err = shell(1, "skirl check bad.holo")->err;
    assert_contains(err, "bad.holo:2:20: error: ");
    assert_contains(err, "\n     /* é */ lifetime: 1e99\n                       ^\n");
}

static void a_scene_that_cannot_be_read_is_named(void **state) {
    (void)state;
    assert_contains(shell(1, "skirl check arean")->err, "did you mean 'arena'?");
    assert_contains(shell(1, "skirl check .")->err, "cannot read .");
    assert_contains(shell(1, "skirl check /dev/zero")->err, "the limit is 67108864 bytes");
    shell(0, "mkdir arena && skirl check arena");
    shell(0, "mv fountain.holo ./-a.holo && skirl check -- -a.holo");
    shell(0, "cat ./-a.holo | skirl check /dev/stdin");
}

static void a_built_in_effect_stands_for_a_scene_that_plays_it(void **state) {
    (void)state;
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        char line[64];
        snprintf(line, sizeof line, "skirl check --strict %s", skirl_builtin_effect_name(i));
        shell(0, line);
    }
    shell(0, "for name in explosion hit fire contrail exhaust; do " SIM "$name >summary && "
             "! grep 'state 0000000000000000' summary || exit 1; done");
    assert_contains(shell(0, "mv fountain.holo fire && " SIM "fire")->out, "Fountain\n");
}

static void the_scene_is_never_written_over(void **state) {
    (void)state;
    shell(0,
          "cp fountain.holo before && ln -s fountain.holo link && mkdir p && cp before p/load.py");
    assert_contains(shell(1, SIM "fountain.holo --save ./fountain.holo")->err, "the scene itself");
    assert_contains(shell(1, SIM "fountain.holo --save link")->err, "the scene itself");
    assert_contains(shell(1, "skirl export p/load.py -o p")->err, "the scene itself");
    shell(0, "cmp before fountain.holo && cmp before p/load.py");
}

static void check_lists_objects_and_notes(void **state) {
    (void)state;
    shell_write("a.holo", "object 'say \"hi\"' {\n @collidable\n @grabbable\n}\n");
    const char *name = NULL;
    const char *trait = NULL;
    int line = 0;
    assert_int_equal(json_unpack(shell_json("skirl check a.holo --json"),
                                 "{s[{ss s[s]}!] s[{si}!]}", "objects", "name", &name, "traits",
                                 &trait, "notes", "line", &line),
                     0);
    assert_string_equal(name, "say \"hi\"");
    assert_string_equal(trait, "collidable");
    assert_int_equal(line, 3);
    assert_contains(shell(0, "skirl check a.holo")->err, "a.holo:3:2: note: ");
    assert_string_equal(shell(0, "skirl check a.holo --quiet")->err, "");
    assert_contains(shell(1, "skirl check a.holo --strict")->err, "a.holo:3:2: error: ");
    shell(0, "skirl check fountain.holo --strict");
}

static void check_prints_json_when_it_fails_too(void **state) {
    (void)state;
    shell_write("open.holo", "\nobject A {");
    static const struct {
        const char *line;
        int error_line;
    } cases[] = {
        {"! skirl check open.holo --json", 2},
        {"! skirl check missing.holo --json", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        int line = -1;
        assert_int_equal(json_unpack(shell_json(cases[i].line), "{s[!] s[{si}!]}", "objects",
                                     "errors", "line", &line),
                         0);
        assert_int_equal(line, cases[i].error_line);
    }
}

typedef struct fountain_summary {
    double time;
    char hash[17];
    int count, spawned, deaths;
} fountain_summary;

static fountain_summary simulate(const char *options) {
    char line[256];
    snprintf(line, sizeof line, SIM "fountain.holo --json %s", options);
    fountain_summary summary = {0};
    const char *hash = "";
    const char *name = "";
    assert_int_equal(json_unpack(shell_json(line), "{sf ss s[{ss si si}!] s{si}}", "time",
                                 &summary.time, "state_hash", &hash, "objects", "name", &name,
                                 "count", &summary.count, "spawned", &summary.spawned, "events",
                                 "death", &summary.deaths),
                     0);
    assert_string_equal(name, "Fountain");
    snprintf(summary.hash, sizeof summary.hash, "%s", hash);
    return summary;
}

static void sim_counts_what_the_scene_emits(void **state) {
    (void)state;
    fountain_summary summary = simulate("--time 1.004");
    assert_near(summary.time, 1, 0);
    assert_int_equal(summary.spawned, 600);
    assert_near(summary.count, 300, 10); /* One tick's births. */
    assert_int_equal(summary.count + summary.deaths, summary.spawned);
    assert_near(simulate("--time 1 --tier low").spawned, 120, 1);
    assert_int_equal(simulate("--time 1 --set Fountain.lifetime=5").count, 600);
    assert_contains(shell(0, SIM "fountain.holo")->out, "Fountain\n");
}

static void the_state_follows_the_seed_alone(void **state) {
    (void)state;
    fountain_summary first = simulate("--threads 1");
    fountain_summary stepped = simulate("--threads 3 --fps 23 --ply frames");
    fountain_summary reseeded = simulate("--seed 7");
    assert_string_equal(first.hash, stepped.hash);
    assert_string_not_equal(first.hash, reseeded.hash);
}

static void ply_files_hold_each_frames_particles(void **state) {
    (void)state;
    shell(0, SIM "fountain.holo --time 0.3 --fps 10 --ply 'a b/50%d'");
    assert_string_equal(shell(0, "ls -A 'a b/50%d'")->out,
                        "frame_0000.ply\nframe_0001.ply\nframe_0002.ply\n");
    assert_contains(shell(0, "head -n 3 a*/*/frame_0002.ply")->out, "element vertex 120\n");
    /* Particles of 60 bytes follow the header. */
    shell(0, "f=$(echo a*/*/frame_0002.ply); "
             "test $(($(wc -c <\"$f\") - $(head -n 22 \"$f\" | wc -c))) = $((120 * 60))");
}

#define POOL                                                                                       \
    "object Pool { @fluid(particle_count: 500) scale: 4 position: [0, 2, 0] }\n"                   \
    "object Tap { @inflow(velocity: [0, -5, 0]) position: [0, 6, 0] }\n"

static void sim_lists_a_fluid_with_its_stats(void **state) {
    (void)state;
    shell_write("pool.holo", POOL);
    const char *kind = "";
    int count = 0;
    int spawned = 0;
    int substeps = 0;
    double mass = 0;
    assert_int_equal(json_unpack(shell_json(SIM "pool.holo --time 0.5 --json"),
                                 "{s[{ss si si si sf}!]}", "objects", "kind", &kind, "count",
                                 &count, "spawned", &spawned, "total_substeps", &substeps,
                                 "particle_mass", &mass),
                     0);
    assert_string_equal(kind, "fluid");
    assert_true(count > 500 && count == spawned && substeps >= 30);
    assert_near(mass, 64000.0 / 500, 1);
    assert_contains(shell(0, SIM "pool.holo --time 0.1")->out, "substeps");
}

static void what_a_fluid_gives_up_is_noted(void **state) {
    (void)state;
    shell_write("pool.holo", POOL);
    assert_string_equal(shell(0, SIM "pool.holo --time 0.5")->err, "");
    assert_contains(shell(0, SIM "pool.holo --time 0.5 --set Pool.max_particles=501")->err,
                    "its `max_particles` of 501");
    const char *err = shell(0, SIM "pool.holo --time 0.05 --set Pool.bulk_modulus=1e12")->err;
    assert_contains(err, "pool.holo:1:15: note: ");
    assert_contains(err, "\"Pool\" was softened in 3 ticks");
}

static void a_ply_file_has_a_fluids_ids_and_densities(void **state) {
    (void)state;
    enum { COUNT = 500 };
    struct {
        float before[9];
        uint32_t id;
        float density, pressure;
        float after[3];
    } vertices[COUNT] = {0};
    shell_write("pool.holo", POOL);
    shell(0, SIM "pool.holo --set Tap.enabled=false --ply p --frames 450:450");
    FILE *file = fopen("p/frame_0450.ply", "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, -(long)sizeof vertices, SEEK_END), 0);
    assert_int_equal(fread(vertices, sizeof vertices, 1, file), 1);
    fclose(file);
    double pressure = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(vertices[i].id, i);
        assert_near(vertices[i].density, 1000, 100);
        assert_true(vertices[i].pressure <= 0 || vertices[i].density >= 1000);
        pressure += vertices[i].pressure / COUNT;
    }
    assert_near(pressure, 1000 * 9.81 * 2, 2000); /* Once still, that at half its depth. */
}

#define YARD                                                                                       \
    "object Floor @collidable { geometry: plane scale: [20, 1, 20] }\n"                            \
    "object Line { @rope(segments: 4, length: 1, attach_start: true) position: [5, 3, 0] }\n"      \
    "object Vase { @physics(mass: 5) @destruction(fragment_count: 4) position: [0, 2, 0] }\n"      \
    "object Dice { @physics instances { grid: [3, 1, 1] spacing: 2 } position: [-2, 0.5, 4] }\n"

static void sim_lists_bodies_and_counts_their_events(void **state) {
    (void)state;
    shell_write("yard.holo", YARD);
    const char *kinds[2] = {"", ""};
    int links = 0;
    int is_broken = 0;
    int fragments = 0;
    int dice = 0;
    int breaks = 0;
    int impacts = 0;
    double ends[2] = {0};
    double mass = 0;
    assert_int_equal(json_unpack(shell_json(SIM "yard.holo --time 1 --json"),
                                 "{s[{ss si} {ss sb si} {si sf s[f] s[f]}!] s{si si}}", "objects",
                                 "kind", &kinds[0], "count", &links, "kind", &kinds[1], "broken",
                                 &is_broken, "fragments", &fragments, "bodies", &dice, "mass",
                                 &mass, "min", &ends[0], "max", &ends[1], "events", "break",
                                 &breaks, "impact", &impacts),
                     0);
    assert_string_equal(kinds[0], "rope");
    assert_string_equal(kinds[1], "rigid");
    assert_true(links == 5 && is_broken && fragments == 4 && dice == 3);
    assert_near(mass, 3, 1e-4);
    assert_near(ends[1] - ends[0], 4.75, 0.26);
    assert_true(breaks == 1 && impacts >= 1);
    assert_contains(shell(0, SIM "yard.holo --time 1")->out, "0 tears, 1 breaks");
    shell_write("one.holo", "object Die @physics { }");
    assert_contains(shell(0, SIM "one.holo --time 0.1")->out, "\n1 body in ");
}

static void a_ply_file_says_whose_each_particle_is(void **state) {
    (void)state;
    struct {
        float before[12];
        float mass, wetness;
        int32_t object;
    } vertex;
    shell_write("yard.holo", YARD);
    shell(0, SIM "yard.holo --ply p --frames 0:0 && tail -n +23 p/frame_0000.ply > vertices");
    FILE *file = fopen("vertices", "rb");
    assert_non_null(file);
    double masses[3] = {0};
    while (fread(&vertex, sizeof vertex, 1, file) == 1) {
        assert_in_range(vertex.object, 0, 2);
        masses[vertex.object] += vertex.mass;
    }
    fclose(file);
    assert_near(masses[0], 1, 1e-3);
    assert_near(masses[1], 5, 1e-3);
    assert_near(masses[2], 3, 1e-3);
}

static void progress_is_logged_only_on_request(void **state) {
    (void)state;
    assert_string_equal(shell(0, SIM "fountain.holo --time 4")->err, "");
    const char *err = shell(0, SIM "fountain.holo --time 4 --progress")->err;
    assert_contains(err, "simulating [###############...............]  50%");
    assert_null(strchr(err, '\r'));
}

static void a_full_disk_leaves_the_earlier_file_whole(void **state) {
    (void)state;
    shell(0, "mkdir p && echo earlier >p/frame_0020.ply");
    assert_contains(shell(1, "ulimit -f 4; " SIM "fountain.holo --ply p --frames 20:20")->err,
                    "cannot write p/frame_0020.ply");
    assert_string_equal(shell(0, "ls -A p; cat p/*")->out, "frame_0020.ply\nearlier\n");
    assert_contains(shell(1, "skirl check fountain.holo >/dev/full")->err, "cannot write");
}

static void view_runs_the_viewer_beside_the_command(void **state) {
    (void)state;
    shell(0, "mkdir 'a b' && cp \"$(command -v skirl)\" 'a b' && ln -s 'a b/skirl' link");
    assert_contains(shell(1, "./link view arena")->err, "a b/skirl-view, which is not there");
    shell_write("a b/skirl-view", "#!/bin/sh\nprintf '<%s>' \"$@\"\n");
    assert_string_equal(shell(0, "chmod +x a*/* && ./link view --paused -- '-my scene'")->out,
                        "<--paused><--><-my scene>");
}

static void info_lists_what_is_built_in(void **state) {
    (void)state;
    json_t *info = shell_json("skirl info --json");
    assert_string_equal(json_string_value(json_array_get(json_object_get(info, "scenes"), 0)),
                        "arena");
    assert_true(json_array_size(json_object_get(info, "effects")) >= 10);
    assert_int_equal(json_is_null(json_object_get(info, "adapter")), !SKIRL_WEBGPU);
    assert_contains(shell(0, "skirl info")->out, "contrail");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(bad_usage_names_the_cause),
        SHELL_TEST(help_and_version_go_to_stdout),
        SHELL_TEST(an_error_shows_its_line_and_a_caret),
        SHELL_TEST(a_scene_that_cannot_be_read_is_named),
        SHELL_TEST(a_built_in_effect_stands_for_a_scene_that_plays_it),
        SHELL_TEST(the_scene_is_never_written_over),
        SHELL_TEST(check_lists_objects_and_notes),
        SHELL_TEST(check_prints_json_when_it_fails_too),
        SHELL_TEST(sim_counts_what_the_scene_emits),
        SHELL_TEST(the_state_follows_the_seed_alone),
        SHELL_TEST(ply_files_hold_each_frames_particles),
        SHELL_TEST(sim_lists_a_fluid_with_its_stats),
        SHELL_TEST(what_a_fluid_gives_up_is_noted),
        SHELL_TEST(a_ply_file_has_a_fluids_ids_and_densities),
        SHELL_TEST(sim_lists_bodies_and_counts_their_events),
        SHELL_TEST(a_ply_file_says_whose_each_particle_is),
        SHELL_TEST(progress_is_logged_only_on_request),
        SHELL_TEST(a_full_disk_leaves_the_earlier_file_whole),
        SHELL_TEST(view_runs_the_viewer_beside_the_command),
        /* Where there is WebGPU it opens a device, so it counts as a GPU test. */
        {"info_lists_what_is_built_in", info_lists_what_is_built_in, shell_enter_folder,
         shell_leave_folder, SKIRL_WEBGPU ? &test_backends[1] : NULL},
    };
    return TEST_RUN(tests);
}
