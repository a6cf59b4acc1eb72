/* Glass is blended from far to near. */
#include "stage/geometry/lists.h"

#include "stage/geometry/glass_keys.wgsl.h"

#include <stdlib.h>
#include <string.h>

#define SORTED_DIGITS 3U /* The top ones of a distance. */

typedef struct sort_item {
    uint32_t key, prop;
} sort_item;

static int by_key(const void *first, const void *second) {
    const sort_item *a = first;
    const sort_item *b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->prop > b->prop) - (a->prop < b->prop);
}

static skl_binding sort_few(skirl_stage *stage, const skl_prop_draw *draw) {
    const skl_census *censuses[] = {&stage->geometry->still, &stage->geometry->moving};
    skirl_vec3 eye = {draw->eye.x, draw->eye.y, draw->eye.z};
    sort_item list[1 + SKL_FEW_GLASS_PROPS] = {{draw->prop_count}};
    sort_item *item = list + 1;
    for (size_t which = 0; which < 2; which++) {
        for (uint32_t i = 0; i < censuses[which]->kinds[SKL_KIND_GLASS].props; i++, item++) {
            item->prop = censuses[which]->first_glass[i];
            skirl_vec3 position = stage->set.props[item->prop].instance.position;
            float metres = skl_length(skl_sub(skl_sub(position, draw->origin), eye));
            memcpy(&item->key, &metres, sizeof metres);
            item->key = ~item->key;
        }
    }
    qsort(list + 1, draw->prop_count, sizeof *list, by_key);
    return skl_gpu_upload(stage->gpu, list, (1 + draw->prop_count) * sizeof *list);
}

static skl_binding sort_many(skirl_stage *stage, const skl_prop_draw *draw) {
    struct skl_geometry *geometry = stage->geometry;
    if (!geometry->sorter.tally) {
        skl_stage_check(stage, skl_sorter_create(stage->gpu, &geometry->sorter));
    }
    skl_prop_draw all = *draw;
    all.prop_count = stage->set.prop_count;
    uint64_t bytes = skl_sort_list_bytes(stage->set.prop_capacity);
    skl_sort_desc sort = {skl_stage_buffer(stage, geometry, "glass", bytes, NULL),
                          skl_stage_buffer(stage, geometry, "sorted glass", bytes, NULL),
                          all.prop_count, 32 - SORTED_DIGITS * SKL_SORT_DIGIT_BITS, SORTED_DIGITS};
    skl_pass keys = {{"stage glass keys", skl_stage_geometry_glass_keys_wgsl},
                     {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &all, sizeof all)),
                      SKL_BUFFER(SKL_SLOT_READ, geometry->props),
                      SKL_BUFFER(SKL_SLOT_WRITE, sort.list)}};
    uint32_t groups = skl_divide_up(all.prop_count, SKL_CULL_THREADS);
    skl_stage_compute(stage, &keys, groups * SKL_STAGE_GROUP, 1);
    return (skl_binding){stage->failure == SKIRL_OK ? skl_sort(stage->gpu, &geometry->sorter, &sort)
                                                    : NULL};
}

skl_binding skl_sort_glass(skirl_stage *stage, const skl_prop_draw *draw) {
    return draw->prop_count <= SKL_FEW_GLASS_PROPS ? sort_few(stage, draw) : sort_many(stage, draw);
}
