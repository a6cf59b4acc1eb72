# SDL3, for the viewer and the OpenGL example. Gives the target SDL3::SDL3 if it is found.
include_guard(DIRECTORY)

set(SKIRL_SDL3_ROOT ${PROJECT_SOURCE_DIR}/.deps/sdl3 CACHE PATH
    "The folder with SDL3's include/ and lib/")

# A hint, not a prefix path: that folder may hold its own zlib or X11, which nothing else should
# find. 3.4 is the first that writes PNG.
if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 3.4 CONFIG QUIET HINTS ${SKIRL_SDL3_ROOT} ${SKIRL_SDL3_ROOT}/Library)
endif()
