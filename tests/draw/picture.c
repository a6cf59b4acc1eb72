#include "picture.h"

#include <math.h>
#include <stdlib.h>

void picture_free(test_picture picture) {
    free(picture.pixels);
}

skirl_color picture_at(test_picture picture, uint32_t x, uint32_t y) {
    assert_true(x < picture.width && y < picture.height);
    return picture.pixels[y * picture.width + x];
}

skirl_color picture_middle(test_picture picture) {
    return picture_at(picture, picture.width / 2, picture.height / 2);
}

test_light picture_light(test_picture picture) {
    test_light sum = {0};
    for (uint32_t row = 0; row < picture.height; row++) {
        for (uint32_t column = 0; column < picture.width; column++) {
            double value = picture_at(picture, column, row).g;
            double x = column + 0.5;
            double y = row + 0.5;
            sum.total += value;
            sum.peak = fmax(sum.peak, value);
            sum.x += value * x;
            sum.y += value * y;
            sum.xx += value * x * x;
            sum.xy += value * x * y;
            sum.yy += value * y * y;
        }
    }
    if (sum.total > 0) {
        sum.x /= sum.total;
        sum.y /= sum.total;
        sum.xx = sum.xx / sum.total - sum.x * sum.x;
        sum.xy = sum.xy / sum.total - sum.x * sum.y;
        sum.yy = sum.yy / sum.total - sum.y * sum.y;
    }
    return sum;
}

double picture_psnr(test_picture a, test_picture b) {
    assert_true(a.width == b.width && a.height == b.height);
    size_t count = (size_t)a.width * a.height;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        skirl_color p = a.pixels[i];
        skirl_color q = b.pixels[i];
        squares += pow(p.r - q.r, 2) + pow(p.g - q.g, 2) + pow(p.b - q.b, 2);
    }
    return -10 * log10(squares / (3.0 * (double)count));
}

void picture_assert_same(test_picture picture, test_picture reference, double least_db,
                         const char *file, int line) {
    double psnr = picture_psnr(picture, reference);
    picture_free(picture);
    print_message("%.1f dB\n", psnr);
    if (!(psnr >= least_db)) {
        print_error("the pictures agree to %.1f dB, under %g\n", psnr, least_db);
        _fail(file, line);
    }
}
