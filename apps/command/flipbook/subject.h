/* What a flipbook shows: a scene, or one effect in an empty studio. It can be played again. */
#ifndef APPS_FLIPBOOK_SUBJECT_H
#define APPS_FLIPBOOK_SUBJECT_H

#include "command/session.h"
#include "skirl/stage.h"

typedef struct flipbook_subject {
    scene_session session;
    const char *name;
    bool is_effect;
    skirl_stage *stage;
    session_snapshot beginning;

    double start;      /* The time of frame 0. */
    double frame_rate; /* Hz. */
    uint32_t frames;   /* All that are drawn, which a loop has more of than cells. */
} flipbook_subject;

/* Plays it up to `start`, which must be set. Close it even if this fails. */
bool subject_open(flipbook_subject *subject, const command_options *options);
void subject_close(flipbook_subject *subject);

/* Goes back to `start`. */
bool subject_rewind(flipbook_subject *subject);

/* The seconds from `start` until it has all but faded away, or 0 if it goes on. */
bool subject_find_length(flipbook_subject *subject, double *seconds);

/* Advances to a frame, and sets the stage for it. */
bool subject_show(flipbook_subject *subject, uint32_t frame);

#endif
