/* The stage's copies of images. They stay, since an array is filled again when its size changes. */
#include "stage/materials/library.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include <string.h>

const skl_image *skl_hold_picture(skirl_stage *stage, const skl_image *image) {
    if (!image) {
        return NULL;
    }
    struct skl_materials *all = stage->materials;
    skl_picture *picture = all->pictures;
    while (picture && picture->image.hash != image->hash) {
        picture = picture->next;
    }
    if (!picture) {
        size_t bytes = skl_image_bytes(&image->plain);
        picture = skl_alloc(&stage->world->allocator, 1, sizeof *picture + bytes);
        if (!picture) {
            return NULL;
        }
        *picture = (skl_picture){*image, 0, all->pictures};
        picture->image.plain.pixels = memcpy(picture + 1, image->plain.pixels, bytes);
        all->pictures = picture;
    }
    picture->holds++;
    return &picture->image;
}

void skl_drop_picture(skirl_stage *stage, const skl_image *image) {
    skl_picture *picture = (skl_picture *)image;
    if (!picture || --picture->holds > 0) {
        return;
    }
    skl_picture **link = &stage->materials->pictures;
    while (*link != picture) {
        link = &(*link)->next;
    }
    *link = picture->next;
    skl_free(&stage->world->allocator, picture);
}

skirl_result skirl_texture_create(skirl_stage *stage, const skirl_image *image,
                                  skirl_texture *texture) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(SKL_REQUIRE(error, texture));
    texture->id = 0;
    SKL_TRY(skl_check_image(image, error));
    skl_handles *textures = &stage->materials->textures;
    skl_image measured = skl_measure_image(*image);
    const skl_image *held =
        skl_handles_reserve(textures, 1) ? skl_hold_picture(stage, &measured) : NULL;
    if (!held) {
        return SKL_OUT_OF_MEMORY(error, "a texture");
    }
    *(const skl_image **)skl_handles_add(textures, &texture->id) = held;
    return SKIRL_OK;
}

skirl_result skirl_texture_destroy(skirl_stage *stage, skirl_texture texture) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skl_handles *textures = &stage->materials->textures;
    const skl_image **held = (const skl_image **)skl_handles_find(textures, texture.id);
    if (!held) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_STALE_HANDLE,
                        "the texture is gone, or is not this stage's");
    }
    skl_drop_picture(stage, *held);
    skl_handles_remove(textures, skl_handle_slot(texture.id));
    return SKIRL_OK;
}
