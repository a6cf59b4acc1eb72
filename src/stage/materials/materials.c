/* The rows of the table of materials: a scene's, and a host's. */
#include "stage/materials/library.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "world/world.h"

skirl_result skl_materials_create(skirl_stage *stage) {
    const skirl_allocator *allocator = &stage->world->allocator;
    struct skl_materials *all = stage->materials = skl_alloc(allocator, 1, sizeof *all);
    if (!all || !SKL_RESERVE(allocator, all->rows, all->row_capacity, 1)) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    all->textures = skl_handles_make(allocator, SKL_HANDLE_TEXTURE, sizeof(skl_image *));
    all->materials = skl_handles_make(allocator, SKL_HANDLE_MATERIAL, sizeof(uint32_t));
    /* Two stages may have one world. */
    all->textures.salt = all->materials.salt = skl_hash((uint32_t)(uintptr_t)all);
    all->rows[all->row_count++] = (skl_look_row){skirl_mesh_look_defaults(), .holds = 1};
    all->has_changed = true;
    return SKIRL_OK;
}

void skl_materials_release(skirl_stage *stage) {
    const skirl_allocator *allocator = &stage->world->allocator;
    struct skl_materials *all = stage->materials;
    if (!all) {
        return;
    }
    for (skl_grade grade = 0; grade < SKL_GRADES; grade++) {
        if (all->samplers[grade]) {
            wgpuSamplerRelease(all->samplers[grade]);
        }
    }
    for (uint32_t i = 0; i < SKL_BANKS; i++) {
        skl_texture_release(&all->banks[i].array);
    }
    skl_texture_release(&all->table);
    while (all->pictures) {
        skl_picture *next = all->pictures->next;
        skl_free(allocator, all->pictures);
        all->pictures = next;
    }
    if (all->rows) {
        skl_handles_free(&all->textures);
        skl_handles_free(&all->materials);
    }
    skl_free(allocator, all->rows);
    skl_free(allocator, all);
}

static void free_if_unused(skirl_stage *stage, uint32_t index) {
    skl_look_row *row = &stage->materials->rows[index];
    if (row->look.size > 0 && row->holds == 0 && !row->is_shown) {
        for (skirl_map map = 0; map < SKIRL_MAX_MAPS; map++) {
            skl_drop_picture(stage, row->maps[map]);
        }
        *row = (skl_look_row){0};
        stage->materials->has_changed = true;
    }
}

/* The first run of so many free rows. */
static skirl_result find_room(skirl_stage *stage, uint32_t count, uint32_t *first) {
    struct skl_materials *all = stage->materials;
    uint32_t start = 1;
    for (uint32_t i = 1; i < all->row_count && i < start + count; i++) {
        start = all->rows[i].look.size > 0 ? i + 1 : start;
    }
    if (start + count - 1 > SKIRL_MAX_STAGE_MATERIALS) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_LIMIT,
                        "the stage has too many materials: the limit is %u",
                        SKIRL_MAX_STAGE_MATERIALS);
    }
    if (!SKL_RESERVE(&stage->world->allocator, all->rows, all->row_capacity, start + count)) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a material");
    }
    all->row_count = skl_max_u32(all->row_count, start + count);
    *first = start;
    return SKIRL_OK;
}

/* Nothing uses it yet. */
static skirl_result fill_row(skirl_stage *stage, uint32_t index, const skirl_mesh_look_desc *look,
                             const skl_image *const *maps) {
    skl_look_row *row = &stage->materials->rows[index];
    *row = (skl_look_row){*look};
    stage->materials->has_changed = true;
    for (skirl_map map = 0; map < SKIRL_MAX_MAPS; map++) {
        row->maps[map] = skl_hold_picture(stage, maps[map]);
        if (maps[map] && !row->maps[map]) {
            free_if_unused(stage, index);
            return SKL_OUT_OF_MEMORY(&stage->world->error, "a texture");
        }
    }
    return SKIRL_OK;
}

void skl_materials_begin_scene(skirl_stage *stage) {
    for (uint32_t i = 0; i < stage->materials->row_count; i++) {
        stage->materials->rows[i].is_shown = false;
    }
}

void skl_materials_end_scene(skirl_stage *stage) {
    for (uint32_t i = 0; i < stage->materials->row_count; i++) {
        free_if_unused(stage, i);
    }
}

static bool is_plain(const skl_scene_part *part) {
    bool has_maps = false;
    for (skirl_map map = 0; map < SKIRL_MAX_MAPS; map++) {
        has_maps |= part->maps[map] != NULL;
    }
    return !has_maps && part->look.transmission == 0 && !part->look.two_sided;
}

/* Marks a run that is there already. */
static bool show_again(struct skl_materials *all, uint64_t hash, uint32_t count, uint32_t *first) {
    uint32_t start = 1;
    while (start < all->row_count && all->rows[start].hash != hash) {
        start++;
    }
    for (uint32_t i = 0; start < all->row_count && i < count; i++) {
        all->rows[start + i].is_shown = true;
    }
    *first = start < all->row_count ? start : 0;
    return *first != 0;
}

skirl_result skl_materials_take(skirl_stage *stage, const skl_scene_part *part, uint32_t *row) {
    *row = 0;
    if (is_plain(part)) {
        return SKIRL_OK;
    }
    /* An instance has these of its own, so those that differ only in them share a row. */
    skirl_mesh_look_desc look = part->look;
    look.color = look.emissive = (skirl_color){0};
    look.roughness = look.metallic = 0;
    uint64_t hash = skl_hash_look(&look, part->maps, 0) | 1;
    if (!show_again(stage->materials, hash, 1, row)) {
        SKL_TRY(find_room(stage, 1, row));
        SKL_TRY(fill_row(stage, *row, &look, part->maps));
        stage->materials->rows[*row].hash = hash;
        stage->materials->rows[*row].is_shown = true;
    }
    return SKIRL_OK;
}

skirl_result skl_materials_take_body(skirl_stage *stage, const skirl_scene *scene, uint32_t object,
                                     uint32_t *first_row) {
    uint32_t count = skl_scene_part_count(scene, object);
    uint64_t hash = count;
    *first_row = 0;
    for (uint32_t i = 0; i < count; i++) {
        skl_scene_part part = skl_scene_part_of(scene, object, i);
        if (count == 1 && is_plain(&part)) {
            return SKIRL_OK;
        }
        hash = skl_hash_look(&part.look, part.maps, hash) | 1;
    }
    if (show_again(stage->materials, hash, count, first_row)) {
        return SKIRL_OK;
    }
    SKL_TRY(find_room(stage, count, first_row));
    for (uint32_t i = 0; i < count; i++) {
        skl_scene_part part = skl_scene_part_of(scene, object, i);
        SKL_TRY(fill_row(stage, *first_row + i, &part.look, part.maps));
        stage->materials->rows[*first_row + i].is_shown = true;
    }
    stage->materials->rows[*first_row].hash = hash;
    return SKIRL_OK;
}

uint32_t skl_material_traits(const skirl_stage *stage, uint32_t row) {
    const skl_look_row *own = &stage->materials->rows[row];
    const skirl_mesh_look_desc *look = &own->look;
    bool has_alpha = skl_recipe_of(own, SKL_ROLE_COLOR).has_alpha;
    return (has_alpha && look->cutout > 0 ? SKL_MATERIAL_CUT_OUT : 0U) |
           (look->two_sided ? SKL_MATERIAL_TWO_SIDED : 0U) |
           (own->maps[SKIRL_MAP_EMISSIVE] ? SKL_MATERIAL_GLOWS_UNEVENLY : 0U) |
           (has_alpha && look->blends ? SKL_MATERIAL_GLASS : 0U) |
           (look->transmission > 0 ? SKL_MATERIAL_GLASS | SKL_MATERIAL_TRANSMITS : 0U);
}

uint32_t skl_materials_traits(const skirl_stage *stage) {
    return stage->materials->traits;
}

void skirl_stage_material_init(skirl_stage_material_desc *desc, size_t size) {
    skirl_stage_material_desc defaults = {0};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_stage_material_create(skirl_stage *stage, const skirl_stage_material_desc *desc,
                                         skirl_stage_material *material) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    struct skl_materials *all = stage->materials;
    skirl_error *error = &stage->world->error;
    SKL_TRY(SKL_REQUIRE(error, material));
    material->id = 0;
    skirl_stage_material_desc full = skirl_stage_material_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_stage_material", desc, &full));
    skirl_mesh_look_desc look;
    SKL_TRY(skl_take_mesh_look(full.look, &look, error));
    const skl_image *maps[SKIRL_MAX_MAPS] = {0};
    for (uint32_t map = 0; map <= SKIRL_MAP_METALLIC; map++) {
        const skl_image **held =
            (const skl_image **)skl_handles_find(&all->textures, full.maps[map].id);
        if (full.maps[map].id != 0 && !held) {
            return SKL_FAIL(error, SKIRL_ERROR_STALE_HANDLE,
                            "the texture in maps[%u] is gone, or is not this stage's", map);
        }
        maps[map] = held ? *held : NULL;
    }
    if (!skl_handles_reserve(&all->materials, 1)) {
        return SKL_OUT_OF_MEMORY(error, "a material");
    }
    uint32_t row = 0;
    SKL_TRY(find_room(stage, 1, &row));
    SKL_TRY(fill_row(stage, row, &look, maps));
    all->rows[row].holds = 1;
    *(uint32_t *)skl_handles_add(&all->materials, &material->id) = row;
    return SKIRL_OK;
}

static skirl_result find_row(skirl_stage *stage, skirl_stage_material material, uint32_t *row) {
    const uint32_t *found = skl_handles_find(&stage->materials->materials, material.id);
    if (!found) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_STALE_HANDLE,
                        "the material is gone, or is not this stage's");
    }
    *row = *found;
    return SKIRL_OK;
}

skirl_result skirl_stage_material_destroy(skirl_stage *stage, skirl_stage_material material) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    uint32_t row = 0;
    SKL_TRY(find_row(stage, material, &row));
    skl_handles_remove(&stage->materials->materials, skl_handle_slot(material.id));
    skl_materials_drop(stage, row);
    return SKIRL_OK;
}

skirl_result skl_materials_use(skirl_stage *stage, skirl_stage_material material,
                               skirl_mesh_look_desc *look, uint32_t *row) {
    *row = 0;
    SKL_TRY(material.id != 0 ? find_row(stage, material, row) : SKIRL_OK);
    skl_look_row *own = &stage->materials->rows[*row];
    own->holds += *row != 0;
    *look = own->look;
    return SKIRL_OK;
}

void skl_materials_drop(skirl_stage *stage, uint32_t row) {
    if (row != 0) {
        stage->materials->rows[row].holds--;
        free_if_unused(stage, row);
    }
}
