# What the library needs: threads, and for WebGPU builds the targets skirl_webgpu and skirl_cglm.
find_package(Threads REQUIRED)

if(SKIRL_WEBGPU)
    set(SKIRL_WEBGPU_ROOT ${PROJECT_SOURCE_DIR}/.deps/webgpu CACHE PATH
        "The folder with WebGPU's include/ and lib/")
    find_path(SKIRL_WEBGPU_INCLUDE webgpu.h HINTS ${SKIRL_WEBGPU_ROOT}/include
        PATH_SUFFIXES webgpu NO_CACHE REQUIRED)
    find_library(SKIRL_WEBGPU_LIBRARY wgpu_native HINTS ${SKIRL_WEBGPU_ROOT}/lib NO_CACHE REQUIRED)
    add_library(skirl_webgpu INTERFACE IMPORTED GLOBAL)
    target_include_directories(skirl_webgpu INTERFACE ${SKIRL_WEBGPU_INCLUDE})
    target_link_libraries(skirl_webgpu INTERFACE ${SKIRL_WEBGPU_LIBRARY})

    find_path(SKIRL_CGLM_INCLUDE cglm/cglm.h NO_CACHE)
    if(NOT SKIRL_CGLM_INCLUDE)
        # Only its headers are used. A subfolder with no CMakeLists.txt keeps it from being built.
        include(FetchContent)
        FetchContent_Declare(cglm GIT_REPOSITORY https://github.com/recp/cglm.git GIT_TAG v0.8.8
            GIT_SHALLOW ON SOURCE_SUBDIR include)
        FetchContent_MakeAvailable(cglm)
        set(SKIRL_CGLM_INCLUDE ${cglm_SOURCE_DIR}/include)
    endif()
    add_library(skirl_cglm INTERFACE IMPORTED GLOBAL)
    target_include_directories(skirl_cglm INTERFACE ${SKIRL_CGLM_INCLUDE})
    target_compile_definitions(skirl_cglm INTERFACE CGLM_FORCE_DEPTH_ZERO_TO_ONE CGLM_ALL_UNALIGNED)
endif()
