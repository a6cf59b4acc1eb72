/* A scene's text, the memory of what is read from it, and the notes and errors about it. */
#ifndef SKL_TEXT_DOCUMENT_H
#define SKL_TEXT_DOCUMENT_H

#include "base/error.h"
#include "skirl/scene.h"
#include "text/store.h"

/* The place of something that is about the whole file. Other places are offsets into the text. */
#define SKL_NOWHERE UINT32_MAX

typedef struct skl_document {
    skl_store store;
    char *text; /* The file, then each override. A zero ends each. */
    uint32_t file_length;
    uint32_t length;

    skl_list remarks;
    skl_table made; /* So that no remark is made twice. */
    uint32_t note_count;
    uint32_t error_count;
} skl_document;

/* Copies the text and the overrides, unless they are too long or are not text. */
void skl_document_open(skl_document *document, const skirl_scene_desc *desc);
void skl_document_close(skl_document *document);

bool skl_is_override(const skl_document *document, uint32_t place);
bool skl_document_failed(const skl_document *document);

/* From 1. It counts from the start of the file each time. */
uint32_t skl_line_of(const skl_document *document, uint32_t place);

/* Ask before preparing a costly note. It is true once for each place and topic (or, if `is_once`,
 * for each topic), until there are so many notes that more would be left out. */
bool skl_wants_note(skl_document *document, uint32_t place, const char *topic, bool is_once);

/* Each kind of remark has an id. A note about an override is an error, since it was asked for. */
SKL_PRINTF(4)
void skl_note(skl_document *document, uint32_t place, const char *id, const char *format, ...);

/* Made only at the first place where its message applies. */
SKL_PRINTF(4)
void skl_note_once(skl_document *document, uint32_t place, const char *id, const char *format, ...);

/* Makes an error. */
SKL_PRINTF(4)
void skl_reject(skl_document *document, uint32_t place, const char *id, const char *format, ...);

/* Gives every remark to desc->report in the order of the file, and returns the first error. */
skirl_result skl_document_report(skl_document *document, const skirl_scene_desc *desc,
                                 skirl_error *error);

#endif
