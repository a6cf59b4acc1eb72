/* Anti-aliasing: where a shot's samples fall, and how they become its picture. */
#ifndef SKL_STAGE_TEMPORAL_TEMPORAL_H
#define SKL_STAGE_TEMPORAL_TEMPORAL_H

#include "stage/pass.h"

/* All that decides a picture, but the camera and what makes a cut. */
typedef struct skl_showing {
    double seconds; /* On the world's clock. */
    uint32_t restores;
    uint32_t edits, light_edits;
    skirl_tier tier;
} skl_showing;

/* What a live stage knows of the frame before. */
struct skl_history {
    skl_eye before;        /* With no jitter. It means nothing while `elapsed` is 0. */
    uint32_t frame;        /* This one's number, from 0 at the last cut. */
    uint32_t still_frames; /* In a row, that have had the moment and the eye of the one before. */
    bool is_cut;           /* The next frame starts afresh. */
    bool was_edited;       /* The frames before the still ones showed something else. */
    uint32_t edits;        /* Counts the host's changes to props, land and the environment. */

    skl_eye eye;
    skl_showing shown;
    uint64_t take; /* See skl_scene_take. */

    /* They only name textures in the pool: by the shot's card, and by the frame's parity. */
    char owners[2][2];
};

/* history.c */

skirl_result skl_history_create(skirl_stage *stage);
void skl_history_release(skirl_stage *stage);

void skl_history_show_scene(skirl_stage *stage, const skirl_scene *scene);

/* Counts an edit if the bytes differ, so a host that says the same in each frame still settles. */
void skl_history_compare(skirl_stage *stage, const void *before, const void *now, size_t size);

/* Once a frame, when the camera's eye is set: sets `elapsed` and that shot's `samples`. */
void skl_history_begin(skirl_stage *stage);

static inline bool skl_stage_has_history(const skirl_stage *stage, const skl_shot *shot) {
    return stage->quality == SKIRL_STAGE_LIVE && !shot->is_mirror;
}

typedef struct skl_relay {
    skl_texture before, now;
} skl_relay;

/* Two textures of the picture's size that change places in each frame. They start as zeros. */
skl_relay skl_history_relay(skirl_stage *stage, const skl_shot *shot, const char *label,
                            WGPUTextureFormat format);

/* samples.c */

/* Sets the eye's jitter, and gives the sample's place among all of them, from 0 to 1. */
float skl_stage_place_sample(const skirl_stage *stage, skl_shot *shot);

/* Whether the shot is one sample, whose edges skl_stage_smooth_edges takes from `lit` to `picture`.
 */
bool skl_stage_has_coverage(const skirl_stage *stage, const skl_shot *shot);
void skl_stage_smooth_edges(skirl_stage *stage, const skl_shot *shot);

/* Adds `lit` to the mean of several samples, which ends in `picture`. */
void skl_stage_accumulate(skirl_stage *stage, const skl_shot *shot);

/* live.c */

/* One live sample. All are of one size, but that the last two may be missing. */
typedef struct skl_live_sample {
    skl_texture color;   /* Linear light. */
    skl_texture depth;   /* As skl_stage_view has it. */
    skl_texture motion;  /* Pixels to where it was; by what share it was farther away. */
    skl_texture mask;    /* In red: 1 where the frames before are of no use. */
    skl_texture overlay; /* Premultiplied. It goes over the result, and is not remembered. */
} skl_live_sample;

/* From the shot's depth and travel. It also clears `blank`, unless that is NULL. */
skl_texture skl_stage_find_motion(skirl_stage *stage, const skl_shot *shot,
                                  const skl_texture *blank);

/* Parts the particles, which are `layer` with any `front` over it, into what is fine, which becomes
 * the overlay, and the rest, which is blended into the colour and gives the mask. */
void skl_stage_sift_particles(skirl_stage *stage, const skl_shot *shot, skl_texture layer,
                              skl_texture front, skl_live_sample *sample);

/* Blends the sample with the frames before, into the shot's `picture`. */
void skl_stage_resolve(skirl_stage *stage, const skl_shot *shot, const skl_live_sample *sample);

/* inspect.c */

/* Fills `debug`, if it is to show the G-buffer. */
void skl_stage_inspect_gbuffer(skirl_stage *stage, const skl_shot *shot);

/* Likewise, if it is to show the motion or the mask. */
void skl_stage_inspect_sample(skirl_stage *stage, const skl_shot *shot,
                              const skl_live_sample *sample);

#endif
