/* A cache of bind groups, of fixed size and set-associative, so that it never allocates.
 *
 * An entry holds a reference to each resource in its key. Otherwise a new resource could take a
 * released one's address, and be given its group. */
#include "base/alloc.h"
#include "base/error.h"
#include "gpu/frame.h"
#include "gpu/programs.h"

#define SET_COUNT 128
#define WAYS 8
#define ENTRY_COUNT ((size_t)SET_COUNT * WAYS)

typedef struct group_key {
    const skl_program *program;
    skl_binding bindings[SKL_MAX_SLOTS]; /* With no gaps. */
} group_key;

typedef struct group_entry {
    WGPUBindGroup group; /* NULL: free. */
    uint64_t hash;
    uint64_t last_frame;
} group_entry;

struct skl_bind_groups {
    group_entry entries[ENTRY_COUNT];
    group_key keys[ENTRY_COUNT]; /* Apart, so that a sweep of the entries reads little. */
};

static void change_references(const group_key *key, void (*buffer)(WGPUBuffer),
                              void (*texture)(WGPUTextureView)) {
    for (uint32_t i = 0; i < key->program->slot_count; i++) {
        if (key->bindings[i].buffer) {
            buffer(key->bindings[i].buffer);
        }
        if (key->bindings[i].texture) {
            texture(key->bindings[i].texture);
        }
    }
}

static void evict(skl_bind_groups *cache, size_t index) {
    if (cache->entries[index].group) {
        wgpuBindGroupRelease(cache->entries[index].group);
        change_references(&cache->keys[index], wgpuBufferRelease, wgpuTextureViewRelease);
        cache->entries[index] = (group_entry){0};
    }
}

skirl_result skl_bind_groups_create(skl_gpu *gpu) {
    gpu->bind_groups = skl_alloc(gpu->allocator, 1, sizeof *gpu->bind_groups);
    return gpu->bind_groups ? SKIRL_OK : SKL_OUT_OF_MEMORY(gpu->error, "bind groups");
}

void skl_bind_groups_destroy(skl_gpu *gpu) {
    for (size_t i = 0; gpu->bind_groups && i < ENTRY_COUNT; i++) {
        evict(gpu->bind_groups, i);
    }
    skl_free(gpu->allocator, gpu->bind_groups);
}

void skl_bind_groups_forget(skl_gpu *gpu, uint64_t frames) {
    for (size_t i = 0; i < ENTRY_COUNT; i++) {
        if (gpu->frame_number - gpu->bind_groups->entries[i].last_frame > frames) {
            evict(gpu->bind_groups, i);
        }
    }
}

/* Moves the offsets of dynamic slots out of the key, into `bound`. */
static skirl_result make_key(skl_gpu *gpu, const skl_binding *bindings, group_key *key,
                             skl_bound *bound) {
    const skl_program_desc *desc = &key->program->desc;
    bound->offset_count = 0;
    for (uint32_t i = 0; i < key->program->slot_count; i++) {
        uint32_t slot = key->program->used_slots[i];
        skl_binding binding = bindings[slot];
        if (!binding.buffer && !binding.texture && !binding.sampler) {
            return SKL_FAIL(gpu->error, SKIRL_ERROR_INVALID, "slot %u of %s is empty", slot,
                            desc->label);
        }
        if (binding.buffer && binding.bytes == 0) {
            binding.bytes = wgpuBufferGetSize(binding.buffer) - binding.offset;
        }
        if (skl_slot_is_dynamic(desc->slots[slot])) {
            bound->offsets[bound->offset_count++] = (uint32_t)binding.offset;
            binding.offset = 0;
        }
        key->bindings[i] = binding;
    }
    return SKIRL_OK;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ value) * golden_ratio;
    return hash ^ (hash >> 32);
}

static uint64_t hash_key(const group_key *key) {
    uint64_t hash = mix(0, (uintptr_t)key->program);
    for (uint32_t i = 0; i < key->program->slot_count; i++) {
        const skl_binding *binding = &key->bindings[i];
        hash = mix(hash, (uintptr_t)binding->buffer ^ (uintptr_t)binding->texture);
        hash = mix(hash, binding->offset ^ (binding->bytes << 32));
    }
    return hash;
}

static bool same_key(const group_key *a, const group_key *b) {
    if (a->program != b->program) {
        return false;
    }
    for (uint32_t i = 0; i < a->program->slot_count; i++) {
        const skl_binding *x = &a->bindings[i];
        const skl_binding *y = &b->bindings[i];
        if (x->buffer != y->buffer || x->offset != y->offset || x->bytes != y->bytes ||
            x->texture != y->texture || x->sampler != y->sampler) {
            return false;
        }
    }
    return true;
}

static skirl_result make_group(skl_gpu *gpu, const group_key *key, WGPUBindGroup *group) {
    const skl_program *program = key->program;
    WGPUBindGroupEntry entries[SKL_MAX_SLOTS];
    for (uint32_t i = 0; i < program->slot_count; i++) {
        const skl_binding *binding = &key->bindings[i];
        if (binding->buffer && binding->bytes == 0) {
            return SKL_FAIL(gpu->error, SKIRL_ERROR_INVALID, "slot %u of %s has no bytes",
                            program->used_slots[i], program->desc.label);
        }
        entries[i] = (WGPUBindGroupEntry){
            .binding = program->used_slots[i],
            .buffer = binding->buffer,
            .offset = binding->offset,
            .size = binding->bytes,
            .sampler = binding->sampler,
            .textureView = binding->texture,
        };
    }
    WGPUBindGroupDescriptor descriptor = {
        .label = skl_string_view(program->desc.label),
        .layout = program->layout,
        .entryCount = program->slot_count,
        .entries = entries,
    };
    skl_device_begin_catching(gpu->device);
    *group = wgpuDeviceCreateBindGroup(gpu->device->handle, &descriptor);
    skirl_result result = skl_device_end_catching(gpu->device, program->desc.label, gpu->error);
    if (result != SKIRL_OK) {
        wgpuBindGroupRelease(*group);
    }
    return result;
}

/* A free entry of the set, or else the one that has gone unused the longest. */
static size_t choose_victim(const skl_bind_groups *cache, size_t first) {
    size_t victim = first;
    for (size_t i = first; i < first + WAYS; i++) {
        if (!cache->entries[i].group) {
            return i;
        }
        if (cache->entries[i].last_frame < cache->entries[victim].last_frame) {
            victim = i;
        }
    }
    return victim;
}

skirl_result skl_bind_groups_find(skl_gpu *gpu, const skl_program *program,
                                  const skl_binding *bindings, skl_bound *bound) {
    skl_bind_groups *cache = gpu->bind_groups;
    group_key key = {.program = program};
    SKL_TRY(make_key(gpu, bindings, &key, bound));
    uint64_t hash = hash_key(&key);
    size_t first = (size_t)(hash % SET_COUNT) * WAYS;
    for (size_t i = first; i < first + WAYS; i++) {
        group_entry *entry = &cache->entries[i];
        if (entry->group && entry->hash == hash && same_key(&key, &cache->keys[i])) {
            entry->last_frame = gpu->frame_number;
            bound->group = entry->group;
            return SKIRL_OK;
        }
    }
    SKL_TRY(make_group(gpu, &key, &bound->group));
    change_references(&key, wgpuBufferAddRef, wgpuTextureViewAddRef);
    size_t victim = choose_victim(cache, first);
    evict(cache, victim);
    cache->keys[victim] = key;
    cache->entries[victim] = (group_entry){bound->group, hash, gpu->frame_number};
    return SKIRL_OK;
}
