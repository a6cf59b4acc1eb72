/* Renders a debug view of a small scene, as numbers. */
#ifndef TESTS_STAGE_CHART_H
#define TESTS_STAGE_CHART_H

#include "photo.h"

#define CHART_MOST_ZOOM 4
#define WIDE_GROUND "object Ground { geometry: plane scale: [400, 1, 400] }"

/* It has `zoom` times as many pixels each way as a photo. It is too large for the stack. */
typedef struct chart {
    float shares[CHART_MOST_ZOOM * CHART_MOST_ZOOM * HEIGHT * WIDTH][4];
    int zoom;    /* 0 is 1. */
    photo frame; /* For its camera. */
} chart;

/* A quick stage that shows that view, of a scene made as printf would. */
SKL_PRINTF(3)
studio open_view(skirl_debug_view view, skirl_backend backend, const char *format, ...);

void draw_chart(const studio *room, double time, chart *drawn);

/* At time 0.1. It closes the studio. */
void draw_once(studio room, chart *drawn);

/* Of the pixel that shows a point of the scene. */
skirl_vec3 shares_at(const chart *drawn, skirl_vec3 point);
float share_at(const chart *drawn, float x, float y, float z);

float least_share(const chart *drawn);

/* Each chart fills a clipmap, which takes a software device a while. */
static inline size_t how_many(size_t quick, size_t all) {
    return test_is_long() ? all : quick;
}

static inline void skip_unless_long(void) {
    if (!test_is_long()) {
        skip();
    }
}

#endif
