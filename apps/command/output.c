#include "output.h"

#include "messages.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_MODE 0666
#define FOLDER_MODE 0777
#define JSON_DIGITS 9

/* Global, for the signal handler. */
static struct {
    const char *given;     /* The name that the user knows. */
    char target[PATH_MAX]; /* Past any symbolic link. */
    char temporary[PATH_MAX];
    char awaited[PATH_MAX];
    struct stat scene; /* Zero if that is no file. */
    volatile sig_atomic_t is_awaited;
    volatile sig_atomic_t is_open;
    volatile sig_atomic_t writer;
} output;

/* stdio is not for signal handlers. */
static void say(const char *text) {
    ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
    (void)ignored;
}

static void on_signal(int number) {
    if (output.writer > 0) {
        kill(output.writer, SIGKILL);
        waitpid(output.writer, NULL, 0);
    }
    say(isatty(STDERR_FILENO) ? "\n" : "");
    say(number == SIGABRT ? "skirl: error: aborted" : "skirl: error: interrupted");
    bool is_removed = output.is_open && unlink(output.temporary) == 0;
    if (is_removed || output.is_awaited) {
        say(", so ");
        say(output.is_awaited ? output.awaited : output.given);
        say(" was not written");
    }
    say("\n");
    raise(number);
}

void output_handle_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof endings / sizeof endings[0]; i++) {
        struct sigaction before;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(endings[i], &action, NULL);
        }
    }
    /* A write that fails should return, so that it can be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void output_protect_scene(const char *path) {
    (void)stat(path, &output.scene);
}

void output_await(const char *path) {
    output.is_awaited = false;
    snprintf(output.awaited, sizeof output.awaited, "%s", path);
    output.is_awaited = true;
}

static bool cannot_write(const char *path) {
    return fail("cannot write %s: %s", path, strerror(errno));
}

bool output_name(char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return length < PATH_MAX || fail("a path has %d bytes; the limit is %d", length, PATH_MAX - 1);
}

/* The new file gets the permissions of the one that it replaces, or those of any new file. */
static bool choose_target(const char *path, mode_t *mode) {
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno != ENOENT) {
            return cannot_write(path);
        }
        mode_t mask = umask(0);
        umask(mask);
        *mode = FILE_MODE & ~mask;
        return output_name(output.target, "%s", path);
    }
    if (!S_ISREG(status.st_mode)) {
        return fail("cannot write %s: it is not a regular file", path);
    }
    if (status.st_dev == output.scene.st_dev && status.st_ino == output.scene.st_ino) {
        return fail("cannot write %s: it is the scene itself", path);
    }
    *mode = status.st_mode & FILE_MODE;
    return (access(path, W_OK) == 0 && realpath(path, output.target)) || cannot_write(path);
}

FILE *output_open(const char *path) {
    mode_t mode = 0;
    if (!choose_target(path, &mode)) {
        return NULL;
    }
    const char *slash = strrchr(output.target, '/');
    int folder_length = slash ? (int)(slash + 1 - output.target) : 0;
    if (!output_name(output.temporary, "%.*s.skirl-XXXXXX", folder_length, output.target)) {
        return NULL;
    }
    output.given = path;
    output.is_open = true;
    int descriptor = mkstemp(output.temporary);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file) {
        cannot_write(path);
        output.is_open = false;
        return NULL;
    }
    fchmod(descriptor, mode);
    return file;
}

const char *output_temporary_path(void) {
    return output.temporary;
}

void output_set_writer(pid_t writer) {
    output.writer = writer;
}

bool output_close(FILE *file, bool is_whole) {
    bool is_written = fflush(file) == 0 && !ferror(file);
    is_written = fclose(file) == 0 && is_written;
    if (is_whole && !(is_written && rename(output.temporary, output.target) == 0)) {
        is_whole = cannot_write(output.given);
    }
    if (!is_whole) {
        unlink(output.temporary);
    } else if (strcmp(output.given, output.awaited) == 0) {
        output.is_awaited = false;
    }
    output.is_open = false;
    return is_whole;
}

bool output_json(const char *path, json_t *value) {
    FILE *file = value || fail("out of memory for %s", path) ? output_open(path) : NULL;
    if (file) {
        json_dumpf(value, file, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS));
        putc('\n', file);
    }
    json_decref(value);
    return file && output_close(file, true);
}

bool output_ends_in(const char *path, const char *ending) {
    const char *own = strrchr(path, '.');
    return own && strcasecmp(own, ending) == 0;
}

bool output_prepare(const char *path) {
    output_await(path);
    FILE *file = output_make_folders(path) ? output_open(path) : NULL;
    if (file) {
        output_close(file, false);
    }
    return file != NULL;
}

bool output_make_folders(const char *path) {
    char folder[PATH_MAX];
    if (!output_name(folder, "%s", path)) {
        return false;
    }
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, FOLDER_MODE) != 0 && errno != EEXIST) {
            return fail("cannot make the folder %s: %s", folder, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}
