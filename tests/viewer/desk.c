#include "desk.h"

#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_MS 120000
#define LOOK_MS 20
#define MAX_WORDS 64
#define MAX_LINE_BYTES 16384

/* Words of the header of Xvfb's screen file, which is in the XWD format. */
enum { XWD_HEADER_BYTES = 0, XWD_ROW_BYTES = 12, XWD_COLORS = 19, XWD_COLOR_BYTES = 12 };

static char folder[] = "/tmp/skirl viewer XXXXXX";
static pid_t server;

static void apply_setting(const char *setting) {
    if (strchr(setting, '=')) {
        putenv((char *)setting);
    } else {
        unsetenv(setting);
    }
}

/* `out` gets the end of a pipe from its stdout. It cannot outlive the test. */
static pid_t spawn(const char *const *words, const char *const *settings, const char *errors,
                   int *out) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGINT, SIG_DFL); /* A shell's background job inherits it ignored. */
        dup2(ends[1], STDOUT_FILENO);
        dup2(open(errors, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR), STDERR_FILENO);
        for (; settings && *settings; settings++) {
            apply_setting(*settings);
        }
        execvp(words[0], (char *const *)words);
        perror(words[0]);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    *out = ends[0];
    return pid;
}

static const char *read_text(const char *path) {
    static char *text;
    SDL_free(text);
    text = SDL_LoadFile(path, NULL);
    assert_non_null(text);
    return text;
}

/* False at the end of the stream, or of the patience. */
static bool read_line(int stream, char *line) {
    for (size_t length = 0; length < MAX_LINE_BYTES; length++) {
        struct pollfd wait = {.fd = stream, .events = POLLIN};
        if (poll(&wait, 1, PATIENCE_MS) != 1 || read(stream, &line[length], 1) != 1) {
            return false;
        }
        if (line[length] == '\n') {
            line[length] = '\0';
            return true;
        }
    }
    return false;
}

static int await_exit(pid_t pid) {
    int status = 0;
    Uint64 start = SDL_GetTicks();
    while (waitpid(pid, &status, WNOHANG) == 0) {
        assert_true(SDL_GetTicks() - start < PATIENCE_MS);
        SDL_Delay(1);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void desk_open(void) {
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    int out = -1;
    server = spawn(WORDS("Xvfb", "-displayfd", "1", "-screen", "0", "480x270x24", "-fbdir", ".",
                         "-nolisten", "tcp", "-noreset", "-nocursor", "-extension", "GLX"),
                   NULL, "server.log", &out);
    char display[1 + MAX_LINE_BYTES] = ":";
    if (!read_line(out, display + 1)) {
        fail_msg("Xvfb did not start: %s", read_text("server.log"));
    }
    setenv("DISPLAY", display, true);
    setenv("SDL_VIDEO_DRIVER", "x11", true);
    setenv("XDG_RUNTIME_DIR", folder, true);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void desk_close(void) {
    if (server > 0) {
        kill(server, SIGTERM);
        await_exit(server);
        nftw(folder, remove_entry, MAX_WORDS, FTW_DEPTH | FTW_PHYS);
    }
}

void desk_write(const char *path, const char *text) {
    assert_true(SDL_SaveFile(path, text, strlen(text)));
}

void desk_do(const char *words) {
    char *copy = strdup(words);
    const char *split[MAX_WORDS] = {"xdotool", strtok(copy, " ")};
    for (size_t i = 2; i < MAX_WORDS - 1; i++) {
        split[i] = strtok(NULL, " ");
    }
    int out = -1;
    int status = await_exit(spawn(split, NULL, "xdotool.log", &out));
    close(out);
    free(copy);
    if (status != 0) {
        fail_msg("xdotool %s: %s", words, read_text("xdotool.log"));
    }
}

bool desk_is_color(const uint8_t rgb[3], desk_color color) {
    static const uint8_t ranges[][3][2] = {
        [RED] = {{130, 255}, {0, 90}, {0, 90}},
        [GREEN] = {{0, 90}, {130, 255}, {0, 90}},
        [BLUE] = {{0, 90}, {0, 90}, {130, 255}},
        [YELLOW] = {{110, 255}, {110, 255}, {0, 70}},
        [WHITE] = {{200, 255}, {200, 255}, {200, 255}},
        [MAROON] = {{55, 80}, {5, 30}, {5, 35}},
    };
    for (size_t i = 0; i < 3; i++) {
        if (rgb[i] < ranges[color][i][0] || rgb[i] > ranges[color][i][1]) {
            return false;
        }
    }
    return true;
}

static int percent_on_screen(SDL_Rect box, desk_color color) {
    const Uint32 *header = (const Uint32 *)read_text("Xvfb_screen0");
    const uint8_t *rows = (const uint8_t *)header + SDL_Swap32BE(header[XWD_HEADER_BYTES]) +
                          SDL_Swap32BE(header[XWD_COLORS]) * XWD_COLOR_BYTES;
    int count = 0;
    for (int y = box.y; y < box.y + box.h; y++) {
        for (int x = box.x; x < box.x + box.w; x++) {
            const uint8_t *bgr = rows + y * SDL_Swap32BE(header[XWD_ROW_BYTES]) + 4 * x;
            count += desk_is_color((uint8_t[]){bgr[2], bgr[1], bgr[0]}, color);
        }
    }
    return 100 * count / (box.w * box.h);
}

static void await_percent(SDL_Rect box, desk_color color, int least, int most) {
    for (Uint64 start = SDL_GetTicks();; SDL_Delay(LOOK_MS)) {
        int percent = percent_on_screen(box, color);
        if (percent >= least && percent <= most) {
            return;
        }
        if (SDL_GetTicks() - start > PATIENCE_MS) {
            fail_msg("%d%% of the box at %d, %d has colour %d, and not %d%% to %d%%", percent,
                     box.x, box.y, color, least, most);
        }
    }
}

void desk_await_least(SDL_Rect box, desk_color color, int percent) {
    await_percent(box, color, percent, 100);
}

void desk_await_most(SDL_Rect box, desk_color color, int percent) {
    await_percent(box, color, 0, percent);
}

desk_program program_start(const char *const *arguments, const char *const *settings) {
    static unsigned runs;
    const char *words[MAX_WORDS] = {COMMAND_PATH};
    for (size_t i = 0; arguments[i]; i++) {
        words[i + 1] = arguments[i];
    }
    desk_program program = {0};
    snprintf(program.errors, sizeof program.errors, "errors-%u.log", runs++);
    program.pid = spawn(words, settings, program.errors, &program.out);
    return program;
}

json_t *program_await(desk_program *program, const char *event) {
    char line[MAX_LINE_BYTES];
    while (read_line(program->out, line)) {
        json_decref(program->line);
        program->line = json_loads(line, 0, NULL);
        assert_non_null(program->line);
        const char *name = json_string_value(json_object_get(program->line, "event"));
        if (!event || (name && strcmp(name, event) == 0)) {
            return program->line;
        }
    }
    fail_msg("no line '%s' came; the program said: %s", event ? event : "",
             program_errors(program));
    return NULL;
}

void program_take_window(desk_program *program) {
    program_await(program, "start");
    char words[MAX_LINE_BYTES];
    snprintf(words, sizeof words,
             "search --all --onlyvisible --pid %d --name Skirl windowmove 0 0 windowfocus --sync",
             (int)program->pid);
    desk_do(words);
}

void program_limit_files(const desk_program *program, unsigned long bytes) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = bytes > 0 ? bytes : limit.rlim_cur;
    assert_int_equal(syscall(SYS_prlimit64, program->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

const char *program_errors(const desk_program *program) {
    return read_text(program->errors);
}

int program_end(desk_program *program) {
    int status = await_exit(program->pid);
    close(program->out);
    json_decref(program->line);
    program->line = NULL;
    program->pid = 0;
    assert_true(status >= 0);
    return status;
}
