/* Prints the man page's commands and options, as roff. */
#include "command/options.h"

#include <stdio.h>

static const char opening[] =
    ".TH SKIRL 1 \"\" \"Skirl " SKIRL_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "skirl \\- simulate, render and view particles, fluids, cloth and debris\n"
    ".SH SYNOPSIS\n"
    "\\fBskirl\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...]\n.br\n"
    "\\fBskirl \\-\\-version\\fR\n"
    ".SH DESCRIPTION\n"
    "Runs the Skirl library with no game.\n"
    "\\fISCENE\\fR is a scene file, or a built-in scene that \\fBskirl info\\fR lists.\n"
    "An option's value may also follow \\fB=\\fR, and \\fB\\-\\-\\fR ends the options.\n"
    "Defaults are in brackets.\n"
    ".SH COMMANDS\n";

static void print_text(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\') {
            putchar('\\');
        }
        putchar(*text == '\\' ? 'e' : *text);
    }
    fputs(after, stdout);
}

static void print_option(const option_row *row) {
    puts(".TP");
    if (row->short_name) {
        print_text("\\fB", row->short_name, "\\fR, ");
    }
    print_text("\\fB", row->name, "\\fR");
    if (row->value) {
        print_text(" \\fI", row->value, "\\fR");
    }
    print_text("\n\\&", row->help, "\n");
}

static void print_command(const command_row *command) {
    print_text(".SS \"skirl ", command->name, *command->usage ? " " : "");
    print_text("", command->usage, "\"\n");
    print_text("\\&", command->summary, ".\n");
    for (const option_row *row = option_rows; row->name; row++) {
        if (row->commands != COMMAND_ANY && (row->commands & command->bit)) {
            print_option(row);
        }
    }
}

/* A build without WebGPU has no stage, and so no names. */
static void print_stage_names(void) {
    if (!skirl_stage_feature_name(0)) {
        return;
    }
    puts(".SH \"THE STAGE\"\n.TP\nFeatures, for \\fB\\-\\-without\\fR");
    for (uint32_t i = 0; skirl_stage_feature_name(i); i++) {
        print_text(i > 0 ? ", " : "", skirl_stage_feature_name(i), "");
    }
    puts("\n.TP\nNames, for \\fB\\-\\-debug\\-view\\fR");
    for (skirl_debug_view view = 0; skirl_debug_view_name(view); view++) {
        print_text(view > 0 ? ", " : "", skirl_debug_view_name(view), "");
    }
    putchar('\n');
}

int main(void) {
    fputs(opening, stdout);
    for (const command_row *command = command_rows; command->name; command++) {
        print_command(command);
    }
    puts(".SH \"COMMON OPTIONS\"");
    for (const option_row *row = option_rows; row->name; row++) {
        if (row->commands == COMMAND_ANY) {
            print_option(row);
        }
    }
    print_stage_names();
    return fflush(stdout) != 0;
}
