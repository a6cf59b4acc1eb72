/* A thread that notices when a scene or one of its assets has been saved, however its editor does
 * that. */
#ifndef VIEWER_WATCH_H
#define VIEWER_WATCH_H

#include "basics.h"

/* What tells one state of the file from another. */
typedef struct file_mark {
    SDL_PathInfo info;
    Uint32 checksum;
} file_mark;

typedef struct file_watch {
    const char *path;
    SDL_Thread *thread;
    SDL_AtomicInt must_stop;
    SDL_AtomicInt saves;
    SDL_AtomicU32 saved_at; /* In SDL's ticks: the last look before the newest save. */
    int saves_taken;
    file_mark first;
    SDL_Mutex *lock;
    struct watched_asset *assets; /* A list, under the lock. */
} file_watch;

/* Start before reading the file, so that no save falls between. Each save wakes SDL's events. */
bool watch_start(file_watch *watch, const char *path);
void watch_stop(file_watch *watch);

/* Likewise, add each before reading it. It need not be there yet. */
void watch_add_asset(file_watch *watch, const char *path);
void watch_forget_assets(file_watch *watch);

bool watch_has_save(file_watch *watch);

/* Gives the time of the newest save, by now_seconds. It is up to one look early, never late. */
double watch_take_save(file_watch *watch);

#endif
