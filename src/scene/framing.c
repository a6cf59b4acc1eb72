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
#define CENTRING_PASSES 3
#define ASPECT 1.5F /* The narrowest picture that shows all of the subject. */
#define MARGIN 1.15F
#define LEAST_SHOWN 0.5F /* The share of the subject's box that is in view, however empty. */
#define FAINTEST 0.05F   /* The opacity of an object that is not worth framing. */
#define NEAREST 0.1F     /* Metres. */

typedef enum thing_kind { BODY, GROUND, EFFECT, FLUID, LAYER } thing_kind;

typedef struct thing {
    thing_kind kind;
    skl_box box;
    float base; /* The height from which an effect plays. */
} thing;

typedef void thing_visitor(thing seen, void *user);

typedef struct scene_survey {
    skl_box of_kind[LAYER + 1];
    skl_box bodies[SIZE_CLASSES];
    uint32_t counts[SIZE_CLASSES];
    uint32_t body_count;
    float lowest_source;
} scene_survey;

/* The four sides of a view, each pushed out until the subject is within it. */
typedef struct view_fit {
    skl_box subject;
    skirl_vec3 centre;
    skirl_vec3 sides[4]; /* Right, left, top and bottom. Each has 1 along the line of sight. */
    float reaches[4];
} view_fit;

static skirl_vec3 size_of(skl_box box) {
    return skl_sub(box.max, box.min);
}

static float diameter_of(skl_box box) {
    return skl_length(size_of(box));
}

static thing object_thing(const skirl_scene_object *shown) {
    skl_box box = skl_object_box(shown);
    skirl_vec3 size = size_of(box);
    return (thing){skl_min(size.x, size.z) > GROUND_FLATNESS * size.y ? GROUND : BODY, box};
}

static thing source_thing(const skl_source *source) {
    skirl_vec3 position = skl_source_position(source);
    skl_box box =
        skl_box_placed(source->reach, source->play.scale, source->frame->world.rotation, position);
    return (thing){source->is_layer || source->is_weather ? LAYER : EFFECT, box, position.y};
}

static void visit_moment(const skirl_scene *scene, bool only_moving, thing_visitor *visit,
                         void *user) {
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const skl_object *object = scene->objects.items[i];
        if (only_moving && !object->frame->moves) {
            continue;
        }
        skirl_scene_object shown = skl_object_in_world(object);
        if (object->body) {
            visit((thing){BODY, object->body->reach}, user);
        } else if (shown.visible && shown.color.a > FAINTEST) {
            visit(object_thing(&shown), user);
        }
    }
    for (uint32_t i = 0; i < scene->lands.count; i++) {
        visit((thing){GROUND, skl_land_box(scene, i)}, user);
    }
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        const skl_emitter *emitter = scene->emitters.items[i];
        if (emitter->plays && !emitter->is_silent) {
            visit(source_thing(&emitter->source), user);
        }
    }
    for (uint32_t i = 0; i < scene->cues.count; i++) {
        visit(source_thing(scene->cues.items[i]), user);
    }
    for (uint32_t i = 0; i < scene->fluids.count; i++) {
        const skl_scene_fluid *fluid = scene->fluids.items[i];
        visit((thing){FLUID, fluid->reach}, user);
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

static void visit_later_moments(const skirl_scene *scene, thing_visitor *visit, void *user) {
    double seconds = watched_seconds(scene);
    for (int i = 1; i <= TIME_SAMPLES && scene->moving_frames.count > 0; i++) {
        skl_scene_pose(scene, seconds * i / TIME_SAMPLES);
        visit_moment(scene, true, visit, user);
    }
    skl_scene_pose(scene, 0);
}

static void survey_thing(thing seen, void *user) {
    scene_survey *survey = user;
    survey->of_kind[seen.kind] = skl_box_union(survey->of_kind[seen.kind], seen.box);
    if (seen.kind == EFFECT) {
        survey->lowest_source = skl_min(survey->lowest_source, seen.base);
    }
    if (seen.kind == BODY) {
        int exponent = 0;
        (void)frexpf(diameter_of(seen.box), &exponent);
        int size_class = (int)skl_clamp((float)(exponent + METRE_CLASS), 0, SIZE_CLASSES - 1);
        survey->bodies[size_class] = skl_box_union(survey->bodies[size_class], seen.box);
        survey->counts[size_class]++;
        survey->body_count++;
    }
}

static skl_box everything(const scene_survey *survey) {
    skl_box all = skl_empty_box();
    for (int kind = 0; kind <= LAYER; kind++) {
        all = skl_box_union(all, survey->of_kind[kind]);
    }
    return skl_box_is_empty(all) ? skl_box_round((skirl_vec3){0}, (skirl_vec3){1, 1, 1}) : all;
}

/* From small things to large, until most are in and the next are far larger. */
static skl_box add_bodies(const scene_survey *survey, skl_box subject) {
    uint32_t taken = 0;
    for (int i = 0; i < SIZE_CLASSES; i++) {
        bool is_backdrop = taken * 2 >= survey->body_count && !skl_box_is_empty(subject) &&
                           ldexpf(0.5F, i - METRE_CLASS) > BACKDROP_RATIO * diameter_of(subject);
        if (!is_backdrop) {
            subject = skl_box_union(subject, survey->bodies[i]);
            taken += survey->counts[i];
        }
    }
    return subject;
}

static skl_box find_subject(const scene_survey *survey) {
    skl_box ground = survey->of_kind[GROUND];
    skl_box subject = survey->of_kind[EFFECT];
    if (!skl_box_is_empty(ground)) {
        /* What falls through the ground is not seen. */
        subject.min.y = skl_max(subject.min.y, skl_min(ground.min.y, survey->lowest_source));
    }
    subject = add_bodies(survey, skl_box_union(subject, survey->of_kind[FLUID]));
    if (skl_box_is_empty(subject)) {
        return everything(survey);
    }
    if (skl_boxes_are_apart(subject, survey->of_kind[LAYER])) {
        /* Weather that reaches the subject is seen without being framed. */
        subject = skl_box_union(subject, survey->of_kind[LAYER]);
    }
    if (skl_box_is_empty(ground)) {
        return subject;
    }
    if (subject.min.y - ground.max.y < BACKDROP_RATIO * diameter_of(subject)) {
        subject.min.y = skl_min(subject.min.y, ground.max.y);
    }
    return diameter_of(ground) < diameter_of(subject) ? skl_box_union(subject, ground) : subject;
}

static void fit_box(view_fit *fit, skl_box box) {
    for (int corner = 0; corner < 8; corner++) {
        skirl_vec3 offset = skl_sub(skl_box_corner(box, corner), fit->centre);
        for (int side = 0; side < 4; side++) {
            fit->reaches[side] = skl_max(fit->reaches[side], skl_dot(offset, fit->sides[side]));
        }
    }
}

/* Particles seldom reach the corners of their box, so the ellipsoid within it is kept in view. A
 * layer is an upright cylinder. */
static void fit_round(view_fit *fit, skl_box box, bool is_cylinder) {
    skirl_vec3 offset = skl_sub(skl_mix3(box.min, box.max, 0.5F), fit->centre);
    for (int side = 0; side < 4; side++) {
        skirl_vec3 half = skl_mul(skl_scale(size_of(box), 0.5F), fit->sides[side]);
        float bulge = is_cylinder ? hypotf(half.x, half.z) + fabsf(half.y) : skl_length(half);
        fit->reaches[side] = skl_max(fit->reaches[side], skl_dot(offset, fit->sides[side]) + bulge);
    }
}

/* Each thing of the subject is kept in view, with the ground under it. */
static void fit_thing(thing seen, void *user) {
    view_fit *fit = user;
    skl_box box = seen.box;
    box.min.y = seen.kind == EFFECT ? skl_max(box.min.y, fit->subject.min.y) : box.min.y;
    if (skl_box_is_empty(box) ||
        diameter_of(skl_box_union(fit->subject, box)) > diameter_of(fit->subject)) {
        return;
    }
    if (seen.kind == EFFECT || seen.kind == LAYER) {
        fit_round(fit, box, seen.kind == LAYER);
    } else {
        fit_box(fit, box);
    }
    skirl_vec3 foot = skl_mix3(box.min, box.max, 0.5F);
    foot.y = fit->subject.min.y;
    fit_box(fit, (skl_box){foot, foot});
}

static void fit_subject(const skirl_scene *scene, view_fit *fit) {
    fit_box(fit, skl_box_round(fit->centre, skl_scale(size_of(fit->subject), LEAST_SHOWN / 2)));
    visit_moment(scene, false, fit_thing, fit);
    visit_later_moments(scene, fit_thing, fit);
}

/* From the front, a little above and to the right, as near as keeps the subject in view. */
static skirl_camera fit_camera(const skirl_scene *scene, skl_box subject, float fov) {
    skirl_vec3 back = skl_normalize((skirl_vec3){0.3F, 0.45F, 1}, SKL_FORWARD);
    skirl_vec3 right = skl_normalize(skl_cross((skirl_vec3){0, 1, 0}, back), SKL_FORWARD);
    skirl_vec3 up = skl_cross(back, right);
    float tall = (float)(skl_sin(fov / 2.0) / skl_cos(fov / 2.0)) / MARGIN;
    float wide = tall * ASPECT;
    skirl_camera camera = {.size = sizeof camera, .fov = fov};
    /* A subject that is too wide to fill the height is centred by closing the top and bottom in. */
    float filled = 0;
    for (int pass = 0; pass < CENTRING_PASSES && filled < 1; pass++) {
        view_fit fit = {subject,
                        skl_mix3(subject.min, subject.max, 0.5F),
                        {skl_add_scaled(back, right, 1 / wide),
                         skl_add_scaled(back, right, -1 / wide), skl_add_scaled(back, up, 1 / tall),
                         skl_add_scaled(back, up, -1 / tall)}};
        fit_subject(scene, &fit);
        const float *reach = fit.reaches;
        camera.look_at = skl_add_scaled(fit.centre, right, (reach[0] - reach[1]) / 2 * wide);
        camera.look_at = skl_add_scaled(camera.look_at, up, (reach[2] - reach[3]) / 2 * tall);
        float distance = skl_max(reach[0] + reach[1], reach[2] + reach[3]) / 2;
        distance = skl_clamp(distance, NEAREST, (float)SKL_MAX_MAGNITUDE / 2);
        camera.position = skl_add_scaled(camera.look_at, back, distance);
        filled = skl_clamp((reach[2] + reach[3]) / 2 / distance, 0.25F, 1);
        tall *= filled;
    }
    return camera;
}

void skl_frame_scene(skirl_scene *scene) {
    scene_survey survey = {.lowest_source = INFINITY};
    for (int kind = 0; kind <= LAYER; kind++) {
        survey.of_kind[kind] = skl_empty_box();
    }
    for (int i = 0; i < SIZE_CLASSES; i++) {
        survey.bodies[i] = skl_empty_box();
    }
    visit_moment(scene, false, survey_thing, &survey);
    visit_later_moments(scene, survey_thing, &survey);
    float fov = scene->camera ? scene->fov : SKL_DEFAULT_FOV;
    scene->framing = fit_camera(scene, find_subject(&survey), fov);
}
