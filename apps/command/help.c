/* What --help prints, from the tables of commands and options. */
#include "options.h"

#include <stdio.h>

#define NAME_COLUMNS 28

static void print_row(const char *name, const char *rest, const char *help) {
    int used = printf("  %s %s", name, rest);
    if (used >= NAME_COLUMNS) {
        putchar('\n');
        used = 0;
    }
    printf("%*s%s\n", NAME_COLUMNS - used, "", help);
}

static void print_option(const option_row *row) {
    char names[NAME_COLUMNS];
    snprintf(names, sizeof names, "%s%s%s", row->short_name ? row->short_name : "",
             row->short_name ? ", " : "", row->name);
    print_row(names, row->value ? row->value : "", row->help);
}

static void print_common_options(void) {
    puts("\nCommon options:");
    for (const option_row *row = option_rows; row->name; row++) {
        if (row->commands == COMMAND_ANY) {
            print_option(row);
        }
    }
}

void print_help(void) {
    puts("Usage: skirl COMMAND [OPTION...]\n\nCommands:");
    for (const command_row *row = command_rows; row->name; row++) {
        print_row(row->name, row->usage, row->summary);
    }
    print_common_options();
    puts(
        "\nSCENE is a file, or a built-in scene that `skirl info` lists.\n"
        "`skirl COMMAND --help` gives a command's own options, and `skirl --version` the version.");
}

void print_command_help(const command_row *command) {
    printf("Usage: skirl %s %s%s[OPTION...]\n\n%s.\n", command->name, command->usage,
           *command->usage ? " " : "", command->summary);
    const char *heading = "\nOptions:\n";
    for (const option_row *row = option_rows; row->name; row++) {
        if (row->commands != COMMAND_ANY && (row->commands & command->bit)) {
            fputs(heading, stdout);
            heading = "";
            print_option(row);
        }
    }
    print_common_options();
}
