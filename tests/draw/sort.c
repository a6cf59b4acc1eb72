/* The radix sort, against the C library's. */
#include "gpu/sort.h"
#include "base/alloc.h"
#include "base/random.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_BIT 8U

/* The first item of a list holds its count. */
typedef struct item {
    uint32_t key, value;
} item;

static int compare(const void *first, const void *second) {
    const item *a = first;
    const item *b = second;
    uint64_t rank_a = (uint64_t)(a->key >> FIRST_BIT) << 32 | a->value;
    uint64_t rank_b = (uint64_t)(b->key >> FIRST_BIT) << 32 | b->value;
    return (rank_a > rank_b) - (rank_a < rank_b);
}

/* Many keys are equal, and a seventh are dropped. Gives how many are kept. */
static uint32_t fill(item *list, uint32_t count) {
    uint32_t kept = 0;
    list[0].key = count;
    for (uint32_t i = 1; i <= count; i++) {
        bool drops = i % 7 == 3;
        uint32_t key = skl_hash(skl_hash(i) % (count / 4 + 1)) >> 1;
        list[i] = (item){drops ? SKL_SORT_DROP : key, i};
        kept += !drops;
    }
    return kept;
}

static void check_sort(skl_gpu *gpu, const skl_sorter *sorter, uint32_t count) {
    size_t bytes = skl_sort_list_bytes(count + 1);
    item *list = test_calloc(bytes, 1);
    uint32_t kept = fill(list, count);
    skl_sort_desc desc = {.expected = count, .first_bit = FIRST_BIT, .digits = 3};
    WGPUBufferUsage usage =
        WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    skl_readback *readback = NULL;
    assert_ok(NULL, skl_gpu_buffer(gpu, "list", bytes, usage, &desc.list));
    assert_ok(NULL, skl_gpu_buffer(gpu, "spare", bytes, usage, &desc.spare));
    assert_ok(NULL, skl_readback_create(gpu, "sorted", bytes, &readback));

    assert_ok(NULL, skl_gpu_open(gpu));
    skl_gpu_fill_buffer(gpu, desc.list, 0, list, bytes);
    skl_binding result = {skl_sort(gpu, sorter, &desc)};
    skl_gpu_copy(gpu, result, skl_readback_target(readback), 0, bytes);
    assert_ok(NULL, skl_gpu_close(gpu));
    assert_ok(NULL, skl_gpu_wait(gpu));

    const item *sorted = skl_readback_data(readback);
    qsort(list + 1, count, sizeof *list, compare);
    assert_int_equal(sorted[0].key, kept);
    assert_memory_equal(sorted + 1, list + 1, kept * sizeof *list);
    skl_readback_destroy(readback);
    wgpuBufferRelease(desc.list);
    wgpuBufferRelease(desc.spare);
    test_free(list);
}

static void check_counts(skirl_device *device, const uint32_t *counts, size_t count) {
    const skirl_allocator allocator = {0};
    skirl_error error = {0};
    skl_gpu *gpu = NULL;
    skl_sorter sorter = {0};
    assert_ok(NULL, skl_gpu_create(device, &allocator, &error, &gpu));
    if (skl_sorter_create(gpu, &sorter) != SKIRL_OK) {
        fail_msg("%s", error.message);
    }
    for (size_t i = 0; i < count; i++) {
        check_sort(gpu, &sorter, counts[i]);
    }
    skl_sorter_release(&sorter);
    skl_gpu_destroy(gpu);
}

static void it_is_stable_at_any_length(void **state) {
    (void)state;
    const uint32_t counts[] = {0, 1, 63, 65, 256, 257, 5000, test_is_long() ? 3000000 : 400000};
    check_counts(test_device(), counts, SKL_COUNT(counts));
}

static void it_needs_no_more_workgroups_than_the_device_allows(void **state) {
    (void)state;
    skirl_device_desc desc = skirl_device_defaults();
    desc.max_groups = 3;
    skirl_device *device = NULL;
    assert_ok(NULL, skirl_device_open(&desc, &device, NULL));
    const uint32_t count = 20000;
    check_counts(device, &count, 1);
    skirl_device_release(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_stable_at_any_length),
        cmocka_unit_test(it_needs_no_more_workgroups_than_the_device_allows),
    };
    return TEST_RUN(tests);
}
