/* Holds the Direct3D 11 example's picture against where its missiles flew. What differs from the
 * picture of the bare land is Skirl's. */
#include "base/vector.h"
#include "land.h"
#include "missiles.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

#define NOW_TICKS ((FRAMES - 1) * FRAME_TICKS)
#define FRAME_TICKS 30
#define FRESH_TICKS (2 * TICK_RATE) /* Older smoke has thinned and strayed. */
#define BIRTH_METRES 14.0F          /* A trail reaches so far from its path at first... */
#define SMOKE_SPREAD 8.0F           /* ...and then grows and drifts, in m/s. */
#define LINE_SPREAD 3.0F
#define BLAST_METRES 130.0F
#define CLEAR_METRES 12.0F  /* A line of sight that passes so far above the land is open... */
#define BURIED_METRES 12.0F /* ...and one that goes so far into it is blocked. */
#define PLAIN_CHANGE 20     /* Of 255, in some channel. */
#define DRIFT_PIXELS 4      /* Of a thin line, while it is fresh. */
#define BITMAP_HEADER_BYTES 54

typedef uint8_t picture[SCREEN_HEIGHT][SCREEN_WIDTH][4];
static picture land, trails;
static bool may_change[SCREEN_HEIGHT][SCREEN_WIDTH];

/* A point of a path, as the camera sees it. */
typedef struct sighting {
    int x, y;
    float pixels_per_metre;
    float clearance; /* The least height of the line of sight above the land. */
} sighting;

static sighting sight(const missile_flight *flight, uint32_t age) {
    skirl_lists_frame_desc camera = land_camera();
    skirl_vec3 eye = {-camera.view[12], -camera.view[13], -camera.view[14]};
    skirl_vec3 ray = skl_sub(missile_position(flight, age), eye);
    float scale = camera.projection[5] * SCREEN_HEIGHT / 2 / ray.z;
    sighting seen = {(int)(SCREEN_WIDTH / 2.0F + scale * ray.x),
                     (int)(SCREEN_HEIGHT / 2.0F - scale * ray.y), scale, ray.z};
    for (int step = 1; step <= 100; step++) {
        skirl_vec3 at = skl_add_scaled(eye, ray, (float)step / 100);
        seen.clearance = skl_min(seen.clearance, at.y - land_height(at.x, at.z));
    }
    assert_in_range(seen.x, DRIFT_PIXELS, SCREEN_WIDTH - 1 - DRIFT_PIXELS);
    assert_in_range(seen.y, DRIFT_PIXELS, SCREEN_HEIGHT - 1 - DRIFT_PIXELS);
    return seen;
}

static uint32_t ticks_flown(const missile_flight *flight) {
    return flight->launch < NOW_TICKS ? skl_min_u32(NOW_TICKS - flight->launch, flight->ticks) : 0;
}

static int change_at(int x, int y) {
    int most = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        int change = abs(trails[y][x][channel] - land[y][x][channel]);
        most = change > most ? change : most;
    }
    return most;
}

static void allow_round(sighting seen, float metres) {
    int reach = (int)(metres * seen.pixels_per_metre);
    for (int y = seen.y - reach; y <= seen.y + reach; y++) {
        for (int x = seen.x - reach; x <= seen.x + reach; x++) {
            bool is_near =
                (x - seen.x) * (x - seen.x) + (y - seen.y) * (y - seen.y) <= reach * reach;
            if (is_near && x >= 0 && x < SCREEN_WIDTH && y >= 0 && y < SCREEN_HEIGHT) {
                may_change[y][x] = true;
            }
        }
    }
}

static void load(const char *path, picture pixels) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, BITMAP_HEADER_BYTES, SEEK_SET), 0);
    assert_int_equal(fread(pixels, sizeof(picture), 1, file), 1);
    fclose(file);
}

static void load_all(void) {
    load("land.bmp", land);
    load("trails.bmp", trails);
    for (const missile_flight *flight = missile_flights; flight < missile_flights + MISSILES;
         flight++) {
        for (uint32_t age = 0; age < ticks_flown(flight); age++) {
            sighting seen = sight(flight, age);
            if (seen.clearance > -BURIED_METRES) {
                float seconds = (float)(NOW_TICKS - flight->launch - age) / TICK_RATE;
                allow_round(seen, BIRTH_METRES +
                                      seconds * (flight->ribbon_only ? LINE_SPREAD : SMOKE_SPREAD));
            }
        }
        if (ticks_flown(flight) == flight->ticks) {
            allow_round(sight(flight, flight->ticks),
                        flight->ribbon_only ? BLAST_METRES / 2 : BLAST_METRES);
        }
    }
}

static bool shows_near(sighting seen) {
    bool shows = false;
    for (int i = -DRIFT_PIXELS; i <= DRIFT_PIXELS; i++) {
        shows |= change_at(seen.x + i, seen.y) >= PLAIN_CHANGE;
        shows |= change_at(seen.x, seen.y + i) >= PLAIN_CHANGE;
    }
    return shows;
}

static void puffs_and_ribbons_lie_along_each_path(void **state) {
    (void)state;
    load_all();
    uint32_t points[2] = {0};
    for (const missile_flight *flight = missile_flights; flight < missile_flights + MISSILES;
         flight++) {
        for (uint32_t age = 0; age + 5 < ticks_flown(flight); age++) {
            sighting seen = sight(flight, age);
            if (flight->launch + age + FRESH_TICKS < NOW_TICKS || seen.clearance < CLEAR_METRES) {
                continue;
            }
            if (!shows_near(seen)) {
                fail_msg("no trail at %d, %d", seen.x, seen.y);
            }
            points[flight->ribbon_only]++;
        }
    }
    assert_true(points[false] > 300 && points[true] > 100);
}

static void the_mountain_hides_what_flew_behind_it(void **state) {
    (void)state;
    load_all();
    uint32_t hidden = 0;
    for (const missile_flight *flight = missile_flights; flight < missile_flights + MISSILES;
         flight++) {
        for (uint32_t age = 0; age < ticks_flown(flight); age++) {
            sighting seen = sight(flight, age);
            if (!may_change[seen.y][seen.x]) {
                assert_int_equal(change_at(seen.x, seen.y), 0);
                hidden++;
            }
        }
    }
    assert_in_range(hidden, 20, UINT32_MAX);
}

static void nothing_else_is_touched(void **state) {
    (void)state;
    load_all();
    uint32_t untouched = 0;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            if (!may_change[y][x] && change_at(x, y) != 0) {
                fail_msg("something is drawn at %d, %d", x, y);
            }
            untouched += !may_change[y][x];
        }
    }
    assert_in_range(untouched, SCREEN_WIDTH * SCREEN_HEIGHT / 2, UINT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puffs_and_ribbons_lie_along_each_path),
        cmocka_unit_test(the_mountain_hides_what_flew_behind_it),
        cmocka_unit_test(nothing_else_is_touched),
    };
    return TEST_RUN(tests);
}
