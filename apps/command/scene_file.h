/* The scene that a command line names. */
#ifndef APPS_SCENE_FILE_H
#define APPS_SCENE_FILE_H

#include "options.h"

#include <jansson.h>

/* Reads the file or built-in scene, and prints its diagnostics. NULL if it has an error. Its notes
 * are appended to the array `notes`, unless that is NULL. */
skirl_scene *scene_file_read(const command_options *options, json_t *notes);

#endif
