/* Failing with a message, and the checks that public calls share. `error` may always be NULL. */
#ifndef SKL_BASE_ERROR_H
#define SKL_BASE_ERROR_H

#include "skirl/base.h"

/* To MinGW's gcc, `printf` means Microsoft's old one, but C11 code gets MinGW's own. */
#if defined(__MINGW32__) && !defined(__clang__)
#define SKL_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define SKL_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define SKL_PRINTF(index)
#endif

/* Returns from the calling function unless `call` succeeds. */
#define SKL_TRY(call)                                                                              \
    do {                                                                                           \
        skirl_result tried = (call);                                                               \
        if (tried != SKIRL_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* The largest coordinate, speed or size that a call takes. */
#define SKL_MAX_MAGNITUDE 1.0e9

SKL_PRINTF(3) void skl_set_error(skirl_error *error, skirl_result result, const char *format, ...);

/* Fills `error` and gives `result`. A macro, so that static analysis sees the result. */
#define SKL_FAIL(error, result, ...) (skl_set_error(error, result, __VA_ARGS__), result)
#define SKL_OUT_OF_MEMORY(error, what)                                                             \
    SKL_FAIL(error, SKIRL_ERROR_OUT_OF_MEMORY, "out of memory for %s", what)
#define SKL_REQUIRE(error, pointer)                                                                \
    ((pointer) ? SKIRL_OK : SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s is NULL", #pointer))

/* NaN is outside every range. */
skirl_result skl_check_range(skirl_error *error, const char *field, double value, double min,
                             double max);

typedef struct skl_range_row {
    const char *field;
    double value, min, max;
} skl_range_row;

skirl_result skl_check_ranges(skirl_error *error, const skl_range_row *rows, size_t count);
skirl_result skl_check_vec3(skirl_error *error, const char *field, skirl_vec3 value);
skirl_result skl_check_quat(skirl_error *error, const char *field, skirl_quat value);
skirl_result skl_check_color(skirl_error *error, const char *field, skirl_color value);
skirl_result skl_check_material(skirl_error *error, skirl_material material);
skirl_result skl_check_allocator(skirl_error *error, const skirl_allocator *allocator);

/* Structs that begin with their size, and may be older and shorter than the library's. */

/* Copies a caller's desc over `full`, which holds the defaults. */
skirl_result skl_take_desc(skirl_error *error, const char *type, const void *given, void *full);

/* Copies as much of `full` as fits in the `size` bytes at `given`, and sets that size. A size of
 * 0 stands for the struct as first released: once one has grown, pass that size in place of 0. */
void skl_give_struct(void *given, size_t size, const void *full, size_t full_size);

#endif
