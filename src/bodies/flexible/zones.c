#include "bodies/flexible/zones.h"

#include "fields/broad_phase.h"

#include <stdlib.h>

/* A seam has few links for its particles, so its patches are small, to share them out. */
#define SEAM_PARTICLES 512U
#define NO_END UINT32_MAX

typedef struct ranked {
    float key;
    uint32_t particle;
} ranked;

static int compare_ranks(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->particle > b->particle) - (a->particle < b->particle);
}

/* Cuts across the longest side until the parts fit. */
static void bisect(const skl_rest *rests, ranked *list, uint32_t length, uint32_t *zones,
                   uint32_t *count) {
    uint32_t parts = skl_divide_up(length, SKL_PATCH_PARTICLES);
    if (parts <= 1) {
        for (uint32_t i = 0; i < length; i++) {
            zones[list[i].particle] = *count;
        }
        ++*count;
        return;
    }
    skl_box box = {rests[list[0].particle].position, rests[list[0].particle].position};
    for (uint32_t i = 1; i < length; i++) {
        skirl_vec3 position = rests[list[i].particle].position;
        box = skl_box_union(box, (skl_box){position, position});
    }
    skirl_vec3 size = skl_sub(box.max, box.min);
    for (uint32_t i = 0; i < length; i++) {
        skirl_vec3 at = rests[list[i].particle].position;
        list[i].key = size.x == skl_peak(size) ? at.x : size.y == skl_peak(size) ? at.y : at.z;
    }
    qsort(list, length, sizeof *list, compare_ranks);
    uint32_t front = (uint32_t)((uint64_t)length * (parts / 2) / parts);
    bisect(rests, list, front, zones, count);
    bisect(rests, list + front, length - front, zones, count);
}

bool skl_zone_whole(const skl_blueprint *blueprint, uint32_t *zones, uint32_t *count) {
    uint32_t particles = blueprint->body.count[SKL_PER_PARTICLE];
    ranked *list = skl_alloc(blueprint->allocator, particles, sizeof *list);
    if (!list) {
        return false;
    }
    for (uint32_t i = 0; i < particles; i++) {
        list[i].particle = i;
    }
    *count = 0;
    bisect(blueprint->at.rests, list, particles, zones, count);
    skl_free(blueprint->allocator, list);
    return true;
}

void skl_zone_nets(const skl_web *web, uint32_t *zones, uint32_t *count) {
    for (uint32_t i = 0; i < web->blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        zones[i] = i % web->columns % web->strides[0] +
                   i / web->columns % web->strides[1] * web->strides[0];
    }
    *count = web->strides[0] * web->strides[1];
}

typedef struct growth {
    uint32_t *zones;
    uint32_t zone;
    uint32_t members[SEAM_PARTICLES];
    uint32_t count;
} growth;

static bool is_unclaimed(const growth *growing, const skl_strand *strand) {
    bool is_free = true;
    for (int i = 0; i < 4; i++) {
        uint32_t zone = growing->zones[strand->ends[i]];
        is_free = is_free && (zone == SKL_NO_ZONE || zone == growing->zone);
    }
    return is_free;
}

static void take(growth *growing, const skl_strand *strand) {
    bool fits = growing->count + 4 <= SEAM_PARTICLES && is_unclaimed(growing, strand);
    for (int i = 0; fits && i < 4; i++) {
        if (growing->zones[strand->ends[i]] == SKL_NO_ZONE) {
            growing->zones[strand->ends[i]] = growing->zone;
            growing->members[growing->count++] = strand->ends[i];
        }
    }
}

/* A zone grows outward from a strand, and while it has room, from the next that is free. */
bool skl_zone_seams(const skl_web *web, const uint32_t *left, uint32_t left_count, uint32_t *zones,
                    uint32_t *count) {
    const skl_blueprint *blueprint = web->blueprint;
    uint32_t particles = blueprint->body.count[SKL_PER_PARTICLE];
    uint32_t *first_ends =
        skl_alloc(blueprint->allocator, particles + 4 * (size_t)left_count, sizeof *first_ends);
    if (!first_ends) {
        return false;
    }
    uint32_t *next_ends = first_ends + particles;
    for (uint32_t i = 0; i < particles; i++) {
        zones[i] = SKL_NO_ZONE;
        first_ends[i] = NO_END;
    }
    for (uint32_t end = 0; end < 4 * left_count; end++) {
        uint32_t *first = &first_ends[web->strands[left[end / 4]].ends[end % 4]];
        next_ends[end] = *first;
        *first = end;
    }
    growth growing = {zones};
    for (uint32_t seed = 0; seed < left_count; seed++) {
        uint32_t member = growing.count;
        take(&growing, &web->strands[left[seed]]);
        for (; member < growing.count; member++) {
            for (uint32_t end = first_ends[growing.members[member]]; end != NO_END;
                 end = next_ends[end]) {
                take(&growing, &web->strands[left[end / 4]]);
            }
        }
        if (growing.count > SEAM_PARTICLES / 2) {
            growing.zone++;
            growing.count = 0;
        }
    }
    *count = growing.zone + (growing.count > 0);
    skl_free(blueprint->allocator, first_ends);
    return true;
}
