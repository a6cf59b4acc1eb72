/* The container of snapshots (docs/snapshots.md has the format).
 *
 * Each part of a world has one function that names its state in order, and that function both
 * saves and loads it. Saving must change nothing, because it may run twice to learn the size.
 *
 * Loading overwrites the world in place and keeps a journal, from which any failure puts all back.
 * So while loading, change the world only through these calls. Two things to keep from the journal:
 * memory on the stack, and an array that skl_reserve may yet move (or its pointer and capacity).
 *
 * A failure sticks: later calls do nothing, and give false, 0 or NULL. Ask skl_archive_ok before
 * following an index or a pointer that was to be loaded.
 *
 * Past the end of a section, or in one that is absent, counts are 0, and records and words are
 * zeros. That is how an older snapshot lacks what was added later. */
#ifndef SKL_ARCHIVE_ARCHIVE_H
#define SKL_ARCHIVE_ARCHIVE_H

#include "base/alloc.h"
#include "base/error.h"
#include "base/handles.h"
#include "gpu/gpu.h"

typedef struct skl_archive {
    bool is_loading;
    uint32_t version; /* Of the snapshot's format. */
    skirl_result result;
    const skirl_allocator *allocator;
    skirl_error *error;
    skl_gpu *gpu;     /* That the world simulates on, and open; or NULL. */
    uint64_t changes; /* Goes up when a load changes anything, bulk apart. */

    /* The rest is this folder's. */
    unsigned char *target;
    const unsigned char *source;
    uint64_t at, capacity, section_start, section_end;
    char tag[5];
    struct skl_journal *journal;
    struct skl_holes *holes;
} skl_archive;

static inline bool skl_archive_ok(const skl_archive *archive) {
    return archive->result == SKIRL_OK;
}

/* Whether it is loading, and all is well so far. */
static inline bool skl_archive_loads(const skl_archive *archive) {
    return archive->is_loading && archive->result == SKIRL_OK;
}

/* Takes the result of some other call, which has written its own message. */
bool skl_archive_try(skl_archive *archive, skirl_result result);

/* Refuses the snapshot as damaged unless that holds. `what` is such as "a pool's count". */
bool skl_archive_check(skl_archive *archive, bool holds, const char *what);

/* Ends a section and begins the next. A tag has four letters. */
void skl_archive_section(skl_archive *archive, const char *tag);

/* Records */

#define SKL_FIELD_IS_BOOL 0x8000U

typedef struct skl_field {
    uint16_t offset, bytes;
} skl_field;

/* A member that is one bool, or else only numbers and enums, with no padding or size_t in it. */
#define SKL_FIELD(type, member)                                                                    \
    {                                                                                              \
        offsetof(type, member), _Generic(((type *)0)->member, bool                                 \
                                         : SKL_FIELD_IS_BOOL | 1U, default                         \
                                         : sizeof(((type *)0)->member))                            \
    }

/* The fields of a record, in the order that they are stored. Only ever add to the end: those that
 * an older record lacks are loaded as zeros. */
typedef struct skl_layout {
    const skl_field *fields;
    uint32_t count;
} skl_layout;

/* The struct's size where pointers have 64 bits is there to stop whoever adds a member to it. */
#define SKL_LAYOUT(name, type, size, ...)                                                          \
    _Static_assert(sizeof(void *) != 8 || sizeof(type) == (size),                                  \
                   #type " has changed: see 'Changing the format' in docs/snapshots.md");          \
    static const skl_field name##_fields[] = {__VA_ARGS__};                                        \
    static const skl_layout name = {name##_fields, SKL_COUNT(name##_fields)}

/* A record in the world. Its other members are left alone. */
bool skl_archive_record(skl_archive *archive, const skl_layout *layout, void *record);

/* One on the stack, which the journal does not hear of. */
bool skl_archive_local(skl_archive *archive, const skl_layout *layout, void *record);

/* Saves `value` and returns it, or returns the one that was saved, which must not exceed `most`. */
uint32_t skl_archive_number(skl_archive *archive, uint32_t value, uint32_t most, const char *what);

/* The same for a count of things that follow. It also refuses more than the section has room for,
 * at 4 bytes each, so a bad count never leads to a great allocation. */
uint32_t skl_archive_count(skl_archive *archive, uint32_t count, uint32_t most, const char *what);

/* A string that its holder owns, or NULL. It is replaced only if it differs. */
bool skl_archive_text(skl_archive *archive, const char **text);

/* Arrays of 32-bit words, or of structs of them. These are stored with their length, and a load
 * refuses another. */

/* Loaded at once, through the journal: for what later code must read. */
bool skl_archive_words(skl_archive *archive, void *memory, size_t bytes);

/* Loaded once nothing can fail any more, with no journal: for what is large. While loading these
 * return the snapshot's own bytes, aligned to 4, to be checked. They last through `then` actions.
 */
const void *skl_archive_bulk(skl_archive *archive, void *memory, size_t bytes);

/* The same from or to a WGPUBuffer, which has CopySrc and CopyDst. It is stored just as bulk is, so
 * either loads what the other saved. Saving records a copy, and the bytes arrive later. */
const void *skl_archive_buffer(skl_archive *archive, void *buffer, uint64_t offset, size_t bytes);

/* While saving: room for such an array, to be filled at once; or NULL if it does not fit. */
unsigned char *skl_archive_put(skl_archive *archive, size_t bytes);

/* While loading: takes one that must have so many bytes, and puts it nowhere. */
const void *skl_archive_get(skl_archive *archive, size_t bytes);

/* The same for one of any length. */
const void *skl_archive_take(skl_archive *archive, size_t *bytes);

/* A table with its generations, so that ids mean what they did. `each` is called for each item in
 * use; one whose slot was free is zeros first. Before that, `forget`, which may be NULL, is called
 * for each item that a load takes away. An item that stays may well have become another thing. */
typedef void skl_item_archiver(skl_archive *archive, void *item, uint32_t slot, void *context);
bool skl_archive_handles(skl_archive *archive, skl_handles *handles, skl_item_archiver *each,
                         skl_item_archiver *forget, void *context);

/* The journal. While saving, these do nothing. */

/* Notes these bytes as they are. If it returns true, change them freely. */
bool skl_archive_keep(skl_archive *archive, void *memory, size_t bytes);

/* Keeps and overwrites them, if they differ. NULL gives zeros. */
bool skl_archive_set(skl_archive *archive, void *memory, const void *value, size_t bytes);
#define SKL_ARCHIVE_SET(archive, place, type, value)                                               \
    skl_archive_set(archive, &(place), (type[]){value}, sizeof(type)) /* NOLINT(*-parentheses) */

/* Zeroed memory, which a failed load frees. */
void *skl_archive_alloc(skl_archive *archive, size_t count, size_t item_bytes);

/* Frees it if the load succeeds. Takes NULL too. */
void skl_archive_free(skl_archive *archive, const void *memory);

/* As skl_reserve, but a failed load gets its old array back. */
bool skl_archive_reserve(skl_archive *archive, void *items, uint32_t *capacity, size_t count,
                         size_t item_bytes);
#define SKL_ARCHIVE_RESERVE(archive, items, capacity, count)                                       \
    skl_archive_reserve(archive, &(items), &(capacity), count, sizeof *(items))

/* If the load succeeds, these are done in the order that they, bulk loads and frees were asked for.
 * An action cannot fail, and may record work on the GPU. */
typedef void skl_action(void *object);
void skl_archive_then(skl_archive *archive, skl_action *action, void *object);

/* Fills a WGPUBuffer from a copy that is taken now, or with NULL clears it. */
void skl_archive_upload(skl_archive *archive, void *buffer, uint64_t offset, const void *data,
                        size_t bytes);

/* If the load fails, or has, this is done, last first among the undoing of the rest. It is for
 * destroying what was made by other means than skl_archive_alloc, and only for loading. */
bool skl_archive_else(skl_archive *archive, skl_action *action, void *object);

#endif
