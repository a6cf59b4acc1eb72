/* A snapshot's header and sections, and the items within those. */
#include "archive/container.h"

#include "skirl/snapshot.h"

#include <inttypes.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Snapshots hold numbers as a little-endian processor does"
#endif

#define MAGIC "SKIRL SNAP\r\n"
#define WORD sizeof(uint32_t)
#define TAG_BYTES 4U
#define SECTION_HEAD (TAG_BYTES + sizeof(uint64_t))

_Static_assert(sizeof(skl_header) == 32 && sizeof(skirl_tier) == WORD && sizeof(bool) == 1,
               "the format has these sizes");

bool skl_archive_try(skl_archive *archive, skirl_result result) {
    archive->result = skl_archive_ok(archive) ? result : archive->result;
    return skl_archive_ok(archive);
}

bool skl_archive_check(skl_archive *archive, bool holds, const char *what) {
    if (!holds && skl_archive_loads(archive)) {
        archive->result =
            SKL_FAIL(archive->error, SKIRL_ERROR_DAMAGED,
                     "the snapshot is malformed: %s is wrong, in section %s", what, archive->tag);
    }
    return skl_archive_ok(archive);
}

static uint64_t whole_words(uint64_t bytes) {
    return (bytes + WORD - 1) / WORD * WORD;
}

/* Saving */

void skl_archive_begin_saving(skl_archive *archive, void *target, size_t capacity, size_t done) {
    archive->version = SKIRL_SNAPSHOT_VERSION;
    archive->target = target;
    archive->capacity = target ? capacity : 0;
    archive->at = done > 0 ? done : sizeof(skl_header);
    archive->section_start = 0;
}

static unsigned char *advance(skl_archive *archive, uint64_t bytes) {
    archive->at += bytes;
    bool fits = archive->at <= archive->capacity && skl_archive_ok(archive);
    return fits ? archive->target + (archive->at - bytes) : NULL;
}

unsigned char *skl_archive_put(skl_archive *archive, size_t bytes) {
    uint32_t length = (uint32_t)bytes;
    unsigned char *item = advance(archive, WORD + whole_words(bytes));
    if (!item) {
        return NULL;
    }
    memset(item + whole_words(bytes), 0, WORD);
    memcpy(item, &length, WORD);
    return item + WORD;
}

void skl_archive_pause(skl_archive *archive) {
    if (archive->section_start > 0 && advance(archive, 0)) {
        uint64_t length = archive->at - archive->section_start;
        memcpy(archive->target + archive->section_start - sizeof length, &length, sizeof length);
    }
    archive->section_start = 0;
}

void skl_archive_seal(skl_archive *archive) {
    skl_archive_pause(archive);
    if (advance(archive, 0)) {
        skl_header header = {.version = archive->version, .bytes = archive->at};
        memcpy(header.magic, MAGIC, sizeof header.magic);
        header.checksum = skl_checksum(archive->target + sizeof header,
                                       (size_t)archive->at - sizeof header, header.version);
        memcpy(archive->target, &header, sizeof header);
    }
}

/* Loading */

uint64_t skl_promised_length(const void *data, size_t bytes) {
    skl_header header = {0};
    memcpy(&header, data, bytes < sizeof header ? bytes : sizeof header);
    return memcmp(header.magic, MAGIC, sizeof header.magic) == 0 ? header.bytes : 0;
}

static skirl_result check_whole(const unsigned char *data, size_t bytes, skl_header *header,
                                skirl_error *error) {
    if (memcmp(data, MAGIC, bytes < sizeof header->magic ? bytes : sizeof header->magic) != 0) {
        return SKL_FAIL(error, SKIRL_ERROR_DAMAGED,
                        "this is not a Skirl snapshot, or its first bytes have been altered");
    }
    if (bytes < sizeof *header) {
        return SKL_FAIL(error, SKIRL_ERROR_DAMAGED,
                        "the snapshot is truncated: it has only %u bytes", (unsigned)bytes);
    }
    memcpy(header, data, sizeof *header);
    if (header->version > SKIRL_SNAPSHOT_VERSION) {
        return SKL_FAIL(error, SKIRL_ERROR_VERSION,
                        "the snapshot is of version %" PRIu32 ", which is newer than this release "
                        "of Skirl; it opens up to version %u",
                        header->version, SKIRL_SNAPSHOT_VERSION);
    }
    if (bytes != header->bytes) {
        return SKL_FAIL(error, SKIRL_ERROR_DAMAGED,
                        bytes < header->bytes
                            ? "the snapshot is truncated: it should have %" PRIu64 " bytes"
                            : "the snapshot has been altered: it goes on past its %" PRIu64
                              " bytes, or else its buffer's size was given for its length",
                        header->bytes);
    }
    if (header->checksum !=
        skl_checksum(data + sizeof *header, bytes - sizeof *header, header->version)) {
        return SKL_FAIL(error, SKIRL_ERROR_DAMAGED,
                        "the snapshot has been altered: its checksum does not match");
    }
    return SKIRL_OK;
}

bool skl_archive_begin_loading(skl_archive *archive, const void *data, size_t bytes) {
    skl_header header = {0};
    archive->is_loading = true;
    archive->result = check_whole(data, bytes, &header, archive->error);
    archive->version = header.version;
    archive->source = data;
    archive->capacity = bytes;
    archive->at = sizeof header;
    archive->section_end = sizeof header;
    return skl_archive_ok(archive);
}

void skl_archive_skip(skl_archive *archive) {
    archive->at = archive->section_end;
}

bool skl_archive_end_loading(skl_archive *archive) {
    return skl_archive_check(archive, archive->at == archive->capacity, "what follows");
}

static void enter_section(skl_archive *archive, const char *tag) {
    if (!skl_archive_check(archive, archive->at == archive->section_end, "the length")) {
        return;
    }
    memcpy(archive->tag, tag, TAG_BYTES);
    const unsigned char *head = archive->source + archive->at;
    uint64_t left = archive->capacity - archive->at;
    if (left >= SECTION_HEAD && memcmp(head, tag, TAG_BYTES) == 0) {
        uint64_t length = 0;
        memcpy(&length, head + TAG_BYTES, sizeof length);
        if (skl_archive_check(archive, length <= left - SECTION_HEAD && length % WORD == 0,
                              "the length")) {
            archive->at += SECTION_HEAD;
            archive->section_end = archive->at + length;
        }
    }
}

void skl_archive_section(skl_archive *archive, const char *tag) {
    if (archive->is_loading) {
        enter_section(archive, tag);
        return;
    }
    skl_archive_pause(archive);
    unsigned char *head = advance(archive, SECTION_HEAD);
    if (head) {
        memcpy(head, tag, TAG_BYTES);
    }
    archive->section_start = archive->at;
}

uint32_t skl_archive_number(skl_archive *archive, uint32_t value, uint32_t most, const char *what) {
    if (!archive->is_loading) {
        unsigned char *word = advance(archive, WORD);
        if (word) {
            memcpy(word, &value, WORD);
        }
        return skl_archive_ok(archive) ? value : 0;
    }
    value = 0;
    if (skl_archive_ok(archive) && archive->at < archive->section_end) {
        memcpy(&value, archive->source + archive->at, WORD);
        archive->at += WORD;
    }
    return skl_archive_check(archive, value <= most, what) ? value : 0;
}

uint32_t skl_archive_count(skl_archive *archive, uint32_t count, uint32_t most, const char *what) {
    count = skl_archive_number(archive, count, most, what);
    bool has_room = count <= (archive->section_end - archive->at) / WORD;
    return skl_archive_check(archive, has_room, what) ? count : 0;
}

const void *skl_archive_take(skl_archive *archive, size_t *bytes) {
    uint32_t length = skl_archive_number(archive, 0, UINT32_MAX, "");
    *bytes = 0;
    if (!skl_archive_check(archive, length <= archive->section_end - archive->at,
                           "an item's length")) {
        return NULL;
    }
    const unsigned char *item = archive->source + archive->at;
    archive->at += whole_words(length);
    *bytes = length;
    return item;
}

const void *skl_archive_get(skl_archive *archive, size_t bytes) {
    size_t length = 0;
    const void *item = skl_archive_take(archive, &length);
    return skl_archive_check(archive, length == bytes, "an array's length") ? item : NULL;
}
