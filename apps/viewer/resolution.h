/* How many pixels the stage draws: as many as keep the window quick to answer. */
#ifndef VIEWER_RESOLUTION_H
#define VIEWER_RESOLUTION_H

#include "display.h"

/* Level 0 is the window's size, and each after it has half the pixels. */
typedef struct picture_resolution {
    int level;
    double budget_seconds;
    double last_seconds;
    double trial_seconds; /* Of the finer level, while this one is on trial; else 0. */
    double borne_seconds; /* Up to this, fewer pixels have been found not to help. */
    int frames;           /* At this level. */
} picture_resolution;

picture_resolution resolution_suited(const window_display *display);
void resolution_size(const window_display *display, int level, uint32_t *width, uint32_t *height);

/* Hears what a draw at the present level took, and may choose another. */
void resolution_adapt(picture_resolution *resolution, const window_display *display,
                      double seconds);

/* The level to draw a picture that stands still at next, given what it took at the last. */
int resolution_for_still(int level, double seconds);

#endif
