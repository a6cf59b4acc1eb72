/* Split shots, transparency, EXR and flipbooks. */
#include "shell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_PIXELS 16384
#define SMALL "--draft --size 64x36 "

/* Seen from the front: an additive glow on the left, and half-opaque blue smoke on the right. */
static const char pair[] =
    "environment { bloom: 0 }\n"
    "camera Camera { position: [0, 0, 8], look_at: [0, 0, 0], fov: 30 }\n"
    "object Bar { geometry: \"box\", position: [0, -1.8, 0], scale: [20, 1, 0.1] }\n"
    "template Still { lifetime: 1, start_size: 2, emission { burst_count: 1 } velocity { speed: 0 "
    "} }\n"
    "particles Glow using Still { position: [-1.9, 0.6, 0], start_color: [4, 1, 0, 1]\n"
    "  renderer { blend: \"additive\", look: \"disc\" } }\n"
    "particles Smoke using Still { position: [1.9, 0.6, 0], start_color: [0, 0, 0.5, 0.5]\n"
    "  renderer { blend: \"alpha\", look: \"disc\" } }\n";

#define GLOW (13 * 64 + 16)
#define SMOKE (13 * 64 + 48)
#define SKY 32
#define BAR (33 * 64 + 32)

static void read_raw(void *pixels, size_t bytes) {
    FILE *file = fopen("raw", "rb");
    assert_non_null(file);
    assert_int_equal(fread(pixels, 1, bytes + 1, file), bytes);
    fclose(file);
}

typedef uint8_t rgba[4];

/* ffmpeg reads it, given those arguments. It lasts until the next call. */
static rgba *decode(const char *input, size_t pixel_count) {
    static rgba pixels[MOST_PIXELS + 1];
    char line[256];
    snprintf(line, sizeof line, "ffmpeg -v error -y %s -f rawvideo -pix_fmt rgba raw", input);
    shell(0, line);
    read_raw(pixels, pixel_count * sizeof *pixels);
    return pixels;
}

static void assert_pixel(const rgba pixel, int red, int green, int blue, int alpha, int tolerance) {
    const int expected[] = {red, green, blue, alpha};
    for (int channel = 0; channel < 4; channel++) {
        assert_near(pixel[channel], expected[channel], tolerance);
    }
}

static void a_transparent_png_has_straight_alpha_and_keeps_added_light(void **state) {
    (void)state;
    shell_write("pair.holo", pair);
    shell(0, "skirl render pair.holo --time 0.1 --transparent -o a.png " SMALL);
    rgba *pixels = decode("-i a.png", 64 * 36);
    assert_int_equal(pixels[SKY][3], 0);
    assert_int_equal(pixels[BAR][3], 255);
    assert_pixel(pixels[SMOKE], 0, 0, 188, 128, 2);
    assert_true(pixels[GLOW][0] > 250 && pixels[GLOW][3] > 230);
}

static void an_exr_is_linear_and_premultiplied(void **state) {
    (void)state;
    enum { GREEN, BLUE, RED, ALPHA };
    static float planes[4 + 1][64 * 36];
    shell_write("pair.holo", pair);
    shell(0, "name=" AWKWARD_NAME " && skirl render pair.holo --frames 3:3 --holdout " SMALL
             "-o \"$name/$name%d.exr\" && mv -- \"$name/$name\"3.exr a.exr && "
             "ffmpeg -v error -i a.exr -f rawvideo -pix_fmt gbrapf32le raw && "
             "test $(wc -c <a.exr) -lt 4000");
    read_raw(planes, 4 * sizeof planes[0]);
    assert_near(planes[RED][GLOW], 4, 0.02);
    assert_near(planes[GREEN][GLOW], 1, 0.01);
    assert_near(planes[ALPHA][GLOW], 0, 0.005);
    assert_near(planes[BLUE][SMOKE], 0.25, 0.005);
    assert_near(planes[ALPHA][SMOKE], 0.5, 0.005);
    assert_near(planes[ALPHA][BAR] + planes[RED][BAR] + planes[ALPHA][SKY], 0, 0);
}

static void a_webm_keeps_alpha(void **state) {
    (void)state;
    shell_write("pair.holo", pair);
    shell(0, "skirl render pair.holo --frames 3:3 --holdout -o a.webm " SMALL);
    rgba *pixels = decode("-c:v libvpx-vp9 -i a.webm", 64 * 36);
    assert_pixel(pixels[SMOKE], 0, 0, 188, 128, 10);
    assert_in_range(pixels[SKY][3], 0, 4);
}

/* Frames at 24 a second fall between ticks. */
static void split_a_shot(const char *scene, const char *picture) {
    char line[1024];
    snprintf(line, sizeof line,
             "rm -rf whole parts; skirl sim %s --time 0.35 --save snap && set -- %s %s --fps 24 && "
             "skirl render \"$@\" --frames 0:11 -o whole/%%02d.exr && "
             "parallel -q skirl render \"$@\" -o parts/%%02d.exr --frames ::: 0:4 5:8 && "
             "skirl render \"$@\" --from snap --time 0.5 -o parts/%%02d.exr && "
             "diff -r whole parts && ! cmp -s whole/10.exr whole/11.exr",
             scene, scene, picture);
    shell(0, line);
}

static void parts_of_a_shot_are_the_frames_of_the_whole(void **state) {
    (void)state;
    split_a_shot("fountain.holo --backend cpu", SMALL);
}

static void parts_are_the_same_with_fluids_and_bodies(void **state) {
    (void)state;
    split_a_shot(EVERYTHING "--backend cpu", "--quality quick --size 64x36");
    split_a_shot(EVERYTHING "--backend gpu", SMALL);
}

/* The second stint starts at frame 48, so the parts begin in its pre-roll, on it and within it. */
static void parts_of_a_live_shot_are_the_same_too(void **state) {
    (void)state;
    shell(0, "set -- fountain.holo --backend cpu --quality live --tier low --size 64x36 && "
             "skirl render \"$@\" --frames 0:52 -o whole/%02d.exr && "
             "for part in 0:40 41:49 48:49 50:52; do "
             "skirl render \"$@\" --frames $part -o parts/%02d.exr; done && "
             "diff -r whole parts && ! cmp -s whole/47.exr whole/48.exr");
}

#define CELL 32
#define COLUMNS 4
#define ATLAS_PIXELS (CELL * COLUMNS * CELL * 2)
#define FLIPBOOK "skirl flipbook --draft --grid 4x2 --size 128x64 "

static uint8_t *pixel_of(rgba *atlas, int cell, int x, int y) {
    return atlas[(cell / COLUMNS * CELL + y) * COLUMNS * CELL + cell % COLUMNS * CELL + x];
}

/* A green ball of 1 m flies 3.5 m to the right in its eight frames. */
static void a_flipbook_frames_all_its_cells_and_says_where_they_are(void **state) {
    (void)state;
    shell_write(
        "ball.holo",
        "particles Ball { autoplay: false, lifetime: 1, start_size: 1, start_color: \"#0f0\"\n"
        "  emission { burst_count: 1 } velocity { direction: [1, 0, 0], speed: 4 }\n"
        "  renderer { blend: \"alpha\", look: \"disc\" } }\n");
    double fps = 0;
    double metres = 0;
    double pivot[2] = {0};
    int frames = 0;
    json_t *facts =
        shell_json("name=" AWKWARD_NAME " && " FLIPBOOK "ball.holo --effect Ball "
                   "--keep 100 --quiet -o \"$name.png\" && mv -- \"$name.png\" a.png && "
                   "cat -- \"$name.png.json\"");
    assert_int_equal(json_unpack(facts, "{si sF s[F] s[FF]}", "frames", &frames, "fps", &fps,
                                 "cell_metres", &metres, "pivot", &pivot[0], &pivot[1]),
                     0);
    assert_int_equal(frames, 8);
    assert_near(fps, 8, 0.5);
    assert_near(metres, 5.3, 0.3);
    rgba *atlas = decode("-i a.png", ATLAS_PIXELS);
    for (int cell = 0; cell < frames; cell++) {
        double area = 0;
        double middle[2] = {0};
        for (int i = 0; i < CELL * CELL; i++) {
            int place[] = {i % CELL, i / CELL};
            const uint8_t *pixel = pixel_of(atlas, cell, place[0], place[1]);
            bool is_edge = place[0] % (CELL - 1) == 0 || place[1] % (CELL - 1) == 0;
            assert_true(pixel[1] > 200 &&
                        !(is_edge && pixel[3] > 0)); /* No dark fringe or bleeding. */
            area += pixel[3];
            middle[0] += pixel[3] * (place[0] + 0.5) / CELL;
            middle[1] += pixel[3] * (place[1] + 0.5) / CELL;
        }
        assert_near((middle[0] / area - pivot[0]) * metres, 4 * cell / fps, 0.05);
        assert_near(middle[1] / area, pivot[1], 0.01);
        assert_near(area / 255 * pow(metres / CELL, 2), 0.785, 0.15);
    }
}

static double difference(rgba *atlas, int cell, int other) {
    double sum = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        sum += abs(pixel_of(atlas, cell, i % CELL, i / CELL)[3] -
                   pixel_of(atlas, other, i % CELL, i / CELL)[3]);
    }
    return sum;
}

static void a_loop_is_as_smooth_at_its_seam_as_elsewhere(void **state) {
    (void)state;
    shell(0, "skirl flipbook fire --draft --grid 4x4 --size 128x128 --loop --fps 60 -o a.png");
    rgba *atlas = decode("-i a.png", 2 * ATLAS_PIXELS);
    double usual = difference(atlas, 7, 8);
    assert_true(difference(atlas, 15, 0) < 1.5 * usual);
    assert_true(difference(atlas, 15, 4) > 2 * usual);
}

static void bad_flipbooks_are_refused(void **state) {
    (void)state;
    assert_contains(shell(2, FLIPBOOK "fire")->err, "needs an output");
    assert_contains(shell(2, FLIPBOOK "fire -o a.gif")->err, ".png or .exr");
    assert_contains(shell(2, FLIPBOOK "fire -o a.png --grid 3x3")->err, "divide into the 3x3");
    assert_contains(shell(2, FLIPBOOK "fire -o a.png --grid 65x1")->err, "from 1 to 64");
    assert_contains(shell(2, FLIPBOOK "fire -o a.png --time 1 --fps 9")->err, "not both");
    assert_contains(shell(1, FLIPBOOK "fire -o fountain.holo/a.png")->err,
                    "cannot write fountain.holo/a.png");
    assert_contains(shell(1, FLIPBOOK "fountain.holo --effect Jet -o a.png")->err, "Jet");
    assert_contains(shell(1, FLIPBOOK "explsion -o a.png")->err, "did you mean 'explosion'");
    const char *err = shell(1, FLIPBOOK "contrail -o a.png")->err;
    assert_contains(err, "contrail shows nothing");
    assert_contains(err, "only when it is moved");
    assert_string_equal(shell(0, "ls -A")->out, "fountain.holo\n");
}

static void a_full_disk_leaves_earlier_pictures_whole(void **state) {
    (void)state;
    shell(0, "mkdir out && for name in a.png a.exr a.png.json; do echo earlier >out/$name; done && "
             "for ending in png exr; do for command in 'render --size 64x36' "
             "'flipbook --grid 1x1 --size 64x64 --start 1'; do "
             "(ulimit -f 1; skirl $command fountain.holo --draft -o out/a.$ending 2>&1) | "
             "grep \"cannot write out/a.$ending: File too large\" || exit 1; done; done");
    assert_string_equal(shell(0, "ls -A out; cat out/*")->out,
                        "a.exr\na.png\na.png.json\nearlier\nearlier\nearlier\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_transparent_png_has_straight_alpha_and_keeps_added_light),
        SHELL_TEST(an_exr_is_linear_and_premultiplied),
        SHELL_LONG_TEST(a_webm_keeps_alpha),
        SHELL_TEST(parts_of_a_shot_are_the_frames_of_the_whole),
        SHELL_LONG_TEST(parts_of_a_live_shot_are_the_same_too),
        SHELL_LONG_TEST(parts_are_the_same_with_fluids_and_bodies),
        SHELL_TEST(a_flipbook_frames_all_its_cells_and_says_where_they_are),
        SHELL_LONG_TEST(a_loop_is_as_smooth_at_its_seam_as_elsewhere),
        SHELL_TEST(bad_flipbooks_are_refused),
        SHELL_LONG_TEST(a_full_disk_leaves_earlier_pictures_whole),
    };
    return TEST_RUN(tests);
}
