/* Filling a struct from a scene's tree. A value of the wrong kind is a note and changes nothing; a
 * number outside its range is an error. */
#ifndef SKL_SCHEMA_READ_H
#define SKL_SCHEMA_READ_H

#include "schema/rows.h"
#include "text/tree.h"

#include <math.h>

/* For a vector whose default depends on other keys. Reading sets all three axes, and takes those
 * that the scene leaves out as 0. A number's counterpart is NaN. */
#define SKL_UNSAID_VECTOR ((skirl_vec3){NAN, 0, 0})

static inline bool skl_is_said(skirl_vec3 vector) {
    return !isnan(vector.x);
}

static inline float skl_said_or(float value, float fallback) {
    return isnan(value) ? fallback : value;
}

/* A struct and its rows. A list of them ends with one that has no module. */
typedef struct skl_target {
    const skl_row *module;
    void *fields;
} skl_target;

/* Reads a node as `key` into the first target that has that key. False if none has. */
bool skl_read_key(skl_document *document, const skl_target *targets, const char *key,
                  const skl_node *node);

/* Reads each child of a block or a trait, and notes those that no target has. */
void skl_read_keys(skl_document *document, const skl_target *targets, const skl_node *parent);

/* Says why an item of `owner` has no effect, once for each key, with the nearest key of the
 * targets. In a block that `is_open` to other programs' keys, only a close one is named. */
void skl_note_skipped(skl_document *document, const skl_target *targets, const skl_node *owner,
                      const skl_node *item, bool is_open);

/* Reads a node into one row that is not a module. False if nothing was read. */
bool skl_read_value(skl_document *document, const skl_row *row, const skl_node *node, void *fields);

#endif
