/* The grids of voxels into which fluids are drawn. A world's views share them. */
#include "draw/fluids.h"

#include "base/error.h"

#include <string.h>

/* A voxel is as large as a particle, unless the boundary would then need more than these. */
#define VOXELS_PER_PARTICLE 16.0
#define VOXELS_ALWAYS_ALLOWED 2.0e6
#define MOST_VOXELS 12.0e6 /* Their sums fit WebGPU's default limit on a binding. */
#define MOST_VOXELS_A_SIDE 2048.0
#define COARSENING 1.05

static double voxels_along(float extent, double voxel) {
    return fmax(round(extent / voxel), 1);
}

static skl_uvec4 count_voxels(const skl_fluid_outline *outline) {
    skirl_vec3 extent = skl_sub(outline->walls.max, outline->walls.min);
    double most =
        fmin(fmax(VOXELS_PER_PARTICLE * outline->capacity, VOXELS_ALWAYS_ALLOWED), MOST_VOXELS);
    double voxel = outline->spacing;
    for (;;) {
        double x = voxels_along(extent.x, voxel);
        double y = voxels_along(extent.y, voxel);
        double z = voxels_along(extent.z, voxel);
        if (x * y * z <= most && fmax(x, fmax(y, z)) <= MOST_VOXELS_A_SIDE) {
            return (skl_uvec4){(uint32_t)x, (uint32_t)y, (uint32_t)z, (uint32_t)(x * y * z)};
        }
        voxel *= COARSENING;
    }
}

static void release_volume(skl_volume *volume) {
    const WGPUBuffer buffers[] = {volume->sums, volume->wet, volume->states};
    for (size_t i = 0; i < sizeof buffers / sizeof(WGPUBuffer); i++) {
        if (buffers[i]) {
            wgpuBufferRelease(buffers[i]);
        }
    }
    skl_texture_release(&volume->grids[0]);
    skl_texture_release(&volume->grids[1]);
    *volume = (skl_volume){0};
}

static skirl_result make_volume(skl_gpu *gpu, const skl_fluid_outline *outline,
                                skl_volume *volume) {
    skl_uvec4 voxels = count_voxels(outline);
    skl_uvec4 bricks = {skl_divide_up(voxels.x, SKL_BRICK_VOXELS),
                        skl_divide_up(voxels.y, SKL_BRICK_VOXELS),
                        skl_divide_up(voxels.z, SKL_BRICK_VOXELS)};
    bricks.w = bricks.x * bricks.y * bricks.z;
    *volume = (skl_volume){outline->handle, voxels, bricks};
    skl_texture_desc grid = {
        .label = "a fluid's voxels",
        .width = voxels.x,
        .height = voxels.y,
        .depth = voxels.z,
        .format = WGPUTextureFormat_RGBA16Float,
        .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding,
    };
    const uint64_t word = sizeof(uint32_t);
    const WGPUBufferUsage usage = WGPUBufferUsage_Storage;
    SKL_TRY(skl_gpu_texture(gpu, &grid, &volume->grids[0]));
    SKL_TRY(skl_gpu_texture(gpu, &grid, &volume->grids[1]));
    SKL_TRY(skl_gpu_buffer(gpu, "a fluid's voxel sums", 2 * word * voxels.w, usage, &volume->sums));
    SKL_TRY(skl_gpu_buffer(gpu, "a fluid's wet bricks", word * bricks.w, usage, &volume->wet));
    return skl_gpu_buffer(gpu, "a fluid's bricks", word * (SKL_BOUNDS_WORDS + bricks.w), usage,
                          &volume->states);
}

skl_volume *skl_volume_of(skl_drawing *drawing, skirl_fluid fluid) {
    for (uint32_t i = 0; i < SKIRL_MAX_FLUIDS; i++) {
        if (drawing->volumes[i].fluid.id == fluid.id) {
            return &drawing->volumes[i];
        }
    }
    return NULL;
}

/* A restored snapshot can give a handle to a fluid of another size. */
static bool suits_a_fluid(const skl_fluids *fluids, const skl_volume *volume) {
    for (uint32_t i = 0; skl_fluids_outline(fluids, i); i++) {
        const skl_fluid_outline *outline = skl_fluids_outline(fluids, i);
        if (outline->handle.id == volume->fluid.id) {
            skl_uvec4 voxels = count_voxels(outline);
            return memcmp(&voxels, &volume->voxels, sizeof voxels) == 0;
        }
    }
    return false;
}

skirl_result skl_volumes_follow(skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    for (uint32_t i = 0; i < SKIRL_MAX_FLUIDS; i++) {
        skl_volume *volume = &drawing->volumes[i];
        if (volume->fluid.id != 0 && !suits_a_fluid(world->fluids, volume)) {
            release_volume(volume);
        }
    }
    for (uint32_t i = 0; skl_fluids_outline(world->fluids, i); i++) {
        const skl_fluid_outline *outline = skl_fluids_outline(world->fluids, i);
        if (!skl_volume_of(drawing, outline->handle)) {
            skl_volume *unused = skl_volume_of(drawing, (skirl_fluid){0});
            skirl_result result = make_volume(world->gpu, outline, unused);
            if (result != SKIRL_OK) {
                release_volume(unused);
                return result;
            }
        }
    }
    return SKIRL_OK;
}

void skl_volumes_release(skl_drawing *drawing) {
    for (uint32_t i = 0; i < SKIRL_MAX_FLUIDS; i++) {
        release_volume(&drawing->volumes[i]);
    }
    skl_collider_copy_release(&drawing->colliders);
}
