/* Looks at the pictures that the examples have saved in the working folder. */
#include "support/support.h"

#include <stdio.h>

#define WIDTH 640
#define HEIGHT 360
#define HEADER_BYTES 54

typedef struct bmp_pixel {
    uint8_t blue, green, red, alpha;
} bmp_pixel;

static bmp_pixel picture[HEIGHT][WIDTH];

static void load(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, HEADER_BYTES, SEEK_SET), 0);
    assert_int_equal(fread(picture, sizeof picture, 1, file), 1);
    fclose(file);
}

static int percent(bool (*is_wanted)(bmp_pixel), int left, int top, int width, int height) {
    int count = 0;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            count += is_wanted(picture[y][x]);
        }
    }
    return 100 * count / (width * height);
}

static bool is_fiery(bmp_pixel pixel) {
    return pixel.red > 180 && pixel.red > pixel.blue + 60;
}

/* The example's tone mapping takes a light of 1 to 208. */
static bool is_above_white(bmp_pixel pixel) {
    return pixel.red > 240;
}

static bool is_dark(bmp_pixel pixel) {
    return pixel.red < 80 && pixel.green < 80 && pixel.blue < 80;
}

static bool is_blue(bmp_pixel pixel) {
    return pixel.blue > 110 && pixel.blue > pixel.red + 20;
}

static bool is_smoky(bmp_pixel pixel) {
    return pixel.blue > 140 && pixel.red < pixel.blue + 20;
}

static void the_hosts_post_hides_the_fire_and_its_target_keeps_the_range(void **state) {
    (void)state;
    load("host_frame.bmp");
    assert_in_range(percent(is_fiery, 165, 180, 14, 50), 80, 100);
    assert_in_range(percent(is_fiery, 208, 180, 14, 50), 80, 100);
    assert_int_equal(percent(is_dark, 189, 180, 6, 50), 100);
    assert_in_range(percent(is_above_white, 410, 140, 90, 30), 10, 100);
}

static void the_hosts_shader_tells_water_from_cloth(void **state) {
    (void)state;
    load("shared_buffer.bmp");
    assert_in_range(percent(is_blue, 380, 245, 60, 20), 80,
                    100);                                     /* It has run across the tank... */
    assert_int_equal(percent(is_dark, 110, 60, 80, 40), 100); /* ...from where it stood. */
    assert_in_range(percent(is_fiery, 400, 60, 70, 60), 30, 100);
    assert_int_equal(percent(is_fiery, 0, 0, 320, HEIGHT), 0);
}

static void trails_arch_over_the_map_and_end_in_fire(void **state) {
    (void)state;
    load("trails.bmp");
    assert_in_range(percent(is_smoky, 250, 90, 60, 50), 40, 100);
    assert_int_equal(percent(is_dark, 150, 240, 200, 100), 100);
    assert_in_range(percent(is_fiery, 500, 260, 100, 80), 10, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_post_hides_the_fire_and_its_target_keeps_the_range),
        cmocka_unit_test(the_hosts_shader_tells_water_from_cloth),
        cmocka_unit_test(trails_arch_over_the_map_and_end_in_fire)};
    return TEST_RUN(tests);
}
