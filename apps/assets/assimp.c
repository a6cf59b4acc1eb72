/* Calls assimp, which reads its files through the functions here. */
#include "loading.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#define STEPS (aiProcess_ValidateDataStructure | aiProcess_Triangulate)

assimp_calls assimp;

#ifdef ASSIMP_LIBRARY
#include <dlfcn.h>

#define FIND(name) find(library, #name, (void *)&assimp.name)

static bool find(void *library, const char *name, void *call) {
    void *address = dlsym(library, name);
    memcpy(call, (const void *)&address, sizeof address);
    return address != NULL;
}

/* Linked, it would take longer to start than most commands take to run. */
static bool load_assimp(skirl_error *why) {
    void *library = dlopen(ASSIMP_LIBRARY, RTLD_LAZY);
    return (library && FIND(aiImportFileEx) && FIND(aiReleaseImport) && FIND(aiGetErrorString) &&
            FIND(aiGetMaterialFloatArray) && FIND(aiGetMaterialIntegerArray) &&
            FIND(aiGetMaterialString)) ||
           refuse(why, "models need assimp: %s", dlerror());
}
#else
static bool load_assimp(skirl_error *why) {
    (void)why;
    assimp =
        (assimp_calls){aiImportFileEx,          aiReleaseImport,           aiGetErrorString,
                       aiGetMaterialFloatArray, aiGetMaterialIntegerArray, aiGetMaterialString};
    return true;
}
#endif

typedef struct open_file {
    struct aiFile calls;
    FILE *file;
    uint64_t bytes;
    struct open_file *next;
} open_file;

typedef struct file_system {
    struct aiFileIO calls;
    open_file *files; /* A list of those that are open. */
} file_system;

static size_t read_file(struct aiFile *own, char *to, size_t size, size_t count) {
    return fread(to, size, count, ((open_file *)own)->file);
}

static size_t tell_file(struct aiFile *own) {
    return (size_t)ftell(((open_file *)own)->file);
}

static size_t size_file(struct aiFile *own) {
    return (size_t)((open_file *)own)->bytes;
}

static enum aiReturn seek_file(struct aiFile *own, size_t offset, enum aiOrigin origin) {
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(((open_file *)own)->file, (long)offset, from) == 0 ? aiReturn_SUCCESS
                                                                    : aiReturn_FAILURE;
}

/* assimp reads an OBJ without its MTL and says nothing, so that is noticed here. */
static struct aiFile *open_for_assimp(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    scene_assets *assets = (scene_assets *)(void *)system->UserData;
    imported_model *model = assets->model;
    skirl_error ignored;
    asset_path turned;
    open_file *own = path_beside("", path, &turned, &ignored) ? calloc(1, sizeof *own) : NULL;
    if (!own) {
        return NULL;
    }
    own->calls = (struct aiFile){.ReadProc = read_file,
                                 .TellProc = tell_file,
                                 .FileSizeProc = size_file,
                                 .SeekProc = seek_file};
    own->file = open_asset(assets, turned.text, &own->bytes, &ignored);
    if (path_ends_with(path, ".mtl")) {
        model->has_mtl |= own->file != NULL;
        model->missing_mtl = model->missing_mtl.text[0] ? model->missing_mtl : turned;
    }
    if (!own->file) {
        free(own);
        return NULL;
    }
    own->next = ((file_system *)system)->files;
    ((file_system *)system)->files = own;
    return &own->calls;
}

static void close_for_assimp(struct aiFileIO *system, struct aiFile *own) {
    open_file **link = &((file_system *)system)->files;
    while (*link != (open_file *)own) {
        link = &(*link)->next;
    }
    *link = (*link)->next;
    fclose(((open_file *)own)->file);
    free(own);
}

#ifdef _WIN32
static bool survives(scene_assets *assets, const char *path, struct aiFileIO *system) {
    (void)assets;
    (void)path;
    (void)system;
    return true;
}
#else
/* Some damaged files crash assimp, so a copy of this process reads each one first. */
static bool survives(scene_assets *assets, const char *path, struct aiFileIO *system) {
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGSEGV, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        assets->hear = NULL;
        assimp.aiImportFileEx(path, STEPS, system);
        _exit(0);
    }
    int status = 0;
    return child < 0 || waitpid(child, &status, 0) < 0 || status == 0;
}
#endif

bool assimp_import(scene_assets *assets, const char *path, skirl_error *why) {
    file_system system = {{open_for_assimp, close_for_assimp, (aiUserData)assets}};
    if (!load_assimp(why)) {
        return false;
    }
    if (!survives(assets, path, &system.calls)) {
        return refuse(why, "it, or a file that it names, is damaged in a way that crashes assimp");
    }
    /* It gives each corner of an OBJ a vertex of its own. */
    unsigned steps = STEPS | (assets->model->is_obj ? aiProcess_JoinIdenticalVertices : 0);
    assets->model->scene = assimp.aiImportFileEx(path, steps, &system.calls);
    /* It leaves open a file that it finds cut short. */
    while (system.files) {
        close_for_assimp(&system.calls, &system.files->calls);
    }
    return assets->model->scene || refuse(why, "%s", assimp.aiGetErrorString());
}
