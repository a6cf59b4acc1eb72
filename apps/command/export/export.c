/* skirl export */
#include "command/messages.h"
#include "command/output.h"
#include "command/ply.h"
#include "command/progress.h"
#include "obj.h"

#include "export_script.h"

#include <limits.h>
#include <stdlib.h>

typedef struct export_job {
    const command_options *options;
    scene_session session;
    part_list parts;
    frame_range frames;
} export_job;

static bool write_script(const char *path) {
    FILE *file = output_open(path);
    if (file) {
        fputs((const char *)export_script, file);
    }
    return file && output_close(file, true);
}

/* These do not depend on the frames, so the jobs of a split shot all write the same. */
static bool write_shared_files(const export_job *job) {
    const char *folder = job->options->output;
    char path[PATH_MAX];
    return output_name(path, "%s/load.py", folder) && output_make_folders(path) &&
           write_script(path) && output_name(path, "%s/sequence.json", folder) &&
           output_json(path, json_pack("{sf ss ss}", "fps", job->options->frame_rate, "up", "Y",
                                       "unit", "metre")) &&
           output_name(path, "%s/" OBJ_MATERIALS, folder) &&
           (job->parts.count == 0 || obj_write_materials(path, &job->parts));
}

static bool write_frame(export_job *job, uint32_t frame) {
    const command_options *options = job->options;
    char path[PATH_MAX];
    return session_capture(&job->session, frame / options->frame_rate) &&
           output_name(path, "%s/" FRAME_NAME ".obj", options->output, frame) &&
           (job->parts.count == 0 || obj_write(path, &job->session, &job->parts)) &&
           (options->what == EXPORT_MESHES || ply_write(options->output, frame, &job->session));
}

static bool write_frames(export_job *job) {
    frame_range frames = session_frames(&job->session, job->options, DEFAULT_LENGTH_SECONDS);
    job->frames = frames;
    for (uint32_t frame = frames.first; frame <= frames.last; frame++) {
        progress_show("exporting", (double)(frame - frames.first) / count_frames(frames));
        if (!write_frame(job, frame)) {
            return false;
        }
    }
    return true;
}

static bool choose_parts(export_job *job) {
    const command_options *options = job->options;
    if (options->what == EXPORT_PARTICLES) {
        return true;
    }
    return parts_list(&job->session, options->props, &job->parts) &&
           (job->parts.count > 0 || options->what == EXPORT_ALL ||
            fail("%s has no cloth, rope, soft or rigid body or liquid to export as a mesh",
                 options->operands.items[0]));
}

static bool print_result(const export_job *job) {
    const command_options *options = job->options;
    uint32_t frames = count_frames(job->frames);
    progress_erase();
    if (options->json) {
        json_t *names = json_array();
        for (uint32_t i = 0; i < job->parts.count; i++) {
            json_array_append_new(names, json_string(job->parts.items[i].name));
        }
        return print_json(json_pack("{ss si so sb}", "output", options->output, "frames",
                                    (int)frames, "meshes", names, "particles",
                                    options->what != EXPORT_MESHES));
    }
    if (!options->quiet) {
        print_text(stdout, options->output);
        printf(": %u frame%s of %u mesh%s%s\n", frames, frames == 1 ? "" : "s", job->parts.count,
               job->parts.count == 1 ? "" : "es",
               options->what == EXPORT_MESHES ? "" : " and the particles");
    }
    return true;
}

int run_export(const command_options *options) {
    if (!options->output) {
        fail("export needs a folder: skirl export SCENE -o DIR");
        return EXIT_USAGE;
    }
    export_job job = {options};
    bool is_done = session_open(&job.session, options, false) && choose_parts(&job) &&
                   write_shared_files(&job) && write_frames(&job) && print_result(&job);
    free(job.parts.items);
    session_close(&job.session);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
