#include "bodies/stock.h"

#include "base/alloc.h"

#include <string.h>

#define ROW(id, name, type, indexing, use) [id] = {"bodies' " #name, sizeof(type), indexing, use},
const skl_array_row skl_array_rows[SKL_ARRAYS] = {SKL_EACH_ARRAY(ROW)};

void skl_stock_release(skl_stock *stock) {
    if (!stock->allocator) {
        return;
    }
    skl_stock_release_buffers(stock);
    for (uint32_t array = 0; array < SKL_ARRAYS; array++) {
        skl_free(stock->allocator, stock->host.by_id[array]);
        skl_free(stock->allocator, stock->changes[array].spans);
    }
    for (uint32_t indexing = 0; indexing < SKL_INDEXINGS; indexing++) {
        skl_free(stock->allocator, stock->vacancies[indexing].gaps);
    }
    *stock = (skl_stock){0};
}

static skirl_result grow(skl_stock *stock, skl_array_id array, uint32_t length) {
    const skl_array_row *row = &skl_array_rows[array];
    uint64_t most = skl_stock_most_bytes(stock) / row->item_bytes;
    uint64_t roomy = (uint64_t)stock->capacities[array] * 3 / 2;
    uint32_t capacity = skl_max_u32(length, (uint32_t)(roomy < most ? roomy : most));
    bool is_on_host = !stock->gpu || row->use != SKL_ZEROED;
    void *larger = is_on_host ? skl_alloc(stock->allocator, capacity, row->item_bytes) : NULL;
    if (is_on_host && !larger) {
        return SKL_OUT_OF_MEMORY(stock->error, row->name);
    }
    skirl_result result = stock->gpu ? skl_stock_grow_buffer(stock, array, capacity) : SKIRL_OK;
    if (result != SKIRL_OK) {
        skl_free(stock->allocator, larger);
        return result;
    }
    if (larger && stock->host.by_id[array]) {
        memcpy(larger, stock->host.by_id[array], stock->lengths[array] * row->item_bytes);
        skl_free(stock->allocator, stock->host.by_id[array]);
    }
    stock->host.by_id[array] = larger;
    stock->capacities[array] = capacity;
    return SKIRL_OK;
}

skirl_result skl_stock_fit(skl_stock *stock, skl_array_id array, uint64_t length) {
    const skl_array_row *row = &skl_array_rows[array];
    uint64_t most = skl_stock_most_bytes(stock);
    if (length * row->item_bytes > most) {
        return SKL_FAIL(stock->error, SKIRL_ERROR_LIMIT,
                        "the %s would need %.0f MiB; the limit of one buffer is %.0f MiB",
                        row->name, ceil((double)(length * row->item_bytes) / 0x1p20),
                        (double)most / 0x1p20);
    }
    skl_changes *changes = &stock->changes[array];
    if (!SKL_RESERVE(stock->allocator, changes->spans, changes->capacity, changes->count + 2)) {
        return SKL_OUT_OF_MEMORY(stock->error, row->name);
    }
    SKL_TRY(length > stock->capacities[array] ? grow(stock, array, (uint32_t)length) : SKIRL_OK);
    stock->lengths[array] = skl_max_u32(stock->lengths[array], (uint32_t)length);
    return SKIRL_OK;
}

static skl_span span_over(skl_span a, skl_span b) {
    uint32_t first = skl_min_u32(a.first, b.first);
    return (skl_span){first, skl_max_u32(a.first + a.count, b.first + b.count) - first};
}

/* What only the host writes can be sent again whole, so its changes are always one span. */
void skl_stock_changed(skl_stock *stock, skl_array_id array, skl_span span) {
    skl_changes *changes = &stock->changes[array];
    if (!stock->gpu || span.count == 0) {
        return;
    }
    if (changes->count > 0) {
        skl_span *last = &changes->spans[changes->count - 1];
        skl_span both = span_over(*last, span);
        if (skl_array_rows[array].use == SKL_HOSTED || both.count <= last->count + span.count) {
            *last = both;
            return;
        }
    }
    changes->spans[changes->count++] = span;
}

void skl_stock_set(skl_stock *stock, skl_array_id array, skl_span span, const void *items) {
    uint32_t length = stock->lengths[array];
    span.count = skl_min_u32(span.count, length - skl_min_u32(span.first, length));
    size_t item_bytes = skl_array_rows[array].item_bytes;
    unsigned char *host = stock->host.by_id[array];
    if (host && span.count > 0 && items) {
        memcpy(host + span.first * item_bytes, items, span.count * item_bytes);
    } else if (host && span.count > 0) {
        memset(host + span.first * item_bytes, 0, span.count * item_bytes);
    }
    skl_stock_changed(stock, array, span);
}

bool skl_stock_make_room(skl_stock *stock, uint32_t bodies) {
    bool has_room = true;
    for (uint32_t i = 0; i < SKL_INDEXINGS && has_room; i++) {
        skl_vacancies *free = &stock->vacancies[i];
        has_room = SKL_RESERVE(stock->allocator, free->gaps, free->gap_capacity, bodies + 1);
    }
    return has_room;
}

uint32_t skl_stock_find(const skl_stock *stock, uint32_t indexing, uint32_t count) {
    const skl_vacancies *free = &stock->vacancies[indexing];
    for (uint32_t i = 0; i < free->gap_count && count > 0; i++) {
        if (free->gaps[i].count >= count) {
            return free->gaps[i].first;
        }
    }
    return count > 0 ? free->end : 0;
}

static uint32_t first_gap_from(const skl_vacancies *free, uint32_t index) {
    uint32_t gap = 0;
    while (gap < free->gap_count && free->gaps[gap].first < index) {
        gap++;
    }
    return gap;
}

static void close_gap(skl_vacancies *free, uint32_t gap) {
    memmove(free->gaps + gap, free->gaps + gap + 1, (--free->gap_count - gap) * sizeof *free->gaps);
}

void skl_stock_take(skl_stock *stock, uint32_t indexing, skl_span span) {
    skl_vacancies *free = &stock->vacancies[indexing];
    if (span.count == 0 || span.first == free->end) {
        free->end += span.count;
        return;
    }
    uint32_t gap = first_gap_from(free, span.first);
    free->gaps[gap] = (skl_span){span.first + span.count, free->gaps[gap].count - span.count};
    if (free->gaps[gap].count == 0) {
        close_gap(free, gap);
    }
}

void skl_stock_give_back(skl_stock *stock, uint32_t indexing, skl_span span) {
    skl_vacancies *free = &stock->vacancies[indexing];
    if (span.count == 0) {
        return;
    }
    uint32_t gap = first_gap_from(free, span.first);
    if (gap < free->gap_count && free->gaps[gap].first == span.first + span.count) {
        span = span_over(span, free->gaps[gap]);
        close_gap(free, gap);
    }
    if (gap > 0 && free->gaps[gap - 1].first + free->gaps[gap - 1].count == span.first) {
        span = span_over(span, free->gaps[--gap]);
        close_gap(free, gap);
    }
    if (span.first + span.count == free->end) {
        free->end = span.first;
    } else {
        memmove(free->gaps + gap + 1, free->gaps + gap, (free->gap_count++ - gap) * sizeof span);
        free->gaps[gap] = span;
    }
}

skirl_result skl_stock_copy(const skl_stock *stock, skl_gpu *gpu, skl_stock *copy) {
    *copy = (skl_stock){.allocator = stock->allocator, .error = stock->error, .gpu = gpu};
    if (!skl_stock_make_room(copy, stock->vacancies[SKL_PER_BODY].end)) {
        return SKL_OUT_OF_MEMORY(stock->error, "bodies");
    }
    for (uint32_t i = 0; i < SKL_INDEXINGS; i++) {
        const skl_vacancies *free = &stock->vacancies[i];
        copy->vacancies[i].end = free->end;
        copy->vacancies[i].gap_count = free->gap_count;
        for (uint32_t gap = 0; gap < free->gap_count; gap++) {
            copy->vacancies[i].gaps[gap] = free->gaps[gap];
        }
    }
    for (skl_array_id array = SKL_NO_ARRAY + 1; array < SKL_ARRAYS; array++) {
        if (stock->lengths[array] > 0) {
            SKL_TRY(skl_stock_fit(copy, array, stock->lengths[array]));
            skl_stock_set(copy, array, (skl_span){0, stock->lengths[array]},
                          stock->host.by_id[array]);
        }
    }
    return SKIRL_OK;
}
