/* What solvers have to tell the host, oldest first. Places are in Skirl's own axes. */
#ifndef SKL_FIELDS_EVENTS_H
#define SKL_FIELDS_EVENTS_H

#include "base/vector.h"
#include "skirl/world.h"

#define SKL_EVENT_CAPACITY 8192U

typedef struct skl_event {
    skirl_event event; /* All but its position... */
    skl_point place;   /* ...which is from the world's first origin. */
} skl_event;

typedef struct skl_events {
    skl_event ring[SKL_EVENT_CAPACITY];
    uint32_t oldest, count;
    uint64_t dropped;
} skl_events;

/* Counted from the oldest. */
static inline skl_event *skl_events_at(skl_events *events, uint32_t index) {
    return &events->ring[(events->oldest + index) % SKL_EVENT_CAPACITY];
}

static inline void skl_events_push(skl_events *events, const skl_event *event) {
    if (events->count == SKL_EVENT_CAPACITY) {
        events->dropped++;
    } else {
        *skl_events_at(events, events->count++) = *event;
    }
}

/* The oldest, which lasts until the next push, or NULL. */
static inline const skl_event *skl_events_pop(skl_events *events) {
    if (events->count == 0) {
        return NULL;
    }
    const skl_event *event = &events->ring[events->oldest];
    events->oldest = (events->oldest + 1) % SKL_EVENT_CAPACITY;
    events->count--;
    return event;
}

#endif
