/* What a scene exports as meshes: each part is a named object with a material of that name. */
#ifndef APPS_EXPORT_PARTS_H
#define APPS_EXPORT_PARTS_H

#include "command/session.h"
#include "mesh.h"

#define PART_NAME_BYTES 64 /* Blender keeps no more. */

typedef struct export_part {
    char name[PART_NAME_BYTES]; /* One word, and unlike any other part's. */
    skirl_body_look_desc look;
    bool breaks;
    skirl_fluid fluid; /* Or else it is a run of the scene's objects, such as `instances` make. */
    uint32_t first_object, object_count;
} export_part;

typedef struct part_list {
    export_part *items;
    uint32_t count;
} part_list;

/* Free the items even if it fails. Props are the objects that are not simulated. */
bool parts_list(const scene_session *session, bool has_props, part_list *parts);

/* What a fluid is to be painted with. A gas's is faint. */
skirl_color part_fluid_color(const scene_session *session, const skirl_scene_entry *entry);

/* Replaces the mesh with the part as it is in the world's capture. */
bool part_build(const scene_session *session, const export_part *part, triangle_mesh *mesh);

#endif
