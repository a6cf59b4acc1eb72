#include "shell.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char fountain[] = "object Floor { @collidable geometry: \"plane\" scale: 8 }\n"
                               "particles Fountain {\n"
                               "  position: [0, 1, 0]\n"
                               "  lifetime: 0.5\n"
                               "  start_size: 0.3\n"
                               "  emission { rate: 600 }\n"
                               "  velocity { speed: 2, spread: 30 }\n"
                               "}\n";

static char folder[64];
static json_t *last_json;

/* The line is its first argument. */
static int run_script(const char *script, const char *line) {
    const char *arguments[] = {"sh", "-c", script, "sh", line, COMMAND_FOLDER, TESTS_FOLDER, NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, (char **)arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int shell_enter_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "/tmp/skirl-test-XXXXXX");
    if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir("work", 0777) != 0 || chdir("work") != 0) {
        return -1;
    }
    shell_write("fountain.holo", fountain);
    return 0;
}

int shell_leave_folder(void **state) {
    (void)state;
    json_decref(last_json);
    last_json = NULL;
    return chdir("/") || run_script("rm -r \"$1\"", folder);
}

void shell_write(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void read_output(const char *path, char *text) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, SHELL_OUTPUT_BYTES - 1, file)] = '\0';
    fclose(file);
}

const shell_result *shell(int status, const char *line) {
    static shell_result result;
    result.status = run_script("PATH=$2:$PATH; TESTS=$3; exec >../out 2>../err; eval \"$1\"", line);
    read_output("../out", result.out);
    read_output("../err", result.err);
    if (result.status != status) {
        fail_msg("`%s` gave %d, not %d:\n%s%s", line, result.status, status, result.out,
                 result.err);
    }
    return &result;
}

/* A shell would have a background job ignore the signal. */
const shell_result *shell_interrupt(const char *command, const char *file) {
    const int ended_by_signal = 128;
    char line[1024];
    snprintf(line, sizeof line,
             "env --default-signal=INT %s & until test -s %s || ! kill -0 $!; do sleep 0.02; done; "
             "kill -INT $!; wait $!",
             command, file);
    return shell(ended_by_signal + SIGINT, line);
}

json_t *shell_json(const char *line) {
    json_decref(last_json);
    last_json = NULL;
    last_json = json_loads(shell(0, line)->out, 0, NULL);
    assert_non_null(last_json);
    return last_json;
}
