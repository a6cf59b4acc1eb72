/* Output files that appear whole or not at all.
 *
 * One is open at a time. It is written under a temporary name beside its own, and then renamed. */
#ifndef APPS_OUTPUT_H
#define APPS_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* Makes Ctrl-C and the like end the writer, remove the unfinished file and say so. */
void output_handle_signals(void);

/* From now on this file is never written, under any name. */
void output_protect_scene(const char *path);

/* Names the file that is being worked for. Until it is in place, Ctrl-C says that it is not. */
void output_await(const char *path);

/* NULL after printing why. `path` lasts until the file is closed. */
FILE *output_open(const char *path);

/* For another process to write to, which is then named here; 0 is none. */
const char *output_temporary_path(void);
void output_set_writer(pid_t writer);

/* Puts the file in place if it is whole, and else removes it. Returns whether it is in place. */
bool output_close(FILE *file, bool is_whole);

/* Takes the reference. */
bool output_json(const char *path, json_t *value);

/* In either case of letters. */
bool output_ends_in(const char *path, const char *ending);

/* Makes a file's folders, finds without touching it whether it could be written, and awaits it. */
bool output_prepare(const char *path);

/* Makes the folders that lead to a file. */
bool output_make_folders(const char *path);

/* Formats a path into PATH_MAX bytes. */
__attribute__((format(printf, 2, 3))) bool output_name(char *path, const char *format, ...);

#endif
