/* PNG and EXR files. Pixels are red, green, blue and alpha, top row first. */
#ifndef APPS_STILL_H
#define APPS_STILL_H

#include <stdbool.h>
#include <stdint.h>

/* A PNG, from sRGB whose alpha is not premultiplied. */
bool still_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height);

/* An EXR of half floats, from premultiplied linear light. */
bool still_write_linear(const char *path, const float *pixels, uint32_t width, uint32_t height);

#endif
