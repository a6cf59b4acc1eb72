/* The particles' bounds give a view that surely holds everything. Small pictures of all the frames
 * from there then show how much of it is in use. */
#include "framing.h"

#include "atlas.h"
#include "command/messages.h"
#include "command/progress.h"
#include "command/vectors.h"

#include <float.h>
#include <stdlib.h>

#define SURVEY_PIXELS 160U
#define WIDEST_HALF_SPAN 1.2F /* The tangent of half the field of view. */
#define LENS_SIZES 10.0F      /* An effect is seen from so far that it has little perspective. */
#define STREAK_SECONDS 0.1F   /* A particle may be drawn along so much of its way. */

/* A frame that is fainter than this share of the fullest is judged as if it were not, so that the
 * last sparks alone do not widen the view. */
#define FAINTEST_SHARE 0.25

/* What is broad counts for so much more than a speck, or embers would leave a fire no room. */
#define BREADTH_WEIGHT 48U

typedef struct box {
    skirl_vec3 min, max;
} box;

typedef struct view_axes {
    skirl_vec3 right, down, forward;
} view_axes;

/* A frame's weight, summed over each column and over each row. */
typedef struct profile {
    uint32_t lines[2][SURVEY_PIXELS];
    uint32_t total;
} profile;

static void widen(const skirl_particle *particle, void *user) {
    box *bounds = user;
    skirl_vec3 at = narrowed(particle->position);
    float reach = particle->size + STREAK_SECONDS * length_of(particle->velocity);
    bounds->min = lesser(bounds->min, moved(at, diagonal, -reach));
    bounds->max = greater(bounds->max, moved(at, diagonal, reach));
}

static bool find_bounds(flipbook_subject *subject, box *bounds) {
    skirl_world *world = subject->session.world;
    *bounds = (box){times(diagonal, FLT_MAX), times(diagonal, -FLT_MAX)};
    for (uint32_t frame = 0; frame < subject->frames; frame++) {
        if (!session_capture(&subject->session, subject->start + frame / subject->frame_rate) ||
            !world_ok(world, skirl_capture_visit(world, (skirl_selection){0}, widen, bounds))) {
            return false;
        }
    }
    return subject_rewind(subject);
}

/* As the stage takes them. */
static view_axes axes_of(const skirl_camera *camera) {
    skirl_vec3 forward = unit(between(camera->position, camera->look_at));
    skirl_vec3 right = cross(forward, (skirl_vec3){0, 1, 0});
    right = length_of(right) > 0 ? unit(right) : (skirl_vec3){1, 0, 0};
    return (view_axes){right, cross(forward, right), forward};
}

/* Gives the tangents of a point's angles from the line of sight, to the right and down. */
static void project(const skirl_camera *camera, skirl_vec3 point, float *spans) {
    view_axes axes = axes_of(camera);
    skirl_vec3 offset = between(camera->position, point);
    float depth = fmaxf(dot(offset, axes.forward), 1.0e-6F);
    spans[0] = dot(offset, axes.right) / depth;
    spans[1] = dot(offset, axes.down) / depth;
}

static void zoom_to(skirl_camera *camera, const skirl_vec3 *points, size_t count, float aspect,
                    float filled_share) {
    float half_span = 0;
    for (size_t i = 0; i < count; i++) {
        float spans[2];
        project(camera, points[i], spans);
        half_span = fmaxf(half_span, fmaxf(fabsf(spans[0]) / aspect, fabsf(spans[1])));
    }
    camera->fov = 2 * atanf(fminf(half_span / filled_share, WIDEST_HALF_SPAN));
}

/* An effect is seen level, from +Z. A scene's camera stays where it is, since from elsewhere its
 * walls might hide everything, and turns only toward what is well clear of it. */
static skirl_camera first_view(const flipbook_subject *subject, box bounds) {
    skirl_camera camera = {.size = sizeof camera};
    skirl_vec3 middle = times(moved(bounds.min, bounds.max, 1), 0.5F);
    float size = length_of(between(bounds.min, bounds.max));
    skirl_scene_get_camera(subject->session.scene, &camera);
    if (subject->is_effect) {
        camera.look_at = (skirl_vec3){middle.x, middle.y, 0};
        camera.position = moved(middle, (skirl_vec3){0, 0, 1}, LENS_SIZES * size);
    } else if (length_of(between(camera.position, middle)) > size / 2) {
        camera.look_at = middle;
    }
    skirl_vec3 corners[8];
    for (size_t i = 0; i < COUNT(corners); i++) {
        corners[i] =
            (skirl_vec3){i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y,
                         i & 4 ? bounds.max.z : bounds.min.z};
    }
    zoom_to(&camera, corners, COUNT(corners), 1, 1);
    return camera;
}

static void weigh(uint8_t (*pixels)[SURVEY_PIXELS][4], profile *frame) {
    const uint32_t last = SURVEY_PIXELS - 1;
    for (uint32_t y = 0; y <= last; y++) {
        for (uint32_t x = 0; x <= last; x++) {
            const uint8_t around[] = {pixels[y][x - (x > 0)][3], pixels[y][x + (x < last)][3],
                                      pixels[y - (y > 0)][x][3], pixels[y + (y < last)][x][3]};
            uint32_t least = pixels[y][x][3];
            for (size_t i = 0; i < COUNT(around); i++) {
                least = around[i] < least ? around[i] : least;
            }
            uint32_t weight = pixels[y][x][3] + BREADTH_WEIGHT * least;
            frame->lines[0][x] += weight;
            frame->lines[1][y] += weight;
            frame->total += weight;
        }
    }
}

static bool survey(flipbook_subject *subject, const skirl_camera *camera, profile *profiles) {
    static uint8_t pixels[SURVEY_PIXELS][SURVEY_PIXELS][4];
    skirl_world *world = subject->session.world;
    if (!world_ok(world, skirl_stage_resize(subject->stage, SURVEY_PIXELS, SURVEY_PIXELS)) ||
        !world_ok(world, skirl_stage_set_camera(subject->stage, camera))) {
        return false;
    }
    for (uint32_t frame = 0; frame < subject->frames; frame++) {
        progress_show("framing", (double)frame / subject->frames);
        if (!subject_show(subject, frame) ||
            !world_ok(world, skirl_stage_render(subject->stage, (uint8_t *)pixels))) {
            return false;
        }
        weigh(pixels, &profiles[frame]);
    }
    return subject_rewind(subject);
}

/* The lines of pixels that can be left off one side, which is left, top, right or bottom. Each side
 * may lose a quarter of what is not kept. */
static uint32_t count_spare_lines(const profile *profiles, uint32_t frames, int side, double kept) {
    double fullest = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        fullest = fmax(fullest, profiles[frame].total);
    }
    uint32_t spare = SURVEY_PIXELS;
    for (const profile *own = profiles; own < profiles + frames; own++) {
        double allowed = (1 - kept) / 4 * fmax(own->total, FAINTEST_SHARE * fullest);
        for (uint32_t line = 0; line < spare; line++) {
            allowed -= own->lines[side % 2][side < 2 ? line : SURVEY_PIXELS - 1 - line];
            spare = allowed < 0 ? line : spare;
        }
    }
    return spare;
}

static void close_in(skirl_camera *camera, const uint32_t *spare, float aspect, bool is_effect) {
    view_axes axes = axes_of(camera);
    float distance = length_of(between(camera->position, camera->look_at));
    float pixel = 2 * distance * tanf(camera->fov / 2) / SURVEY_PIXELS;
    float edges[4];
    for (int side = 0; side < 4; side++) {
        edges[side] = (side < 2 ? -pixel : pixel) * (0.5F * SURVEY_PIXELS - (float)spare[side]);
    }
    skirl_vec3 corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = moved(moved(camera->look_at, axes.right, edges[i & 1 ? 2 : 0]), axes.down,
                           edges[i | 1]);
    }
    camera->look_at = times(moved(corners[0], corners[3], 1), 0.5F);
    /* A sprite turns about its middle, so an effect's origin goes there if that wastes little. */
    if (is_effect && fabsf(camera->look_at.x) < (edges[2] - edges[0]) / 6) {
        camera->look_at.x = 0;
    }
    zoom_to(camera, corners, 4, aspect, 1 - 2 * ATLAS_RIM_SHARE);
}

static cell_framing describe(const skirl_camera *camera, float aspect) {
    float half_span = tanf(camera->fov / 2);
    float height = 2 * half_span * length_of(between(camera->position, camera->look_at));
    float spans[2];
    project(camera, (skirl_vec3){0}, spans);
    return (cell_framing){
        *camera,
        {aspect * height, height},
        {0.5F + 0.5F * spans[0] / half_span / aspect, 0.5F + 0.5F * spans[1] / half_span}};
}

static bool fail_as_empty(const flipbook_subject *subject) {
    return fail("%s shows nothing simulated from %g s to %g s%s", subject->name, subject->start,
                subject->start + subject->frames / subject->frame_rate,
                subject->is_effect ? "; a trail, such as contrail or exhaust, emits only when it "
                                     "is moved, so give a scene that moves it"
                                   : "");
}

bool framing_find(flipbook_subject *subject, float aspect, double kept, cell_framing *framing) {
    box bounds;
    if (!find_bounds(subject, &bounds)) {
        return false;
    }
    if (bounds.min.x >= bounds.max.x) {
        return fail_as_empty(subject);
    }
    skirl_camera camera = first_view(subject, bounds);
    profile *profiles = calloc(subject->frames, sizeof *profiles);
    bool is_found = profiles ? survey(subject, &camera, profiles) : fail("out of memory");
    uint32_t spare[4] = {0};
    for (int side = 0; side < 4 && is_found; side++) {
        spare[side] = count_spare_lines(profiles, subject->frames, side, kept);
        is_found = spare[side] < SURVEY_PIXELS || fail_as_empty(subject);
    }
    free(profiles);
    close_in(&camera, spare, aspect, subject->is_effect);
    *framing = describe(&camera, aspect);
    return is_found;
}
