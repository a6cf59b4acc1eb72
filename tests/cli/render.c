/* The commands that draw: their files, and what is left when they fail. */
#include "shell.h"

#include <string.h>

#define RENDER "skirl render fountain.holo --draft --size 64x36 "
#define PROBE "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
#define DESCRIBE PROBE "stream=codec_name,width,height,nb_read_frames "

static void a_still_is_the_frame_of_its_time(void **state) {
    (void)state;
    assert_contains(shell(0, RENDER "--time 0.5 -o 'new%%/50%%done 100%.png'")->out,
                    "new%%/50%done 100%.png: 1 frame");
    shell(0, RENDER "--fps 10 --frames 4:5 -o frames/f%%%04d.png");
    assert_string_equal(shell(0, "ls -A frames")->out, "f%0004.png\nf%0005.png\n");
    assert_string_equal(shell(0, DESCRIBE "- <frames/f%0005.png")->out, "png,64,36,1\n");
    shell(0, "cmp 'new%%/50%done 100%.png' frames/f%0005.png");
    shell(1, "cmp frames/f%0004.png frames/f%0005.png");
}

static void the_default_quality_follows_the_adapter(void **state) {
    (void)state;
    bool is_software = strstr(shell(0, "skirl info --json")->out, "\"kind\": \"software\"");
    assert_contains(shell(0, "skirl render fountain.holo --size 64x36 -o a.png --json")->out,
                    is_software ? "\"quality\": \"quick\"" : "\"quality\": \"full\"");
    assert_contains(shell(0, RENDER "--quality full -o a.png --json")->out, "\"draft\"");
    assert_contains(shell(2, "skirl flipbook fire --quality live -o a.png")->err, "quick or full");
}

static void what_the_stage_drops_is_noted_once_and_counted(void **state) {
    (void)state;
    shell_write("lamps.holo",
                "object Floor { geometry: plane scale: 9 }"
                "light L { instances { count: 200 spacing: 0 } position: [0, 1, 0] }");
    const shell_result *result =
        shell(0, "skirl render lamps.holo --draft --size 64x36 --frames 0:1 -o f%d.png --json");
    const char *note = strstr(result->err, "the stage dropped");
    assert_non_null(note);
    assert_contains(note, "a shorter `range`");
    assert_null(strstr(note + 1, "the stage dropped"));
    assert_contains(result->out, "\"triangles\": 0");
    assert_contains(result->out, "\"lights\": ");
    assert_null(strstr(result->out, "\"lights\": 0"));
}

static void features_and_debug_views_go_by_name(void **state) {
    (void)state;
    shell(0, RENDER "-o plain.png && " RENDER "--without culling,bloom -o same.png && " RENDER
                    "--debug-view normals -o normals.png && cmp plain.png same.png");
    shell(1, "cmp plain.png normals.png");
    assert_contains(shell(2, RENDER "--without bloom,blom -o a.png")->err,
                    "--without has 'blom'; it knows culling, ");
    assert_contains(shell(2, RENDER "--without bloom, -o a.png")->err, "--without has ''");
    assert_contains(shell(2, RENDER "--debug-view normal -o a.png")->err, "albedo, normals");
    assert_string_equal(
        shell(0, "for option in without debug-view; do " RENDER "--$option x 2>&1; done | "
                 "sed -n 's/.*it knows //p' | tr -s ', ' '\\n' | while read -r name; do "
                 "grep -qF \"\\`$name\\`\" \"$TESTS/../../docs/command.md\" || echo $name; done")
            ->out,
        "");
}

static void videos_take_any_name(void **state) {
    (void)state;
    shell(0, RENDER "--time 0.2 --size 63x35 -o '-a:b %d $(touch c).mp4'");
    shell(0, RENDER "--frames 3:4 -o -x:y/v.webm");
    shell(0, RENDER "--time 0.3 --fps 10 -o v.GIF");
    assert_string_equal(shell(0, DESCRIBE "./-a*")->out, "h264,64,36,6\n");
    assert_string_equal(shell(0, DESCRIBE "./-x:y/v.webm")->out, "vp9,64,36,2\n");
    assert_string_equal(shell(0, DESCRIBE "v.GIF")->out, "gif,64,36,3\n");
    assert_string_equal(shell(0, "LC_ALL=C ls -A")->out,
                        "-a:b %d $(touch c).mp4\n-x:y\nfountain.holo\nv.GIF\n");
}

static void assert_only_the_earlier_video_is_left(void) {
    assert_string_equal(shell(0, "ls -A out; cat out/v.mp4")->out, "v.mp4\nearlier\n");
}

static void a_failed_video_leaves_the_earlier_one_whole(void **state) {
    (void)state;
    shell_write("ffmpeg",
                "#!/bin/sh\nfor last; do :; done\necho half >\"${last#file:}\"\nexit 1\n");
    shell(0, "chmod +x ffmpeg && mkdir out && echo earlier >out/v.mp4");
    assert_contains(shell(1, "PATH=.:$PATH " RENDER "--time 0.5 -o out/v.mp4")->err,
                    "ffmpeg failed");
    assert_contains(shell(1, "PATH=${PATH%%:*} " RENDER "-o out/v.mp4")->err, "not on PATH");
    assert_only_the_earlier_video_is_left();
}

/* The limit of 512 bytes lets each format's start through, and stops its end. */
static void a_full_disk_leaves_earlier_videos_whole(void **state) {
    (void)state;
    shell(0, "mkdir out && for ending in mp4 webm gif; do echo earlier >out/v.$ending; "
             "(ulimit -f 1; " RENDER "--time 0.5 -o out/v.$ending 2>/dev/null); "
             "test $? = 1 || exit 1; done");
    assert_string_equal(shell(0, "ls -A out; cat out/*")->out,
                        "v.gif\nv.mp4\nv.webm\nearlier\nearlier\nearlier\n");
}

static void an_interrupted_video_leaves_the_earlier_one_whole(void **state) {
    (void)state;
    shell(0, "mkdir out && echo earlier >out/v.mp4");
    assert_contains(shell_interrupt(RENDER "--time 600 -o out/v.mp4", "out/.skirl-*")->err,
                    "interrupted, so out/v.mp4 was not written");
    assert_only_the_earlier_video_is_left();
}

static void bad_outputs_are_refused(void **state) {
    (void)state;
    assert_contains(shell(2, RENDER)->err, "needs an output");
    assert_contains(shell(2, RENDER "-o a.jpg")->err,
                    "must end in .png, .exr, .mp4, .webm or .gif");
    assert_contains(shell(2, RENDER "-o a.mp4 --transparent")->err, "which can be transparent");
    assert_contains(shell(2, RENDER "-o a.png --frames 1:2")->err, "f_%04d.png");
    assert_contains(shell(2, RENDER "-o f_%d_%d.png")->err, "only one place");
    assert_contains(shell(1, RENDER "-o fountain.holo/a.png")->err,
                    "cannot write fountain.holo/a.png");
    assert_contains(shell(1, RENDER "-o a.png --size 16000x16000")->err, "8192");
    assert_string_equal(shell(0, "ls -A")->out, "fountain.holo\n");
}

static void bench_reports_figures_beside_their_baselines(void **state) {
    (void)state;
    assert_contains(shell(2, "skirl bench snow")->err, "ambient rain sprites step");
    double milliseconds = 0;
    double baseline = 0;
    double psnr = 0;
    double bytes = 0;
    int particles = 0;
    json_t *table = shell_json("skirl bench memory sprites --json --size 160x90 --pictures shots");
    assert_int_equal(json_unpack(table, "{s[{sf s{sf} sf si} {sf}!]}", "cases", "value",
                                 &milliseconds, "baseline", "value", &baseline, "psnr_db", &psnr,
                                 "particles", &particles, "value", &bytes),
                     0);
    assert_true(milliseconds > 0 && baseline > 0 && particles > 19000);
    assert_true(psnr >= 45);
    assert_in_range(bytes, 32, 80);
    assert_string_equal(shell(0, "LC_ALL=C ls shots")->out, "sprites.png\nsprites_raster.png\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_still_is_the_frame_of_its_time),
        SHELL_TEST(the_default_quality_follows_the_adapter),
        SHELL_TEST(what_the_stage_drops_is_noted_once_and_counted),
        SHELL_TEST(features_and_debug_views_go_by_name),
        SHELL_TEST(videos_take_any_name),
        SHELL_TEST(a_failed_video_leaves_the_earlier_one_whole),
        SHELL_TEST(a_full_disk_leaves_earlier_videos_whole),
        SHELL_TEST(an_interrupted_video_leaves_the_earlier_one_whole),
        SHELL_TEST(bad_outputs_are_refused),
        SHELL_TEST(bench_reports_figures_beside_their_baselines),
    };
    return TEST_RUN(tests);
}
