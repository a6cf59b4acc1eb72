/* A view of the scene for when it has no camera. It frames the subject, not the ground or the sky.
 */
#include "scene/reader.h"

#include "base/maths.h"

#define SIZE_CLASSES 64    /* Each holds things up to twice as large as the one before. */
#define METRE_CLASS 16     /* That of things just under a metre across. */
#define BACKDROP_RATIO 4   /* Larger than this, times all that is smaller, a thing is backdrop. */
#define GROUND_FLATNESS 10 /* Wider than this, times its height, a thing is ground. */
#define WATCHED_SECONDS 4.0
#define TIME_SAMPLES 8
#define ASPECT 1.5F
#define MARGIN 1.08F

typedef struct scene_survey {
    skl_box all;
    skl_box effects;
    skl_box ground;
    skl_box bodies[SIZE_CLASSES];
    uint32_t counts[SIZE_CLASSES];
    uint32_t body_count;
    float lowest_source;
} scene_survey;

static skirl_vec3 size_of(skl_box box) {
    return skl_sub(box.max, box.min);
}

static skirl_vec3 corner_of(skl_box box, int corner) {
    return (skirl_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}

static skl_box place_box(skl_box box, float scale, skirl_quat rotation, skirl_vec3 position) {
    skl_box placed = skl_empty_box();
    for (int corner = 0; corner < 8 && !skl_box_is_empty(box); corner++) {
        skirl_vec3 point =
            skl_add_scaled(position, skl_rotate(rotation, corner_of(box, corner)), scale);
        placed = skl_box_union(placed, (skl_box){point, point});
    }
    return placed;
}

static void add_object(scene_survey *survey, const skl_object *object) {
    skirl_scene_object shown = skl_object_in_world(object);
    if (!shown.visible) {
        return;
    }
    shown.scale.y = shown.shape == SKIRL_PRIMITIVE_PLANE ? 0 : shown.scale.y;
    skl_box own = skl_box_round((skirl_vec3){0}, skl_scale(shown.scale, 0.5F));
    skl_box box = place_box(own, 1, shown.rotation, shown.position);
    skirl_vec3 size = size_of(box);
    survey->all = skl_box_union(survey->all, box);
    if (skl_min(size.x, size.z) > GROUND_FLATNESS * size.y) {
        survey->ground = skl_box_union(survey->ground, box);
        return;
    }
    int exponent = 0;
    (void)frexpf(skl_length(size), &exponent);
    int size_class = (int)skl_clamp((float)(exponent + METRE_CLASS), 0, SIZE_CLASSES - 1);
    survey->bodies[size_class] = skl_box_union(survey->bodies[size_class], box);
    survey->counts[size_class]++;
    survey->body_count++;
}

static void add_source(scene_survey *survey, const skl_source *source) {
    skl_box box = place_box(source->reach, source->play.scale, source->frame->world.rotation,
                            skl_source_position(source));
    survey->all = skl_box_union(survey->all, box);
    if (!source->is_layer) {
        survey->lowest_source = skl_min(survey->lowest_source, skl_source_position(source).y);
        survey->effects = skl_box_union(survey->effects, box);
    }
}

static void survey_moment(const skirl_scene *scene, bool only_moving, scene_survey *survey) {
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const skl_object *object = scene->objects.items[i];
        if (!only_moving || object->frame->moves) {
            add_object(survey, object);
        }
    }
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        const skl_emitter *emitter = scene->emitters.items[i];
        if (emitter->plays) {
            add_source(survey, &emitter->source);
        }
    }
    for (uint32_t i = 0; i < scene->cues.count; i++) {
        add_source(survey, scene->cues.items[i]);
    }
}

static double watched_seconds(const skirl_scene *scene) {
    double seconds = 0;
    for (uint32_t i = 0; i < scene->moving_frames.count; i++) {
        const skl_frame *frame = scene->moving_frames.items[i];
        const skl_animation *animation = frame->path ? frame->path : frame->keyframes;
        seconds = fmax(seconds, animation ? animation->delay + animation->duration : 0);
    }
    /* Just short of the end, where a loop is back at its start. */
    return seconds > 0 ? fmin(seconds * 0.999, SKIRL_MAX_LIFETIME) : WATCHED_SECONDS;
}

/* From small things to large, until most are in and the next are far larger. */
static skl_box find_subject(const scene_survey *survey) {
    skl_box subject = survey->effects;
    if (!skl_box_is_empty(survey->ground)) {
        /* What falls through the ground is not seen. */
        float lowest_seen = skl_min(survey->ground.min.y, survey->lowest_source);
        subject.min.y = skl_max(subject.min.y, lowest_seen);
    }
    uint32_t taken = 0;
    for (int i = 0; i < SIZE_CLASSES; i++) {
        bool is_backdrop =
            taken * 2 >= survey->body_count && !skl_box_is_empty(subject) &&
            ldexpf(0.5F, i - METRE_CLASS) > BACKDROP_RATIO * skl_length(size_of(subject));
        if (!is_backdrop) {
            subject = skl_box_union(subject, survey->bodies[i]);
            taken += survey->counts[i];
        }
    }
    if (skl_box_is_empty(subject)) {
        return survey->all;
    }
    bool is_ground_near =
        !skl_box_is_empty(survey->ground) &&
        subject.min.y - survey->ground.max.y < BACKDROP_RATIO * skl_length(size_of(subject));
    if (is_ground_near) {
        subject.min.y = skl_min(subject.min.y, survey->ground.max.y);
        if (skl_length(size_of(survey->ground)) < 1.5F * skl_length(size_of(subject))) {
            subject = skl_box_union(subject, survey->ground);
        }
    }
    return subject;
}

/* From the front, a little above and to the right, as near as keeps every corner in view. */
static skirl_camera fit_camera(skl_box subject, float fov) {
    skirl_vec3 back = skl_normalize((skirl_vec3){0.3F, 0.36F, 1}, SKL_FORWARD);
    skirl_vec3 right = skl_normalize(skl_cross((skirl_vec3){0, 1, 0}, back), SKL_FORWARD);
    skirl_vec3 up = skl_cross(back, right);
    skirl_vec3 centre = skl_mix3(subject.min, subject.max, 0.5F);
    float slope = (float)(skl_sin(fov / 2.0) / skl_cos(fov / 2.0)) / MARGIN;
    float distance = 0.1F;
    for (int corner = 0; corner < 8; corner++) {
        skirl_vec3 offset = skl_sub(corner_of(subject, corner), centre);
        float across = skl_max(fabsf(skl_dot(offset, right)) / ASPECT, fabsf(skl_dot(offset, up)));
        distance = skl_max(distance, skl_dot(offset, back) + across / slope);
    }
    distance = skl_min(distance, (float)SKL_MAX_MAGNITUDE / 2);
    return (skirl_camera){sizeof(skirl_camera), skl_add_scaled(centre, back, distance), centre,
                          fov};
}

void skl_frame_scene(skirl_scene *scene) {
    scene_survey survey = {skl_empty_box(), skl_empty_box(), skl_empty_box(),
                           .lowest_source = INFINITY};
    for (int i = 0; i < SIZE_CLASSES; i++) {
        survey.bodies[i] = skl_empty_box();
    }
    survey_moment(scene, false, &survey);
    if (skl_box_is_empty(survey.all)) {
        survey.all = skl_box_round((skirl_vec3){0}, (skirl_vec3){1, 1, 1});
    }
    scene->bounds = survey.all;
    double seconds = watched_seconds(scene);
    for (int i = 1; i <= TIME_SAMPLES && scene->moving_frames.count > 0; i++) {
        skl_scene_pose(scene, seconds * i / TIME_SAMPLES);
        survey_moment(scene, true, &survey);
    }
    skl_scene_pose(scene, 0);
    scene->framing =
        fit_camera(find_subject(&survey), scene->camera ? scene->fov : SKL_DEFAULT_FOV);
}

void skl_scene_get_bounds(const skirl_scene *scene, skirl_vec3 *min, skirl_vec3 *max) {
    *min = scene->bounds.min;
    *max = scene->bounds.max;
}
