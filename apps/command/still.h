/* PNG files. */
#ifndef APPS_STILL_H
#define APPS_STILL_H

#include <stdbool.h>
#include <stdint.h>

/* `pixels` has four bytes of sRGB and alpha for each, top row first. */
bool still_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height);

#endif
