/* The scene that a command line names. */
#ifndef APPS_SCENE_FILE_H
#define APPS_SCENE_FILE_H

#include "assets/assets.h"
#include "options.h"

#include <jansson.h>

/* Reads the file, the built-in scene or one that plays the built-in effect, and prints its
 * diagnostics. NULL if it has an error. They are also added to `report`, unless that is NULL. */
skirl_scene *scene_file_read(const command_options *options, json_t *report);

/* The same, but they are also given to a function, as is each model and image file. */
typedef void scene_hearer(const skirl_diagnostic *diagnostic, void *user);
skirl_scene *scene_file_listen(const command_options *options, scene_hearer *hear,
                               asset_hearer *hear_file, void *user);

/* Whether that is a built-in effect's name, and no file's or built-in scene's. */
bool scene_file_names_effect(const char *name);

/* Appends to the report's array "notes" or "errors". */
void scene_file_report(json_t *report, const skirl_diagnostic *diagnostic);

#endif
