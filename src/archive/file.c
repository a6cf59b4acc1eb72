/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "archive/file.h"

#include "base/alloc.h"
#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define LONGEST_PATH 4096
#define MOST_DRAFTS 1000U /* Of one path: those being written, and those that a crash has left. */

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

typedef struct wide_path {
    wchar_t text[LONGEST_PATH];
} wide_path;

/* A path that is not UTF-8 becomes the empty one, which names nothing. */
static const wchar_t *widen(const char *path, wide_path *wide) {
    bool is_valid =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, LONGEST_PATH) > 0;
    return is_valid ? wide->text : L"";
}

static FILE *open_file(const char *path, bool is_new) {
    wide_path wide;
    /* Not every C library of Windows knows the mode "x". */
    int flags = _O_BINARY | (is_new ? _O_WRONLY | _O_CREAT | _O_EXCL : _O_RDONLY);
    int number = _wopen(widen(path, &wide), flags, _S_IREAD | _S_IWRITE);
    return number < 0 ? NULL : _fdopen(number, is_new ? "wb" : "rb");
}

static bool reach_disk(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool replace_file(const char *from, const char *to) {
    wide_path wide[2];
    bool is_done =
        MoveFileExW(widen(from, &wide[0]), widen(to, &wide[1]), MOVEFILE_REPLACE_EXISTING);
    errno = EACCES;
    return is_done;
}

static void remove_file(const char *path) {
    wide_path wide;
    (void)_wremove(widen(path, &wide));
}

static uint64_t length_of(FILE *file) {
    __int64 length = _filelengthi64(_fileno(file));
    return length > 0 ? (uint64_t)length : 0;
}

static bool is_special(const char *path) {
    (void)path;
    return false;
}
#else
#include <unistd.h>

static FILE *open_file(const char *path, bool is_new) {
    return fopen(path, is_new ? "wbx" : "rb");
}

static bool reach_disk(FILE *file) {
    return fsync(fileno(file)) == 0;
}

static bool replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static void remove_file(const char *path) {
    (void)remove(path);
}

static uint64_t length_of(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* A folder, a pipe or a device, which a file must not replace. */
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}
#endif

static skirl_result fail(skirl_error *error, const char *verb, const char *path, const char *why) {
    return SKL_FAIL(error, SKIRL_ERROR_FILE, "cannot %s \"%.380s\": %s", verb, path, why);
}

static skirl_result fail_by_errno(skirl_error *error, const char *verb, const char *path) {
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): the messages of known errors are constants. */
    return fail(error, verb, path, errno == ENOSPC ? "the disk is full" : strerror(errno));
}

static FILE *open_draft(const char *path, char draft[LONGEST_PATH]) {
    FILE *file = NULL;
    errno = EEXIST;
    for (unsigned number = 0; !file && errno == EEXIST && number < MOST_DRAFTS; number++) {
        if (snprintf(draft, LONGEST_PATH, "%s.%u.part", path, number) >= LONGEST_PATH) {
            errno = ENAMETOOLONG;
        } else {
            file = open_file(draft, true);
        }
    }
    return file;
}

skirl_result skl_write_file(const char *path, const void *data, size_t bytes, skirl_error *error) {
    if (is_special(path)) {
        return fail(error, "write", path, "it is not a plain file");
    }
    char draft[LONGEST_PATH];
    FILE *file = open_draft(path, draft);
    if (!file) {
        return fail_by_errno(error, "write", path);
    }
    bool is_written =
        fwrite(data, 1, bytes, file) == bytes && fflush(file) == 0 && reach_disk(file);
    skirl_result result = is_written ? SKIRL_OK : fail_by_errno(error, "write", path);
    bool is_closed = fclose(file) == 0;
    if (is_written && !(is_closed && replace_file(draft, path))) {
        result = fail_by_errno(error, "write", path);
    }
    if (result != SKIRL_OK) {
        remove_file(draft);
    }
    return result;
}

skirl_result skl_read_file(const char *path, uint64_t most, const skirl_allocator *allocator,
                           void **data, size_t *bytes, skirl_error *error) {
    if (is_special(path)) {
        return fail(error, "read", path, "it is not a plain file");
    }
    FILE *file = open_file(path, false);
    if (!file) {
        return fail_by_errno(error, "read", path);
    }
    uint64_t length = length_of(file);
    length = length < most ? length : most;
    *data = length == (size_t)length ? skl_alloc(allocator, (size_t)length, 1) : NULL;
    skirl_result result = *data ? SKIRL_OK : SKL_OUT_OF_MEMORY(error, "a file");
    if (*data) {
        *bytes = fread(*data, 1, (size_t)length, file);
        result = ferror(file) ? fail_by_errno(error, "read", path) : SKIRL_OK;
    }
    (void)fclose(file);
    return result;
}
