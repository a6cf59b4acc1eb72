/* What frames cost, smoothed so that it can be read. */
#ifndef VIEWER_METERS_H
#define VIEWER_METERS_H

#include "basics.h"
#include "skirl/stage.h"

#define MAX_METERED_PASSES 128

typedef struct pass_meter {
    const char *name; /* The library's, which lasts. */
    double seconds;
    double frame_seconds; /* So far in this frame. */
} pass_meter;

typedef struct frame_meters {
    double interval_seconds, simulate_seconds, draw_seconds;
    pass_meter passes[MAX_METERED_PASSES]; /* The longest first. */
    size_t pass_count;
    skirl_stage_stats stage;
    double stage_read_at;
    uint32_t draw_calls, dispatches; /* Of the picture, which reading the stage would replace. */
} frame_meters;

/* Adds the passes that the world has just run to this frame's. */
void meters_take_passes(frame_meters *meters, skirl_world *world);

/* Reading these waits for the GPU, so while the picture moves it is done only now and then. It ends
 * the world's frame, so take the passes first. */
void meters_take_stage(frame_meters *meters, skirl_stage *stage, bool is_moving);

/* The longer the interval since the last frame, the more this one counts. That of a picture that
 * stands still is infinite. */
void meters_end_frame(frame_meters *meters, double interval, double simulating, double drawing);

#endif
