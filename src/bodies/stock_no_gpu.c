#include "bodies/stock.h"

void skl_stock_flush(skl_stock *stock) {
    (void)stock;
}

skirl_result skl_stock_grow_buffer(skl_stock *stock, skl_array_id array, uint32_t capacity) {
    (void)stock;
    (void)array;
    (void)capacity;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_stock_release_buffers(skl_stock *stock) {
    (void)stock;
}

uint64_t skl_stock_most_bytes(const skl_stock *stock) {
    (void)stock;
    return INT32_MAX;
}
