/* Materials and their textures. What is drawn knows its material by a row of a table. Row 0 has no
 * maps, and is no glass. */
#ifndef SKL_STAGE_MATERIALS_MATERIALS_H
#define SKL_STAGE_MATERIALS_MATERIALS_H

#include "scene/parts.h"
#include "skirl/stage_materials.h"
#include "stage/pass.h"

enum {
    SKL_MATERIAL_CUT_OUT = 1,
    SKL_MATERIAL_TWO_SIDED = 2,
    SKL_MATERIAL_GLASS = 4, /* Even if its colour is opaque. */
    SKL_MATERIAL_TRANSMITS = 8,
    SKL_MATERIAL_GLOWS_UNEVENLY = 16
};

skirl_result skl_materials_create(skirl_stage *stage);
void skl_materials_release(skirl_stage *stage);

/* A scene's rows are taken between these two calls, and the second frees the last scene's. */
void skl_materials_begin_scene(skirl_stage *stage);
void skl_materials_end_scene(skirl_stage *stage);
skirl_result skl_materials_take(skirl_stage *stage, const skl_scene_part *part, uint32_t *row);

/* A row for each of the object's parts, one after another; or 0 if its body's look says all. */
skirl_result skl_materials_take_body(skirl_stage *stage, const skirl_scene *scene, uint32_t object,
                                     uint32_t *first_row);

/* Checks a host's handle, and holds its row until that is dropped. */
skirl_result skl_materials_use(skirl_stage *stage, skirl_stage_material material,
                               skirl_mesh_look_desc *look, uint32_t *row);
void skl_materials_drop(skirl_stage *stage, uint32_t row);

uint32_t skl_material_traits(const skirl_stage *stage, uint32_t row);

/* Those that any row has, as of the last update. */
uint32_t skl_materials_traits(const skirl_stage *stage);

/* Once a frame, before anything is drawn: brings the device up to date. */
void skl_materials_update(skirl_stage *stage);

/* Binds what maps.wgsl needs, and sets MAPS. */
void skl_stage_add_materials(skirl_stage *stage, skl_pass *pass);

/* Binds what glazing.wgsl needs, with the lights and the shadows. */
void skl_stage_add_glazing(skirl_stage *stage, const skl_shot *shot, skl_pass *pass);

/* Before glass is drawn over `lit`, outside the render pass; and then for transmission.wgsl. */
void skl_stage_copy_backdrop(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit);
void skl_stage_add_transmission(skirl_stage *stage, skl_pass *pass);

#endif
