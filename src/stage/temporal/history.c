/* Whether a live frame follows on from the one before. */
#include "stage/temporal/temporal.h"

#include "base/alloc.h"
#include "base/error.h"
#include "draw/light_store.h"
#include "scene/take.h"
#include "world/world.h"

#include <string.h>

#define FULL_SAMPLES 8U
#define SETTLING_FRAMES 48U

#define PAUSED_SECONDS 1.0e-6F /* Not 0, which would say that there is no frame before. */

/* Between two frames, more than any of these is a cut. */
#define LONGEST_GAP_SECONDS 1.001
#define LONGEST_MOVE 0.5F     /* Of the distance to what the camera looks at... */
#define SURE_MOVE_METRES 2.0F /* ...if it is also more than this. */
#define WIDEST_TURN_COSINE 0.7F
#define GREATEST_ZOOM 1.5F

skirl_result skl_history_create(skirl_stage *stage) {
    stage->history = skl_alloc(&stage->world->allocator, 1, sizeof *stage->history);
    if (!stage->history) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_history_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->history);
}

skirl_result skirl_stage_cut(skirl_stage *stage) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    stage->history->is_cut = true;
    return SKIRL_OK;
}

void skl_history_compare(skirl_stage *stage, const void *before, const void *now, size_t size) {
    stage->history->edits += memcmp(before, now, size) != 0;
}

static skl_showing showing_of(const skirl_stage *stage) {
    const skirl_world *world = stage->world;
    /* Before its first tick a world shows time 0, whatever its fraction. */
    double seconds = fmax((double)world->ticks - 1 + world->fraction, 0) / world->tick_rate;
    return (skl_showing){seconds, world->snapshots.restores, stage->history->edits,
                         skl_world_light_edits(world), world->tier};
}

static bool is_edited(const skl_showing *now, const skl_showing *before) {
    return now->edits != before->edits || now->light_edits != before->light_edits ||
           now->tier != before->tier;
}

void skl_history_show_scene(skirl_stage *stage, const skirl_scene *scene) {
    uint64_t take = skl_scene_take(scene, stage->own_camera.size == 0);
    stage->history->is_cut |= take != stage->history->take;
    stage->history->take = take;
}

static bool has_jumped(const skirl_camera *camera, const skl_eye *eye, const skl_eye *before) {
    float gaze = skl_length(skl_sub(camera->look_at, camera->position));
    float move = skl_length(skl_sub(eye->position, before->position));
    float zoom = eye->half_span.y / before->half_span.y;
    return move > skl_max(LONGEST_MOVE * gaze, SURE_MOVE_METRES) ||
           skl_dot(eye->forward, before->forward) < WIDEST_TURN_COSINE ||
           skl_max(zoom, 1 / zoom) > GREATEST_ZOOM;
}

static bool sees_the_same(const skl_eye *eye, const skl_eye *before) {
    return skl_length(skl_sub(eye->position, before->position)) == 0 &&
           skl_length(skl_sub(eye->forward, before->forward)) == 0 &&
           eye->half_span.y == before->half_span.y && eye->width == before->width &&
           eye->height == before->height;
}

/* Whether a frame made now would show what the last did. */
static bool stands_still(const skirl_stage *stage) {
    const struct skl_history *history = stage->history;
    skl_showing now = showing_of(stage);
    skl_eye eye = skl_stage_camera_eye(stage);
    return !history->is_cut && now.seconds == history->shown.seconds &&
           now.restores == history->shown.restores && !is_edited(&now, &history->shown) &&
           sees_the_same(&eye, &history->eye);
}

bool skirl_stage_is_settled(const skirl_stage *stage) {
    return !stage || stage->quality != SKIRL_STAGE_LIVE ||
           (stage->history->still_frames >= SETTLING_FRAMES && stands_still(stage));
}

static bool follows_on(const skirl_stage *stage, double gap) {
    const struct skl_history *history = stage->history;
    const skl_eye *eye = &stage->main.eye;
    return stage->quality == SKIRL_STAGE_LIVE && !history->is_cut &&
           eye->width == history->before.width && eye->height == history->before.height &&
           stage->world->snapshots.restores == history->shown.restores && gap >= 0 &&
           gap < LONGEST_GAP_SECONDS && !has_jumped(&stage->set.camera, eye, &history->before);
}

void skl_history_begin(skirl_stage *stage) {
    struct skl_history *history = stage->history;
    bool is_averaged = stage->quality == SKIRL_STAGE_FULL && stage->debug_view == SKIRL_DEBUG_NONE;
    stage->main.samples = is_averaged ? FULL_SAMPLES : 1;

    skl_showing now = showing_of(stage);
    double gap = now.seconds - history->shown.seconds;
    history->before = history->eye;
    bool follows = follows_on(stage, gap);
    bool is_still = follows && stands_still(stage);
    history->was_edited = is_still ? history->was_edited : is_edited(&now, &history->shown);
    stage->elapsed = follows ? skl_max((float)gap, PAUSED_SECONDS) : 0;
    history->frame = follows ? history->frame + 1 : 0;
    history->still_frames = is_still ? skl_min_u32(history->still_frames + 1, SETTLING_FRAMES) : 0;
    history->is_cut = false;
    history->eye = stage->main.eye;
    history->shown = now;
}

skl_relay skl_history_relay(skirl_stage *stage, const skl_shot *shot, const char *label,
                            WGPUTextureFormat format) {
    const char *owners = stage->history->owners[shot->card > 0];
    uint32_t parity = stage->history->frame % 2;
    skl_texture_desc desc = {label, shot->eye.width, shot->eye.height, format, SKL_COMPUTED};
    skl_relay relay = {.before = skl_stage_texture(stage, &owners[1 - parity], &desc, NULL)};
    relay.now = skl_stage_texture(stage, &owners[parity], &desc, NULL);
    return relay;
}
