#include "base/error.h"

#include "base/alloc.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *skirl_result_name(skirl_result result) {
    static const char names[][sizeof "call out of order"] = {
        [SKIRL_OK] = "ok",
        [SKIRL_PENDING] = "pending",
        [SKIRL_ERROR_INVALID] = "invalid argument",
        [SKIRL_ERROR_STALE_HANDLE] = "stale handle",
        [SKIRL_ERROR_NOT_FOUND] = "not found",
        [SKIRL_ERROR_LIMIT] = "past a limit",
        [SKIRL_ERROR_OUT_OF_MEMORY] = "out of memory",
        [SKIRL_ERROR_SYNTAX] = "syntax error",
        [SKIRL_ERROR_ORDER] = "call out of order",
        [SKIRL_ERROR_NO_DEVICE] = "no device",
        [SKIRL_ERROR_DEVICE] = "device error",
        [SKIRL_ERROR_DEVICE_LOST] = "device lost",
        [SKIRL_ERROR_FILE] = "file error",
        [SKIRL_ERROR_DAMAGED] = "damaged snapshot",
        [SKIRL_ERROR_VERSION] = "newer snapshot",
    };
    return (size_t)result < SKL_COUNT(names) ? names[result] : "unknown result";
}

void skl_set_error(skirl_error *error, skirl_result result, const char *format, ...) {
    if (!error) {
        return;
    }
    /* An argument may be the message that this one replaces. */
    skirl_error fresh = {.result = result};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

/* A count shows in full, and a float without the noise in its eighth digit. */
static int digits_of(double value) {
    return fabs(value) >= 1.0e7 && fabs(value) < 1.0e10 ? 10 : 7;
}

skirl_result skl_check_range(skirl_error *error, const char *field, double value, double min,
                             double max) {
    if (value >= min && value <= max) {
        return SKIRL_OK;
    }
    /* What is only just outside must not read as the limit itself. */
    bool is_close = fabs((value < min ? min : max) / value - 1) < 1.0e-6;
    return SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s is %.*g; it must be from %.*g to %.*g", field,
                    is_close ? 10 : digits_of(value), value, digits_of(min), min, digits_of(max),
                    max);
}

skirl_result skl_check_vec3(skirl_error *error, const char *field, skirl_vec3 value) {
    SKL_TRY(skl_check_range(error, field, value.x, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_range(error, field, value.y, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE));
    return skl_check_range(error, field, value.z, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE);
}

skirl_result skl_check_quat(skirl_error *error, const char *field, skirl_quat value) {
    float square = value.x * value.x + value.y * value.y + value.z * value.z + value.w * value.w;
    if (square > 1.0e-12F && square < 1.0e12F) {
        return SKIRL_OK;
    }
    return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                    "%s is {%g, %g, %g, %g}; it must be a unit quaternion, such as {0, 0, 0, 1}",
                    field, value.x, value.y, value.z, value.w);
}

skirl_result skl_check_color(skirl_error *error, const char *field, skirl_color value) {
    const double brightest = 65504; /* The largest half float. */
    SKL_TRY(skl_check_range(error, field, value.r, 0, brightest));
    SKL_TRY(skl_check_range(error, field, value.g, 0, brightest));
    SKL_TRY(skl_check_range(error, field, value.b, 0, brightest));
    return skl_check_range(error, field, value.a, 0, 1);
}

skirl_result skl_check_ranges(skirl_error *error, const skl_range_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        SKL_TRY(skl_check_range(error, rows[i].field, rows[i].value, rows[i].min, rows[i].max));
    }
    return SKIRL_OK;
}

skirl_result skl_check_material(skirl_error *error, skirl_material material) {
    const skl_range_row rows[] = {{"material.friction", material.friction, 0, 10},
                                  {"material.static_friction", material.static_friction, 0, 10},
                                  {"material.restitution", material.restitution, 0, 1},
                                  {"material.id", material.id, 0, 0xFFFFFF}};
    return skl_check_ranges(error, rows, sizeof rows / sizeof rows[0]);
}

skirl_result skl_check_allocator(skirl_error *error, const skirl_allocator *allocator) {
    if (!allocator->allocate == !allocator->release) {
        return SKIRL_OK;
    }
    return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                    "allocator needs both `allocate` and `release`, or neither");
}

skirl_result skl_take_desc(skirl_error *error, const char *type, const void *given, void *full) {
    if (!given) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "the %s_desc is NULL", type);
    }
    size_t size = *(const size_t *)given;
    size_t full_size = *(const size_t *)full;
    if (size <= sizeof size || size > full_size) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "%s_desc.size is %zu, and this library's is %zu; start from %s_defaults()",
                        type, size, full_size, type);
    }
    memcpy((char *)full + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    return SKIRL_OK;
}

void skl_give_struct(void *given, size_t size, const void *full, size_t full_size) {
    size = size == 0 ? full_size : size;
    if (size < sizeof size) {
        return;
    }
    memcpy(given, full, size < full_size ? size : full_size);
    memcpy(given, &size, sizeof size);
}
