/* Comparing what two drawing paths make. */
#ifndef BENCH_PICTURE_H
#define BENCH_PICTURE_H

#include "host.h"

typedef struct hdr_picture {
    uint32_t width, height;
    float *light; /* Linear red, green and blue for each pixel. Free it. */
} hdr_picture;

bool picture_read(const bench_host *host, hdr_picture *picture);

/* The exposure at which the brightest channel is just white. */
float picture_exposure(const hdr_picture *picture);

/* In dB, over sRGB values that are not rounded. Equal pictures give infinity. */
double picture_psnr(const hdr_picture *a, const hdr_picture *b, float exposure);

bool picture_save(const hdr_picture *picture, float exposure, const char *path);

#endif
