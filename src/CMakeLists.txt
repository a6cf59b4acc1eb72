# A folder may use only those before it. The folder gpu, the top of draw, and files named *_gpu.c
# need WebGPU; files named *_no_gpu.c stand in for them in a CPU-only core.
set(folders base text schema gpu archive fields effects fluid bodies world draw scene)

list(TRANSFORM folders REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/\\1/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
set(stand_ins ${sources})
list(FILTER stand_ins INCLUDE REGEX "_no_gpu\\.c$")
list(FILTER sources EXCLUDE REGEX "_no_gpu\\.c$")
if(NOT SKIRL_WEBGPU)
    list(FILTER sources EXCLUDE REGEX "^gpu/|^draw/[^/]+$|_gpu\\.c$")
    list(APPEND sources ${stand_ins})
endif()

add_library(skirl STATIC EXCLUDE_FROM_ALL ${sources})
add_library(skirl::skirl ALIAS skirl)
skirl_compile_settings(skirl)
target_include_directories(skirl PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE . ${SKIRL_GENERATED})
target_link_libraries(skirl PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)
skirl_embed_scenes(skirl skl_builtin_effects ${CMAKE_CURRENT_SOURCE_DIR}/effects/builtin)
skirl_embed_scenes(skirl skl_builtin_scenes ${PROJECT_SOURCE_DIR}/scenes)

# Only these files may hold AVX2 instructions: they are called once the processor has been asked.
set(avx2_sources ${sources})
list(FILTER avx2_sources INCLUDE REGEX "_avx2\\.c$")
set_property(SOURCE ${avx2_sources} APPEND PROPERTY COMPILE_OPTIONS ${SKIRL_AVX2_OPTIONS})

if(SKIRL_WEBGPU)
    skirl_embed_shaders(skirl_shaders ${PROJECT_BINARY_DIR}/shaders)
    add_dependencies(skirl skirl_shaders)
    target_link_libraries(skirl PUBLIC skirl::webgpu PRIVATE $<BUILD_INTERFACE:skirl_cglm>)

    file(GLOB stage_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} stage/*.c)
    add_library(skirl_stage STATIC EXCLUDE_FROM_ALL ${stage_sources})
    add_library(skirl::stage ALIAS skirl_stage)
    skirl_compile_settings(skirl_stage)
    set_target_properties(skirl_stage PROPERTIES EXPORT_NAME stage)
    target_include_directories(skirl_stage PRIVATE . ${SKIRL_GENERATED})
    target_link_libraries(skirl_stage PUBLIC skirl PRIVATE $<BUILD_INTERFACE:skirl_cglm>)
else()
    skirl_omit_shaders()
endif()

# The shared library is the static ones' objects. It holds the stage too, which calls functions that
# the core does not export.
add_library(skirl_shared SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:skirl>)
add_library(skirl::shared ALIAS skirl_shared)
add_dependencies(skirl_shared skirl)
set_target_properties(skirl_shared PROPERTIES OUTPUT_NAME skirl EXPORT_NAME shared LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(skirl_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(skirl_shared PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)
if(SKIRL_WEBGPU)
    target_sources(skirl_shared PRIVATE $<TARGET_OBJECTS:skirl_stage>)
    add_dependencies(skirl_shared skirl_stage)
    target_link_libraries(skirl_shared PUBLIC skirl::webgpu)
endif()

if(WIN32)
    set(exports ${SKIRL_GENERATED}/skirl.def)
    # A file, because the list is too long for a command line there.
    string(JOIN "\n" lines ${sources} ${stage_sources})
    file(CONFIGURE OUTPUT ${exports}.sources CONTENT "${lines}")
    add_custom_command(OUTPUT ${exports}
        COMMAND ${CMAKE_COMMAND} -DLIST=${exports}.sources -DOUTPUT=${exports}
            -P ${SKIRL_CMAKE}/list_exports.cmake
        DEPENDS ${sources} ${stage_sources} ${exports}.sources ${SKIRL_CMAKE}/list_exports.cmake
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Listing exports" VERBATIM)
    target_sources(skirl_shared PRIVATE ${exports})
    set_target_properties(skirl_shared PROPERTIES PREFIX "")
endif()
if(MSVC)
    # skirl.lib is the DLL's.
    set_target_properties(skirl PROPERTIES OUTPUT_NAME skirl_static)
endif()
