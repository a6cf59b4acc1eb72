#include "video.h"

#include "messages.h"
#include "options.h"
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_FORMAT_ARGUMENTS 24
#define MAX_ARGUMENTS (MAX_FORMAT_ARGUMENTS + 24)

extern char **environ;

struct video_format {
    const char *ending;
    bool needs_even_size;
    const char *arguments[MAX_FORMAT_ARGUMENTS];
    bool has_alpha;
};

/* The 4:2:0 chroma that every player takes, tagged so that none has to guess the matrix. */
#define TO_BT709 "scale=out_color_matrix=bt709,format=yuv420p"
#define TAGS "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"
#define VP9 "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4", "-f", "webm"

static const char padded_to_bt709[] = "pad=ceil(iw/2)*2:ceil(ih/2)*2," TO_BT709;

static const video_format formats[] = {
    {".mp4",
     true,
     {"-vf", padded_to_bt709, TAGS, "-c:v", "libx264", "-crf", "17", "-movflags", "+faststart",
      "-f", "mp4"}},
    {".webm", false, {"-vf", TO_BT709, TAGS, VP9}},
    {".webm", false, {"-vf", "scale=out_color_matrix=bt709,format=yuva420p", TAGS, VP9}, true},
    {".gif", false, {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-f", "gif"}},
};

const video_format *video_format_of(const char *name, bool has_alpha) {
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (output_ends_in(name, formats[i].ending) && formats[i].has_alpha == has_alpha) {
            return &formats[i];
        }
    }
    return NULL;
}

/* Returns an errno value. ffmpeg sees only the temporary file, behind "file:", so that no name is
 * taken for an option or a protocol. */
static int spawn_ffmpeg(video_writer *video, int input) {
    char size[32];
    char rate[32];
    char target[PATH_MAX + sizeof "file:"];
    snprintf(size, sizeof size, "%ux%u", video->width, video->height);
    snprintf(rate, sizeof rate, "%.9g", video->frame_rate);
    snprintf(target, sizeof target, "file:%s", output_temporary_path());
    const char *layout = video->format->has_alpha ? "rgba" : "rgb0";
    /* Without -xerror, ffmpeg exits with 0 when it cannot write the end of the file. */
    const char *arguments[MAX_ARGUMENTS] = {
        "ffmpeg", "-v",          "error", "-xerror",    "-y", "-f", "rawvideo", "-pixel_format",
        layout,   "-video_size", size,    "-framerate", rate, "-i", "pipe:0",
    };
    const char **next = arguments;
    while (*next) {
        next++;
    }
    for (const char *const *argument = video->format->arguments; *argument; argument++) {
        *next++ = *argument;
    }
    *next = target;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    int error = posix_spawnp(&video->ffmpeg, "ffmpeg", &actions, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool start_ffmpeg(video_writer *video) {
    int ends[2];
    if (pipe(ends) != 0) {
        return fail("cannot make a pipe to ffmpeg: %s", strerror(errno));
    }
    /* If ffmpeg held the writing end too, its input would never end. */
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    video->pipe = fdopen(ends[1], "wb");
    int error = video->pipe ? spawn_ffmpeg(video, ends[0]) : errno;
    close(ends[0]);
    if (error != 0) {
        if (video->pipe) {
            fclose(video->pipe);
        }
        return fail("cannot run ffmpeg, which a video needs: %s",
                    error == ENOENT
                        ? "it is not on PATH; install it, or render a sequence such as f_%04d.png"
                        : strerror(error));
    }
    output_set_writer(video->ffmpeg);
    return true;
}

bool video_open(video_writer *video) {
    video->file = output_open(video->path);
    if (!video->file) {
        return false;
    }
    if (!start_ffmpeg(video)) {
        return output_close(video->file, false);
    }
    uint32_t width = video->width + video->width % 2;
    uint32_t height = video->height + video->height % 2;
    if (video->format->needs_even_size && (width != video->width || height != video->height)) {
        print_note("%s needs an even size, so it is padded to %ux%u", video->format->ending, width,
                   height);
    }
    return true;
}

bool video_write(video_writer *video, const uint8_t *pixels) {
    return fwrite(pixels, (size_t)video->width * 4, video->height, video->pipe) == video->height;
}

bool video_close(video_writer *video, bool is_whole) {
    bool stopped_reading = ferror(video->pipe) != 0;
    bool is_abandoned = !is_whole && !stopped_reading;
    if (is_abandoned) {
        kill(video->ffmpeg, SIGKILL);
    }
    stopped_reading |= fclose(video->pipe) != 0;
    int status = 0;
    bool succeeded = waitpid(video->ffmpeg, &status, 0) == video->ffmpeg && status == 0;
    output_set_writer(0);
    if (!is_abandoned && (stopped_reading || !succeeded)) {
        is_whole = fail("ffmpeg failed, so %s was not written", video->path);
    }
    return output_close(video->file, is_whole);
}
