/* Files that the build has turned into text in the library. */
#ifndef SKL_BASE_EMBEDDED_H
#define SKL_BASE_EMBEDDED_H

#include <stdint.h>

typedef struct skl_embedded {
    const char *name; /* The file's name without its ending. NULL ends a table. */
    const char *text;
} skl_embedded;

extern const skl_embedded skl_builtin_effects[];
extern const skl_embedded skl_builtin_scenes[];

/* NULL past the end of the table. */
static inline const char *skl_embedded_name(const skl_embedded *file, uint32_t index) {
    for (; file->name && index > 0; index--) {
        file++;
    }
    return file->name;
}

#endif
