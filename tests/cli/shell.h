/* Running the skirl command as a user does: from a shell, in an empty folder. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

#include "support/support.h"

#include <jansson.h>

#define SHELL_OUTPUT_BYTES 16384

typedef struct shell_result {
    int status;
    char out[SHELL_OUTPUT_BYTES];
    char err[SHELL_OUTPUT_BYTES];
} shell_result;

/* The folder starts with fountain.holo: a floor, and "Fountain", which emits 600 particles a
 * second that live for half of one. */
int shell_enter_folder(void **state);
int shell_leave_folder(void **state);
#define SHELL_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, shell_enter_folder, shell_leave_folder)
#define SHELL_LONG_TEST(function)                                                                  \
    { #function, function, shell_enter_folder, shell_leave_folder, &test_long_backends[0] }

/* In a line, $TESTS is this folder. */
#define EVERYTHING "\"$TESTS/everything.holo\" "

/* Quoted for the shell. */
#define AWKWARD_NAME "'-a \"b\" $(touch c) 火花 é:%s'\\''d'"

void shell_write(const char *path, const char *text);

/* Fails unless the line exits with that status. The result lasts until the next call. */
const shell_result *shell(int status, const char *line);

/* Presses Ctrl-C on a command once a file has something in it, and expects that to end it. */
const shell_result *shell_interrupt(const char *command, const char *file);

/* What a line that succeeds prints. It lasts until the next call. */
json_t *shell_json(const char *line);

#endif
