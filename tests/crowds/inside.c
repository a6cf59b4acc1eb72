#include "crowds/inside.h"

#if SKIRL_WEBGPU
#include "gpu/record.h"
#endif

#include <stdlib.h>
#include <string.h>

void *test_copy_array(skirl_world *world, skl_array_id array) {
    skl_stock *stock = &world->bodies->stock;
    size_t bytes = stock->lengths[array] * skl_array_rows[array].item_bytes;
    void *copy = malloc(bytes);
    assert_non_null(copy);
#if SKIRL_WEBGPU
    if (stock->gpu) {
        skl_readback *readback = NULL;
        assert_ok(world, skl_readback_create(stock->gpu, "test", bytes, &readback));
        assert_ok(world, skl_gpu_open(stock->gpu));
        skl_stock_flush(stock);
        skl_gpu_copy(stock->gpu, (skl_binding){stock->buffers[array].buffer},
                     skl_readback_target(readback), 0, bytes);
        assert_ok(world, skl_gpu_close(stock->gpu));
        assert_ok(world, skl_gpu_wait(stock->gpu));
        memcpy(copy, skl_readback_data(readback), bytes);
        skl_readback_destroy(readback);
        return copy;
    }
#endif
    return memcpy(copy, stock->host.by_id[array], bytes);
}
