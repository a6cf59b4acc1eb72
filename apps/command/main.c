/* The skirl command. */
#include "messages.h"
#include "options.h"
#include "output.h"
#include "progress.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command_row commands[] = {
    {"render", COMMAND_RENDER, "SCENE -o OUT", 1, 1, "Render a still, a sequence or a video",
     run_render},
    {"sim", COMMAND_SIM, "SCENE", 1, 1, "Simulate without drawing, and print a summary", run_sim},
    {"check", COMMAND_CHECK, "SCENE", 1, 1, "Read and validate, and list what was skipped",
     run_check},
    {"bench", COMMAND_BENCH, "[CASE...]", 0, UINT32_MAX, "Measure speed and memory", run_bench},
    {"info", COMMAND_INFO, "", 0, 0, "Describe this machine, and list what is built in", run_info},
};

static const command_row *find_command(const char *name) {
    nearest_name nearest = nearest_to(name, strlen(name));
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return &commands[i];
        }
        nearest_consider(&nearest, commands[i].name);
    }
    fail_unknown("command", &nearest);
    return NULL;
}

static int run_command(const command_row *command, int count, char **arguments) {
    command_options options;
    int status = EXIT_SUCCESS;
    if (!options_read(command, count, arguments, &options)) {
        status = EXIT_USAGE;
    } else if (options.help) {
        print_command_help(command);
    } else {
        messages_set_quiet(options.quiet);
        progress_set_logged(options.progress);
        status = command->run(&options);
    }
    options_release(&options);
    return status;
}

static int run(int count, char **arguments) {
    if (count == 0) {
        fail("a command is needed");
        return EXIT_USAGE;
    }
    const char *first = arguments[0];
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_help(commands, COUNT(commands));
        return EXIT_SUCCESS;
    }
    if (strcmp(first, "--version") == 0) {
        puts("skirl " SKIRL_VERSION);
        return EXIT_SUCCESS;
    }
    const command_row *command = find_command(first);
    return command ? run_command(command, count - 1, arguments + 1) : EXIT_USAGE;
}

/* With no desktop session, Mesa's layer that prefers the display's GPU prints errors of its own. */
static void quieten_mesa(void) {
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("MESA_VK_DEVICE_SELECT") && !getenv("DRI_PRIME")) {
        setenv("NODEVICE_SELECT", "1", false);
    }
}

int main(int count, char **arguments) {
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    quieten_mesa();
    output_handle_signals();
    int status = run(count - 1, arguments + 1);
    if (status == EXIT_USAGE) {
        fputs("See `skirl --help`.\n", stderr);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail("cannot write the result: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
