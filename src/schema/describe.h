/* Rows as a Markdown reference. */
#ifndef SKL_SCHEMA_DESCRIBE_H
#define SKL_SCHEMA_DESCRIBE_H

#include "base/error.h"
#include "schema/rows.h"

/* Text in the caller's buffer. What does not fit is cut off. */
typedef struct skl_page {
    char *text;
    size_t capacity;
    size_t length;
} skl_page;

SKL_PRINTF(2) void skl_page_print(skl_page *page, const char *format, ...);

/* A section for the module, and one for each module within it. `defaults` is its struct. */
void skl_describe(skl_page *page, const skl_row *module, const void *defaults);

#endif
