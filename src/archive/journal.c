/* What a load has done, so that it can be undone, and what it has put off until it cannot fail. */
#include "archive/container.h"

#include "base/vector.h"

#include <string.h>

/* A journal starts with room for a rollback of a few hundred instances. */
#define FIRST_ENTRIES 2048U
#define FIRST_KEPT_BYTES 131072U

static bool has_memory(skl_archive *archive, bool has) {
    return has || skl_archive_try(archive, SKL_OUT_OF_MEMORY(archive->error, "a restored world"));
}

bool skl_journal_add(skl_archive *archive, skl_chore entry) {
    skl_journal *journal = archive->journal;
    if (!skl_archive_loads(archive) ||
        !has_memory(archive, SKL_RESERVE(archive->allocator, journal->entries, journal->capacity,
                                         skl_max_u32(journal->count + 1, FIRST_ENTRIES)))) {
        return false;
    }
    journal->entries[journal->count++] = entry;
    return true;
}

void skl_journal_free(skl_journal *journal, const skirl_allocator *allocator) {
    skl_free(allocator, journal->entries);
    skl_free(allocator, journal->kept);
}

bool skl_archive_keep(skl_archive *archive, void *memory, size_t bytes) {
    if (!skl_archive_loads(archive) || bytes == 0) {
        return skl_archive_loads(archive);
    }
    skl_journal *journal = archive->journal;
    size_t end = journal->kept_count + bytes;
    if (!has_memory(archive, SKL_RESERVE(archive->allocator, journal->kept, journal->kept_capacity,
                                         end > FIRST_KEPT_BYTES ? end : FIRST_KEPT_BYTES)) ||
        !skl_journal_add(archive, (skl_chore){SKL_DEED_PUT_BACK, memory, bytes})) {
        return false;
    }
    memcpy(journal->kept + journal->kept_count, memory, bytes);
    journal->kept_count = (uint32_t)end;
    archive->changes++;
    return true;
}

static bool differs(const unsigned char *memory, const void *value, size_t bytes) {
    return value ? memcmp(memory, value, bytes) != 0
                 : memory[0] != 0 || memcmp(memory, memory + 1, bytes - 1) != 0;
}

bool skl_archive_set(skl_archive *archive, void *memory, const void *value, size_t bytes) {
    if (skl_archive_loads(archive) && bytes > 0 && differs(memory, value, bytes) &&
        skl_archive_keep(archive, memory, bytes)) {
        if (value) {
            memcpy(memory, value, bytes);
        } else {
            memset(memory, 0, bytes);
        }
    }
    return skl_archive_ok(archive);
}

void *skl_archive_alloc(skl_archive *archive, size_t count, size_t item_bytes) {
    if (!skl_journal_add(archive, (skl_chore){SKL_DEED_DISCARD})) {
        return NULL;
    }
    void *memory = skl_alloc(archive->allocator, count, item_bytes);
    archive->journal->entries[archive->journal->count - 1].object = memory;
    has_memory(archive, memory != NULL);
    return memory;
}

void skl_archive_free(skl_archive *archive, const void *memory) {
    if (memory) {
        skl_journal_add(archive, (skl_chore){SKL_DEED_FREE, (void *)memory});
    }
}

bool skl_archive_reserve(skl_archive *archive, void *items, uint32_t *capacity, size_t count,
                         size_t item_bytes) {
    if (!skl_archive_loads(archive) || count <= *capacity ||
        !skl_archive_check(archive, count <= UINT32_MAX / 2, "a count")) {
        return skl_archive_ok(archive);
    }
    uint32_t wanted = skl_max_u32((uint32_t)count, 2 * *capacity);
    void *larger = skl_archive_alloc(archive, wanted, item_bytes);
    void *smaller = NULL;
    memcpy((void *)&smaller, items, sizeof smaller);
    if (larger && smaller) {
        memcpy(larger, smaller, *capacity * item_bytes);
        skl_archive_free(archive, smaller);
    }
    skl_archive_set(archive, items, (const void *)&larger, sizeof larger);
    return SKL_ARCHIVE_SET(archive, *capacity, uint32_t, wanted);
}

void skl_archive_then(skl_archive *archive, skl_action *action, void *object) {
    skl_journal_add(archive, (skl_chore){SKL_DEED_THEN, object, .action = action});
}

bool skl_archive_else(skl_archive *archive, skl_action *action, void *object) {
    if (!skl_journal_add(archive, (skl_chore){SKL_DEED_ELSE, object, .action = action})) {
        action(object);
    }
    return skl_archive_ok(archive);
}

static void perform(skl_archive *archive, const skl_chore *entry) {
    skl_journal *journal = archive->journal;
    switch (entry->deed) {
    case SKL_DEED_PUT_BACK:
        journal->kept_count -= (uint32_t)entry->bytes;
        memcpy(entry->object, journal->kept + journal->kept_count, entry->bytes);
        break;
    case SKL_DEED_COPY:
        memcpy(entry->object, entry->source, entry->bytes);
        break;
    case SKL_DEED_DISCARD:
    case SKL_DEED_FREE:
        skl_free(archive->allocator, entry->object);
        break;
    default:
        entry->action(entry->object);
    }
}

void skl_journal_settle(skl_archive *archive) {
    skl_journal *journal = archive->journal;
    bool has_succeeded = skl_archive_ok(archive);
    for (uint32_t i = 0; i < journal->count; i++) {
        const skl_chore *entry = &journal->entries[has_succeeded ? i : journal->count - 1 - i];
        if (entry->deed == SKL_DEED_UPLOAD) {
            skl_settle_upload(archive, entry);
        } else if ((entry->deed >= SKL_DEED_FREE) == has_succeeded) {
            perform(archive, entry);
        }
    }
    journal->count = 0;
    journal->kept_count = 0;
}
