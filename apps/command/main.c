/* The skirl command. */
#include "messages.h"
#include "options.h"
#include "output.h"
#include "progress.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    command_bit bit;
    int (*run)(const command_options *options);
} runners[] = {
    {COMMAND_RENDER, run_render}, {COMMAND_FLIPBOOK, run_flipbook}, {COMMAND_EXPORT, run_export},
    {COMMAND_VIEW, run_view},     {COMMAND_SIM, run_sim},           {COMMAND_CHECK, run_check},
    {COMMAND_BENCH, run_bench},   {COMMAND_INFO, run_info},
};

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
        if (options.operands.count > 0) {
            output_protect_scene(options.operands.items[0]);
        }
        if (options.snapshot_from && options.saved_option) {
            print_note("%s is ignored: a snapshot brings its own seed, tier and substeps",
                       options.saved_option);
        }
        for (size_t i = 0; i < COUNT(runners); i++) {
            if (runners[i].bit == command->bit) {
                status = runners[i].run(&options);
            }
        }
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
        print_help();
        return EXIT_SUCCESS;
    }
    if (strcmp(first, "--version") == 0) {
        puts("skirl " SKIRL_VERSION);
        return EXIT_SUCCESS;
    }
    const command_row *command = options_find_command(first);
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
