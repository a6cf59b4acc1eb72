/* The scene's camera: its first `camera` block, with the framing for whatever that leaves out. */
#include "scene/reader.h"
#include "scene/take.h"

static const float default_fov = SKL_DEFAULT_FOV;

static const skl_row camera_rows[] = {{"fov field_of_view", SKL_NUMBER, 0, "Vertical.", SKL_FOV},
                                      {0}};

const skl_row skl_camera_module = {
    "camera", SKL_MODULE,
    .help = "The first one counts. With no position it frames the scene, and with no aim it looks "
            "at the middle of it.",
    .rows = camera_rows, .defaults = &default_fov};

void skl_add_camera(skl_reader *reader, skl_block *block) {
    float fov = default_fov;
    skl_read_aim(reader, block);
    skl_read_items(reader, block, (skl_target[]){{&skl_camera_module, &fov}, {0}});
    if (!reader->scene->camera) {
        reader->scene->camera = block->frame;
        reader->scene->fov = fov;
    }
}

void skl_read_camera(skl_reader *reader, skl_block *block) {
    skl_read_frame(reader, block);
    skl_add_camera(reader, block);
    skl_settle_frame(reader, block);
    skl_read_rest(reader, block);
}

static bool is_placed(const skl_frame *frame) {
    return frame && (frame->has_position || frame->moves || is_placed(frame->parent));
}

uint64_t skl_scene_take(const skirl_scene *scene, bool with_camera) {
    const skl_frame *camera = with_camera ? scene->camera : NULL;
    return scene->fingerprint + (camera ? skl_frame_cuts(camera, scene->time) : 0);
}

bool skl_scene_has_camera(const skirl_scene *scene) {
    return is_placed(scene->camera);
}

bool skl_scene_needs_framing(const skirl_scene *scene) {
    return !is_placed(scene->camera) ||
           !skl_is_said(skl_frame_aim(scene->camera, SKL_UNSAID_VECTOR));
}

void skirl_scene_get_camera(const skirl_scene *scene, skirl_camera *camera) {
    if (!scene || !camera) {
        return;
    }
    skirl_camera view = scene->framing;
    const skl_frame *frame = scene->camera;
    if (is_placed(frame)) {
        view.position = frame->world.position;
    }
    if (frame && (is_placed(frame) || !frame->has_rotation)) {
        view.look_at = skl_frame_aim(frame, view.look_at);
        view.fov = isnan(frame->world.fov) ? scene->fov : frame->world.fov;
    }
    if (skl_length(skl_sub(view.look_at, view.position)) == 0) {
        view.look_at = skl_add_scaled(view.position, SKL_FORWARD, 1 + skl_length(view.position));
    }
    skl_give_struct(camera, camera->size, &view, sizeof view);
}
