/* skirl render */
#include "drops.h"
#include "messages.h"
#include "output.h"
#include "progress.h"
#include "session.h"
#include "still.h"
#include "video.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMBER_DIGITS 2 /* Of the width in "%04d". */

/* A live picture depends on those before it. So that any range of frames is that of a whole run,
 * each stint of frames has a new stage, which first renders the pre-roll that leads up to it. */
#define STINT_FRAMES 48
#define PRE_ROLL_FRAMES 16

typedef struct render_job {
    const command_options *options;
    skirl_stage_desc picture;
    const video_format *video_format; /* NULL for pictures. */
    bool is_linear;                   /* They are EXR. */
    const char *number;               /* Where a sequence's name has its "%d"; else NULL. */
    char path[PATH_MAX];              /* Of the picture in hand. */
    frame_range frames;
    double start_time; /* Of frame 0. A still is that frame. */

    scene_session session;
    skirl_stage *stage;
    skirl_stage *next_stage; /* While a live one warms up. */
    void *pixels;            /* Floats if it is linear, and else bytes. */
    video_writer video;
    stage_drops drops;
} render_job;

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* "%%" stands for a percent sign, and any other that starts no number is part of the name. */
static const char *find_number(const char *name) {
    for (const char *sign = strchr(name, '%'); sign;
         sign = strchr(sign + 1 + (sign[1] == '%'), '%')) {
        size_t digits = count_digits(sign + 1);
        if (digits <= MAX_NUMBER_DIGITS && sign[1 + digits] == 'd') {
            return sign;
        }
    }
    return NULL;
}

static void unescape(char *name) {
    for (char *pair = strstr(name, "%%"); pair; pair = strstr(pair + 1, "%%")) {
        memmove(pair, pair + 1, strlen(pair));
    }
}

static bool name_frame(render_job *job, uint32_t frame) {
    const char *output = job->options->output;
    char *letter = NULL;
    int width = job->number ? (int)strtol(job->number + 1, &letter, 10) : 0;
    if (!(letter ? output_name(job->path, "%.*s%0*u%s", (int)(job->number - output), output, width,
                               frame, letter + 1)
                 : output_name(job->path, "%s", output))) {
        return false;
    }
    unescape(job->path + (name_in(output) - output));
    output_await(job->path);
    return true;
}

static bool choose_format(render_job *job) {
    const char *output = job->options->output;
    if (!output) {
        return fail("render needs an output: skirl render SCENE -o OUT");
    }
    const char *name = name_in(output);
    job->is_linear = output_ends_in(name, ".exr");
    if (job->is_linear || output_ends_in(name, ".png")) {
        job->number = find_number(name);
        if (!job->number && job->options->frames[0] < job->options->frames[1]) {
            return fail("--frames names several, so -o needs a number in it, such as f_%%04d.png");
        }
        return !job->number || !find_number(job->number + 1) ||
               fail("-o is '%s'; it must have only one place for the frame's number", output);
    }
    bool has_alpha = job->picture.backdrop != SKIRL_BACKDROP_SCENE;
    job->video_format = video_format_of(name, has_alpha);
    return job->video_format || fail("-o is '%s'; it must end in %s", output,
                                     has_alpha ? ".png, .exr or .webm, which can be transparent"
                                               : ".png, .exr, .mp4, .webm or .gif");
}

static void choose_frames(render_job *job) {
    const command_options *options = job->options;
    if (job->video_format || job->number || options_name_frames(options)) {
        job->frames = session_frames(&job->session, options, DEFAULT_LENGTH_SECONDS);
    } else {
        job->start_time = session_moment(&job->session, options);
    }
}

static bool create_stage(render_job *job) {
    skirl_world *world = job->session.world;
    job->picture.quality = options_quality(job->options, world);
    if (!world_ok(world, skirl_stage_create(world, &job->picture, &job->stage))) {
        return false;
    }
    job->pixels = malloc((size_t)job->picture.width * job->picture.height * 4 *
                         (job->is_linear ? sizeof(float) : 1));
    return job->pixels || fail("out of memory for the picture");
}

static bool is_live(const render_job *job) {
    return job->picture.quality == SKIRL_STAGE_LIVE;
}

static double time_of(const render_job *job, int64_t frame) {
    return job->start_time + (double)frame / job->options->frame_rate;
}

static bool shoot(render_job *job, skirl_stage *stage) {
    skirl_world *world = job->session.world;
    return world_ok(world, skirl_stage_show_scene(stage, job->session.scene)) &&
           world_ok(world, job->is_linear ? skirl_stage_render_linear(stage, job->pixels)
                                          : skirl_stage_render(stage, job->pixels));
}

/* Gives the next stint its stage, and that its pre-roll. */
static bool relay_stages(render_job *job, uint32_t frame) {
    skirl_world *world = job->session.world;
    uint32_t frames_left = STINT_FRAMES - frame % STINT_FRAMES;
    if (frames_left == STINT_FRAMES && job->next_stage) {
        skirl_stage_destroy(job->stage);
        job->stage = job->next_stage;
        job->next_stage = NULL;
    }
    if (frames_left > PRE_ROLL_FRAMES || frame + frames_left > job->frames.last) {
        return true;
    }
    return (job->next_stage ||
            world_ok(world, skirl_stage_create(world, &job->picture, &job->next_stage))) &&
           shoot(job, job->next_stage);
}

/* The frames that come before the first that is written. Any before the start show the start. */
static bool lead_up(render_job *job) {
    int64_t first = job->frames.first;
    int64_t start = first - first % STINT_FRAMES - PRE_ROLL_FRAMES;
    double earliest = fmin(skirl_scene_time(job->session.scene), time_of(job, first));
    for (int64_t frame = start; frame < first; frame++) {
        progress_show("leading up", (double)(frame - start) / (double)(first - start));
        bool is_in_stint = frame >= start + PRE_ROLL_FRAMES;
        if (!session_advance(&job->session, fmax(time_of(job, frame), earliest)) ||
            (is_in_stint && !relay_stages(job, (uint32_t)frame)) || !shoot(job, job->stage)) {
            return false;
        }
    }
    return true;
}

static bool render_frame(render_job *job, uint32_t frame) {
    return session_advance(&job->session, time_of(job, frame)) &&
           (!is_live(job) || relay_stages(job, frame)) && shoot(job, job->stage) &&
           world_ok(job->session.world, drops_count(&job->drops, job->stage));
}

static bool write_frame(render_job *job) {
    if (job->video_format) {
        return video_write(&job->video, job->pixels);
    }
    uint32_t width = job->picture.width;
    uint32_t height = job->picture.height;
    return job->is_linear ? still_write_linear(job->path, job->pixels, width, height)
                          : still_write(job->path, job->pixels, width, height);
}

static bool render_frames(render_job *job) {
    if (is_live(job) && !lead_up(job)) {
        return false;
    }
    for (uint32_t frame = job->frames.first; frame <= job->frames.last; frame++) {
        progress_show("rendering", (double)(frame - job->frames.first) / count_frames(job->frames));
        if (!(job->video_format || name_frame(job, frame)) || !render_frame(job, frame) ||
            !write_frame(job)) {
            return false;
        }
    }
    return true;
}

static bool render_video(render_job *job) {
    job->video = (video_writer){
        .path = job->options->output,
        .format = job->video_format,
        .width = job->picture.width,
        .height = job->picture.height,
        .frame_rate = job->options->frame_rate,
    };
    return output_make_folders(job->video.path) && video_open(&job->video) &&
           video_close(&job->video, render_frames(job));
}

/* A path that cannot be written is found before the first frame is rendered. */
static bool render_pictures(render_job *job) {
    return name_frame(job, job->frames.first) && output_prepare(job->path) && render_frames(job);
}

static bool render(render_job *job) {
    choose_frames(job);
    return job->video_format ? render_video(job) : render_pictures(job);
}

static bool print_result(const render_job *job) {
    const command_options *options = job->options;
    skirl_stats stats = session_stats(job->session.world);
    const char *output = job->video_format || job->number ? options->output : job->path;
    progress_erase();
    if (options->json) {
        return print_json(json_pack(
            "{ss si si si ss ss ss so}", "output", output, "frames", (int)count_frames(job->frames),
            "width", (int)job->picture.width, "height", (int)job->picture.height, "backend",
            skirl_backend_name(stats.backend), "tier", skirl_tier_name(stats.tier), "quality",
            quality_names[job->picture.quality], "dropped", drops_as_json(&job->drops)));
    }
    if (!options->quiet) {
        print_text(stdout, output);
        printf(": %u frame%s of %ux%u\n", count_frames(job->frames),
               count_frames(job->frames) == 1 ? "" : "s", job->picture.width, job->picture.height);
    }
    return true;
}

int run_render(const command_options *options) {
    render_job job = {.options = options, .picture = options_stage_desc(options)};
    if (!choose_format(&job)) {
        return EXIT_USAGE;
    }
    bool is_done = session_open(&job.session, options, true) && create_stage(&job) &&
                   render(&job) && print_result(&job);
    free(job.pixels);
    skirl_stage_destroy(job.stage);
    skirl_stage_destroy(job.next_stage);
    session_close(&job.session);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
