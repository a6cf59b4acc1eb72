/* The stock's buffers. */
#include "bodies/stock.h"
#include "gpu/record.h"

#define USAGE (WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)

static void release(void **buffer) {
    if (*buffer) {
        wgpuBufferRelease(*buffer);
        *buffer = NULL;
    }
}

void skl_stock_release_buffers(skl_stock *stock) {
    for (uint32_t array = 0; array < SKL_ARRAYS; array++) {
        release(&stock->buffers[array].buffer);
        release(&stock->buffers[array].outgrown);
    }
}

uint64_t skl_stock_most_bytes(const skl_stock *stock) {
    skirl_device_info info = {.size = sizeof info, .max_buffer_bytes = INT32_MAX};
    if (stock->gpu) {
        skirl_device_get_info(skl_gpu_device(stock->gpu), &info);
    }
    return info.max_buffer_bytes < INT32_MAX ? info.max_buffer_bytes : INT32_MAX;
}

skirl_result skl_stock_grow_buffer(skl_stock *stock, skl_array_id array, uint32_t capacity) {
    const skl_array_row *row = &skl_array_rows[array];
    skl_array_buffer *held = &stock->buffers[array];
    WGPUBuffer larger = NULL;
    SKL_TRY(skl_gpu_buffer(stock->gpu, row->name, capacity * row->item_bytes, USAGE, &larger));
    if (held->outgrown) {
        release(&held->buffer);
    } else {
        held->outgrown = held->buffer;
    }
    held->buffer = larger;
    return SKIRL_OK;
}

/* A queue write lands before all the work of its frame, so it suits only items that no recorded
 * work has used. The rest go through the frame's arena, in their turn. */
static void send(skl_stock *stock, skl_array_id array, skl_span span) {
    const skl_array_buffer *held = &stock->buffers[array];
    const unsigned char *host = stock->host.by_id[array];
    size_t item_bytes = skl_array_rows[array].item_bytes;
    size_t first = span.first * item_bytes;
    size_t end = first + span.count * item_bytes;
    size_t fresh =
        skl_min_u32(skl_max_u32(held->recorded, span.first), span.first + span.count) * item_bytes;
    if (!host) {
        skl_gpu_clear(stock->gpu, held->buffer, first, fresh - first);
        return;
    }
    if (fresh > first) {
        skl_gpu_copy(stock->gpu, skl_gpu_upload(stock->gpu, host + first, fresh - first),
                     held->buffer, first, fresh - first);
    }
    if (end > fresh) {
        skl_gpu_fill_buffer(stock->gpu, held->buffer, fresh, host + fresh, end - fresh);
    }
}

void skl_stock_flush(skl_stock *stock) {
    for (skl_array_id array = SKL_NO_ARRAY + 1; stock->gpu && array < SKL_ARRAYS; array++) {
        skl_array_buffer *held = &stock->buffers[array];
        skl_changes *changes = &stock->changes[array];
        if (held->outgrown) {
            skl_gpu_copy(stock->gpu, (skl_binding){held->outgrown}, held->buffer, 0,
                         held->recorded * skl_array_rows[array].item_bytes);
            release(&held->outgrown);
        }
        for (uint32_t i = 0; i < changes->count; i++) {
            send(stock, array, changes->spans[i]);
        }
        changes->count = 0;
        held->recorded = stock->lengths[array];
    }
}
