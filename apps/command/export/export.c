/* skirl export */
#include "command/messages.h"
#include "command/output.h"
#include "command/ply.h"
#include "command/progress.h"
#include "facts.h"
#include "obj.h"

#include "export_script.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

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
           output_json(path, facts_of_sequence(&job->session, job->options->frame_rate)) &&
           output_name(path, "%s/" OBJ_MATERIALS, folder) &&
           (job->parts.count == 0 || obj_write_materials(path, &job->parts));
}

static bool await_file(const export_job *job, uint32_t frame, const char *ending, char *path) {
    bool is_named = output_name(path, "%s/" FRAME_NAME "%s", job->options->output, frame, ending);
    output_await(path);
    return is_named;
}

static bool write_frame(export_job *job, uint32_t frame) {
    const command_options *options = job->options;
    scene_session *session = &job->session;
    bool has_meshes = job->parts.count > 0;
    char path[PATH_MAX];
    return await_file(job, frame, has_meshes ? ".obj" : ".ply", path) &&
           session_capture(session, frame / options->frame_rate) &&
           (!has_meshes || obj_write(path, session, &job->parts)) &&
           (options->what == EXPORT_MESHES ||
            (await_file(job, frame, ".ply", path) && ply_write(options->output, frame, session))) &&
           await_file(job, frame, ".json", path) && output_json(path, facts_of_frame(session));
}

static bool is_of_another_export(const export_job *job, const char *name) {
    static const char stem[] = "frame_";
    if (strncmp(name, stem, strlen(stem)) != 0) {
        return false;
    }
    char *ending = NULL;
    unsigned long frame = strtoul(name + strlen(stem), &ending, 10);
    bool is_outside = frame < job->frames.first || frame > job->frames.last;
    return (strcmp(ending, ".obj") == 0 && (is_outside || job->parts.count == 0)) ||
           (strcmp(ending, ".ply") == 0 && (is_outside || job->options->what == EXPORT_MESHES));
}

/* They are never removed, since the jobs of a split shot share a folder. */
static void note_other_frames(const export_job *job) {
    DIR *folder = opendir(job->options->output);
    if (!folder) {
        return;
    }
    uint32_t count = 0;
    for (const struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        count += is_of_another_export(job, file->d_name);
    }
    closedir(folder);
    if (count > 0) {
        print_note("%s also holds %u frame file%s of another export, which load.py will load too",
                   job->options->output, count, count == 1 ? "" : "s");
    }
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
    if (!options_name_frames(job->options)) {
        note_other_frames(job);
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
