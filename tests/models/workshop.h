/* Writes small models and images in a folder of its own, and reads scenes that name them. */
#ifndef TESTS_MODELS_WORKSHOP_H
#define TESTS_MODELS_WORKSHOP_H

#include "base/error.h"
#include "base/vector.h"
#include "scene/parts.h"
#include "support/support.h"

#define RED 0xFF0000FFU
#define BLUE 0xFFFF0000U

/* Scenes lie in its folder "set", which is not the current one. */
int workshop_open(void);
int workshop_close(void);

void write_bytes(const char *path, const void *bytes, size_t count);
SKL_PRINTF(2) void write_text(const char *path, const char *format, ...);

/* Of one colour. A name that ends in "png" is one, and any other is a JPEG. */
void write_image(const char *path, int width, int height, uint32_t color);

/* Meshes 0 and 1 are unit cubes with those materials, whose faces have vertices of their own. Mesh
 * 2 has no material. `rest` is more of the JSON. A GLB has a red PNG in buffer view 4. */
void write_gltf(const char *path, const char *nodes, const char *rest);
#define ONE_CUBE "{\"mesh\": 0}"
#define TWO_PLAIN "\"materials\": [{}, {}]"

/* A metre square in XZ, in two halves that share no vertex. */
void write_sheet(const char *path);

/* It must have no error. `workshop_notes` then has "line:column id: message" for each note. */
SKL_PRINTF(1) skirl_scene *workshop_read(const char *format, ...);
extern char workshop_notes[8192];
extern int workshop_opened; /* Files that were asked for. */

/* Each file's tests. */
void a_gltf_keeps_its_nodes_and_materials(void **state);
void maps_come_from_files_or_from_within(void **state);
void an_obj_takes_its_materials_from_its_mtl(void **state);
void keys_change_a_models_looks(void **state);
void paths_are_taken_as_people_type_them(void **state);
void what_is_named_often_is_loaded_once(void **state);
void a_bad_model_gets_a_note_and_a_box(void **state);
void a_bad_texture_gets_a_note_and_a_chequer(void **state);
void a_model_cut_anywhere_is_noted(void **state);
void a_huge_texture_is_reduced(void **state);
void a_model_is_a_collider(void **state);
void a_model_is_a_cloth_that_holds_at_its_seams(void **state);
void a_model_is_a_soft_or_a_rigid_body(void **state);
void fragments_keep_a_models_uvs(void **state);
void a_snapshot_notices_a_changed_model(void **state);

#endif
