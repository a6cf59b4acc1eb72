/* A square of cloth that swings down from two corners, and how far it stretches. */
#ifndef BENCH_SHEET_H
#define BENCH_SHEET_H

#include <stdint.h>

#define SHEET_METRES 2.0F
#define SHEET_KILOGRAMS 1.0F

/* As shares of an edge's length at rest. A shortened edge counts as 0, and so offsets none. */
typedef struct sheet_stretch {
    double mean;
    double worst;
} sheet_stretch;

/* Raises each figure to that of these sheets, if it is higher. They have `side` × `side` vertices
 * each, row by row, of three floats. A vertex that is not finite gives an infinite stretch. */
void sheet_note_stretch(const float *vertices, uint32_t side, uint32_t sheets,
                        sheet_stretch *highest);

#endif
