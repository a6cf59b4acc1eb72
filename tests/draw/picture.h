/* Pictures in linear light, and what tests measure in them. */
#ifndef TESTS_DRAW_PICTURE_H
#define TESTS_DRAW_PICTURE_H

#include "support/support.h"

typedef struct test_picture {
    uint32_t width, height;
    skirl_color *pixels; /* Top row first. */
} test_picture;

void picture_free(test_picture picture);
skirl_color picture_at(test_picture picture, uint32_t x, uint32_t y);
skirl_color picture_middle(test_picture picture);

/* Of the green channel: its sum and its peak, its centre in pixels, and its second moments. */
typedef struct test_light {
    double total, peak;
    double x, y;
    double xx, xy, yy;
} test_light;

test_light picture_light(test_picture picture);

/* In dB, over red, green and blue, with a peak of 1 and nothing clamped. */
double picture_psnr(test_picture a, test_picture b);

/* Frees `picture`. */
#define assert_same_picture(picture, reference, least_db)                                          \
    picture_assert_same(picture, reference, least_db, __FILE__, __LINE__)
void picture_assert_same(test_picture picture, test_picture reference, double least_db,
                         const char *file, int line);

/* What a faster path must keep, and what two ways to the very same sums give. */
#define FAST_PATH_DB 45.0
#define ROUNDING_DB 60.0

#endif
