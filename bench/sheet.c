#include "sheet.h"

#include <math.h>
#include <stddef.h>

static void add_edge(const float *from, const float *to, double rest, sheet_stretch *sum) {
    double x = (double)to[0] - from[0];
    double y = (double)to[1] - from[1];
    double z = (double)to[2] - from[2];
    double length = sqrt(x * x + y * y + z * z);
    double stretch = isnan(length) ? INFINITY : fmax(length / rest - 1, 0);
    sum->mean += stretch;
    sum->worst = fmax(sum->worst, stretch);
}

void sheet_note_stretch(const float *vertices, uint32_t side, uint32_t sheets,
                        sheet_stretch *highest) {
    double rest = (double)SHEET_METRES / (side - 1);
    sheet_stretch sum = {0};
    for (size_t row = 0; row < (size_t)side * sheets; row++) {
        for (size_t column = 0; column < side; column++) {
            const float *vertex = &vertices[3 * (row * side + column)];
            if (column + 1 < side) {
                add_edge(vertex, vertex + 3, rest, &sum);
            }
            if (row % side + 1 < side) {
                add_edge(vertex, vertex + 3 * side, rest, &sum);
            }
        }
    }
    highest->mean = fmax(highest->mean, sum.mean / (2.0 * side * (side - 1) * sheets));
    highest->worst = fmax(highest->worst, sum.worst);
}
