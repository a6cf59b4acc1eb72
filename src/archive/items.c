/* Records, strings, arrays and tables of handles. */
#include "archive/container.h"

#include <string.h>

#define MOST_SLOTS (1U << 24)

static uint32_t bytes_of(skl_field field) {
    return field.bytes & ~SKL_FIELD_IS_BOOL;
}

/* Takes the fields from `*next` on that lie side by side in memory, and gives their bytes. */
static inline size_t take_run(const skl_field **next, const skl_field *end) {
    const skl_field *field = *next;
    uint32_t reach = field->offset;
    do {
        reach += bytes_of(*field++);
    } while (field < end && field->offset == reach);
    size_t bytes = reach - (*next)->offset;
    *next = field;
    return bytes;
}

static bool save_record(skl_archive *archive, const skl_layout *layout, const void *record) {
    const skl_field *end = layout->fields + layout->count;
    uint32_t all = 0;
    for (const skl_field *field = layout->fields; field < end; field++) {
        all += bytes_of(*field);
    }
    unsigned char *item = skl_archive_put(archive, all);
    for (const skl_field *next = layout->fields; item && next < end;) {
        const unsigned char *place = (const unsigned char *)record + next->offset;
        size_t bytes = take_run(&next, end);
        memcpy(item, place, bytes);
        item += bytes;
    }
    return skl_archive_ok(archive);
}

/* A bool may hold nothing but 0 and 1, even until the load is undone. */
static void check_bools(skl_archive *archive, const skl_field *field, const skl_field *end,
                        unsigned char *record) {
    for (; field < end; field++) {
        if (field->bytes & SKL_FIELD_IS_BOOL && record[field->offset] > 1) {
            record[field->offset] = 0;
            skl_archive_check(archive, false, "a flag");
        }
    }
}

static bool load_record(skl_archive *archive, const skl_layout *layout, unsigned char *record,
                        bool is_local) {
    const skl_field *end = layout->fields + layout->count;
    size_t left = 0;
    const unsigned char *item = skl_archive_take(archive, &left);
    for (const skl_field *next = layout->fields; item && next < end;) {
        const skl_field *first = next;
        unsigned char *place = record + first->offset;
        size_t bytes = take_run(&next, end);
        size_t stored = bytes < left ? bytes : left;
        if (is_local || ((stored < bytes || memcmp(place, item, bytes) != 0) &&
                         skl_archive_keep(archive, place, bytes))) {
            memcpy(place, item, stored);
            memset(place + stored, 0, bytes - stored);
            check_bools(archive, first, next, record);
        }
        item += stored;
        left -= stored;
    }
    return skl_archive_check(archive, left == 0, "a record's length");
}

bool skl_archive_record(skl_archive *archive, const skl_layout *layout, void *record) {
    return archive->is_loading ? load_record(archive, layout, record, false)
                               : save_record(archive, layout, record);
}

bool skl_archive_local(skl_archive *archive, const skl_layout *layout, void *record) {
    return archive->is_loading ? load_record(archive, layout, record, true)
                               : save_record(archive, layout, record);
}

static bool save_bytes(skl_archive *archive, const void *memory, size_t bytes) {
    unsigned char *item = skl_archive_put(archive, bytes);
    if (item && bytes > 0) {
        memcpy(item, memory, bytes);
    }
    return skl_archive_ok(archive);
}

/* It is stored with its zero, so NULL has no bytes. */
bool skl_archive_text(skl_archive *archive, const char **text) {
    size_t held = *text ? strlen(*text) + 1 : 0;
    if (!archive->is_loading) {
        return save_bytes(archive, *text, held);
    }
    size_t bytes = 0;
    const char *item = skl_archive_take(archive, &bytes);
    bool is_text = bytes == 0 || memchr(item, 0, bytes) == item + bytes - 1;
    if (skl_archive_check(archive, is_text, "a name") &&
        (bytes != held || (bytes > 0 && memcmp(item, *text, bytes) != 0))) {
        char *copy = bytes > 0 ? skl_archive_alloc(archive, bytes, 1) : NULL;
        if (copy) {
            memcpy(copy, item, bytes);
        }
        skl_archive_free(archive, *text);
        skl_archive_set(archive, (void *)text, (const void *)&copy, sizeof copy);
    }
    return skl_archive_ok(archive);
}

bool skl_archive_words(skl_archive *archive, void *memory, size_t bytes) {
    if (!archive->is_loading) {
        return save_bytes(archive, memory, bytes);
    }
    bool is_absent = archive->at >= archive->section_end;
    return skl_archive_set(archive, memory, is_absent ? NULL : skl_archive_get(archive, bytes),
                           bytes);
}

const void *skl_archive_bulk(skl_archive *archive, void *memory, size_t bytes) {
    if (!archive->is_loading) {
        save_bytes(archive, memory, bytes);
        return NULL;
    }
    const void *item = skl_archive_get(archive, bytes);
    if (bytes > 0) {
        skl_journal_add(archive, (skl_chore){SKL_DEED_COPY, memory, bytes, .source = item});
    }
    return skl_archive_ok(archive) ? item : NULL;
}

SKL_LAYOUT(table_layout, skl_handles, 64, SKL_FIELD(skl_handles, salt),
           SKL_FIELD(skl_handles, slots), SKL_FIELD(skl_handles, count),
           SKL_FIELD(skl_handles, first_free));

static bool is_in_use(const skl_handles *table, uint32_t slot) {
    return slot < table->slots && table->states[slot].generation & 1U;
}

/* Whether the list of free slots has each of them, once. */
static bool is_sound(const skl_handles *table) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        count += is_in_use(table, slot);
    }
    uint32_t next = table->first_free;
    for (uint32_t listed = count; listed < table->slots; listed++) {
        if (next - 1 >= table->slots || is_in_use(table, next - 1)) {
            return false;
        }
        next = table->states[next - 1].next_free;
    }
    return count == table->count && next == 0;
}

static void load_table(skl_archive *archive, skl_handles *handles, skl_item_archiver *forget,
                       void *context) {
    skl_handles saved = *handles;
    skl_archive_local(archive, &table_layout, &saved);
    skl_archive_check(archive, saved.slots <= MOST_SLOTS, "a count of handles");
    size_t bytes = saved.slots * sizeof *saved.states;
    saved.states = (skl_slot_state *)skl_archive_get(archive, bytes);
    if (!saved.states || !skl_archive_check(archive, is_sound(&saved), "a table of handles") ||
        !skl_archive_reserve(archive, (void *)&handles->items, &handles->item_capacity, saved.slots,
                             handles->item_bytes) ||
        !SKL_ARCHIVE_RESERVE(archive, handles->states, handles->state_capacity, saved.slots)) {
        return;
    }
    for (uint32_t slot = 0; slot < saved.slots || slot < handles->slots; slot++) {
        bool stays = is_in_use(&saved, slot);
        if (stays && !is_in_use(handles, slot)) {
            skl_archive_set(archive, skl_handles_item(handles, slot), NULL, handles->item_bytes);
        } else if (!stays && is_in_use(handles, slot) && forget) {
            forget(archive, skl_handles_item(handles, slot), slot, context);
        }
    }
    if (handles->slots > saved.slots) {
        skl_archive_set(archive, &handles->states[saved.slots], NULL,
                        (handles->slots - saved.slots) * sizeof *saved.states);
    }
    skl_archive_set(archive, handles->states, saved.states, bytes);
    SKL_ARCHIVE_SET(archive, handles->salt, uint32_t, saved.salt);
    SKL_ARCHIVE_SET(archive, handles->slots, uint32_t, saved.slots);
    SKL_ARCHIVE_SET(archive, handles->count, uint32_t, saved.count);
    SKL_ARCHIVE_SET(archive, handles->first_free, uint32_t, saved.first_free);
}

bool skl_archive_handles(skl_archive *archive, skl_handles *handles, skl_item_archiver *each,
                         skl_item_archiver *forget, void *context) {
    if (archive->is_loading) {
        load_table(archive, handles, forget, context);
    } else {
        save_record(archive, &table_layout, handles);
        save_bytes(archive, handles->states, handles->slots * sizeof *handles->states);
    }
    for (uint32_t slot = 0; each && skl_archive_ok(archive) && slot < handles->slots; slot++) {
        if (is_in_use(handles, slot)) {
            each(archive, skl_handles_item(handles, slot), slot, context);
        }
    }
    return skl_archive_ok(archive);
}
