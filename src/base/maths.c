#include "base/maths.h"

#include <string.h>

#define LN_2 0.69314718055994530942

/* Taylor's series about 0, after folding the angle to within a quarter turn. */
static double sine_of_turns(double turns) {
    turns -= floor(turns + 0.5);
    if (fabs(turns) > 0.25) {
        turns = copysign(0.5, turns) - turns;
    }
    double x = turns * 2 * SKL_PI;
    double sum = 1;
    for (int n = 20; n > 0; n -= 2) {
        sum = 1 - sum * x * x / (n * (n + 1));
    }
    return x * sum;
}

double skl_sin(double angle) {
    return sine_of_turns(angle / (2 * SKL_PI));
}

double skl_cos(double angle) {
    return sine_of_turns(angle / (2 * SKL_PI) + 0.25);
}

double skl_exp(double power) {
    double bounded = fmin(fmax(power, -700), 700);
    double doublings = floor(bounded / LN_2 + 0.5);
    double rest = bounded - doublings * LN_2;
    double sum = 1;
    for (int n = 13; n > 0; n--) {
        sum = 1 + sum * (rest / n);
    }
    return ldexp(sum, (int)doublings);
}

/* log m = 2 atanh((m - 1) / (m + 1)), with m near 1. */
double skl_log(double value) {
    int exponent = 0;
    double mantissa = frexp(value, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2) {
        sum = 1.0 / n + sum * ratio * ratio;
    }
    return 2 * ratio * sum + exponent * LN_2;
}

/* Short series within an eighth of a turn of the nearest axis. */
skl_vec2 skl_circle(float turns) {
    int quarters = (int)(turns * 4 + 0.5F);
    float x = (turns - (float)quarters * 0.25F) * (float)(2 * SKL_PI);
    float s = x * x;
    float sine = x * (1 + s * (-1 / 6.0F + s * (1 / 120.0F + s * (-1 / 5040.0F))));
    float cosine = 1 + s * (-0.5F + s * (1 / 24.0F + s * (-1 / 720.0F + s * (1 / 40320.0F))));
    const skl_vec2 turned[] = {{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return turned[quarters & 3];
}

/* A third of the exponent as a first guess, then Newton's method. */
float skl_cube_root(float value) {
    if (value <= 0) {
        return 0;
    }
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = bits / 3 + (127U * 2 << 23) / 3;
    float root = 0;
    memcpy(&root, &bits, sizeof root);
    for (int round = 0; round < 3; round++) {
        root = (2 * root + value / (root * root)) / 3;
    }
    return root;
}

/* Scaling by a power of two moves the exponent between the two formats' biases. */
uint32_t skl_pack_half(float value) {
    float rebiased = skl_clamp(value, 0, 65504) * 0x1p-112F;
    uint32_t bits = 0;
    memcpy(&bits, &rebiased, sizeof bits);
    return bits >> 13;
}

float skl_unpack_half(uint32_t bits) {
    uint32_t widened = (bits & 0x7FFFU) << 13;
    float rebiased = 0;
    memcpy(&rebiased, &widened, sizeof rebiased);
    return (bits & 0x8000U ? -rebiased : rebiased) * 0x1p112F;
}
