/* Aiming a flipbook's camera. */
#ifndef APPS_FLIPBOOK_FRAMING_H
#define APPS_FLIPBOOK_FRAMING_H

#include "subject.h"

typedef struct cell_framing {
    skirl_camera camera;
    float metres[2]; /* The width and height of a cell, at what the camera looks at. */
    float pivot[2];  /* Where the origin is, from (0, 0) at a cell's top left to (1, 1). */
} cell_framing;

/* Finds the narrowest view that holds the share `kept` of every frame clear of a cell's fading rim.
 * `aspect` is a cell's width over its height. It leaves the subject rewound. */
bool framing_find(flipbook_subject *subject, float aspect, double kept, cell_framing *framing);

#endif
