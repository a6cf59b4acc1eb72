# A folder may use only those before it. The folder gpu, the top of draw, and files named *_gpu.c
# need WebGPU; files named *_no_gpu.c stand in for them in a CPU-only core. Files named
# *_effects_only.c stand in for fluids, bodies and scenes in a core that has none.
set(folders base text schema gpu archive fields effects fluid bodies world draw scene)

list(TRANSFORM folders REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/\\1/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
set(all_sources ${sources})
list(FILTER sources EXCLUDE REGEX "_(no_gpu|effects_only)\\.c$")

# Sets `out` to the sources whose paths match.
function(skirl_sources_like out pattern)
    list(FILTER all_sources INCLUDE REGEX "${pattern}")
    set(${out} ${all_sources} PARENT_SCOPE)
endfunction()

if(NOT SKIRL_WEBGPU)
    list(FILTER sources EXCLUDE REGEX "^gpu/|^draw/[^/]+$|_gpu\\.c$")
    skirl_sources_like(stand_ins "_no_gpu\\.c$")
    list(APPEND sources ${stand_ins})
endif()
if(SKIRL_EFFECTS_ONLY)
    set(matter "bodies|body_|crowds|flexible|fluid|grains|matter|reactions|rigid|whitewater")
    list(FILTER sources EXCLUDE REGEX "^(fluid|bodies|scene)/|^world/(${matter})")
    skirl_sources_like(stand_ins "_effects_only\\.c$")
    list(APPEND sources scene/snapshots.c ${stand_ins})
endif()

add_library(skirl STATIC EXCLUDE_FROM_ALL ${sources})
add_library(skirl::skirl ALIAS skirl)
skirl_compile_settings(skirl)
target_include_directories(skirl PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE . ${SKIRL_GENERATED})
target_link_libraries(skirl PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)
skirl_embed_scenes(skirl skl_builtin_effects ${CMAKE_CURRENT_SOURCE_DIR}/effects/builtin)
if(NOT SKIRL_EFFECTS_ONLY)
    skirl_embed_scenes(skirl skl_builtin_scenes ${PROJECT_SOURCE_DIR}/scenes)
endif()

# What reads a scene, defines an effect or builds a body is seldom run, and is compiled for size.
skirl_sources_like(cold_sources "^(text|schema|scene)/|^effects/(definition|library)|^base/error|\
^world/(backend|bodies|body_grabs|body_look|crowds|flexible|fluid_look|fluids|grains|matter_archive|\
reactions|rigid|surfaces|tiers|whitewater|world)|^bodies/(blueprint|bodies|stock)|\
^bodies/flexible/(cloth|hang|rope|shell|soft|surface_web|weave|web)\\.c|\
^bodies/(crowds/crowd_build|rigid/piece_(build|core|outline|skin))|^fields/(colliders_archive|shelf)")
if(SKIRL_EFFECTS_ONLY)
    # Here so is all that does not run for each particle, and there are no unwind tables.
    skirl_sources_like(cold_sources "^(text|schema|scene|world|archive)/|archive\\.c$|\
^base/(error|mesh)|^fields/(bake|band|colliders|shelf)|^draw/lists/(atlas|batch|lists|sight|texels)|\
^effects/(definition|library|system|capture|demand|effects|instances|intake)")
    list(REMOVE_ITEM cold_sources archive/checksum.c effects/pools_archive.c)
    target_compile_options(skirl PRIVATE ${SKIRL_NO_UNWIND_OPTIONS})
endif()
list(REMOVE_ITEM cold_sources scene/hills.c scene/relief.c) # These run for each sample.
set_property(SOURCE ${cold_sources} APPEND PROPERTY COMPILE_OPTIONS ${SKIRL_SMALL_OPTIONS})

# Only these files may hold AVX2 instructions: they are called once the processor has been asked.
skirl_sources_like(avx2_sources "_avx2\\.c$")
set_property(SOURCE ${avx2_sources} APPEND PROPERTY COMPILE_OPTIONS ${SKIRL_AVX2_OPTIONS})

if(SKIRL_WEBGPU)
    skirl_embed_shaders(skirl_shaders ${PROJECT_BINARY_DIR}/shaders)
    add_dependencies(skirl skirl_shaders)
    target_link_libraries(skirl PUBLIC skirl::webgpu PRIVATE $<BUILD_INTERFACE:skirl_cglm>)

    file(GLOB_RECURSE stage_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
        stage/*.c)
    add_library(skirl_stage STATIC EXCLUDE_FROM_ALL ${stage_sources})
    add_library(skirl::stage ALIAS skirl_stage)
    skirl_compile_settings(skirl_stage)
    set_target_properties(skirl_stage PROPERTIES EXPORT_NAME stage)
    target_include_directories(skirl_stage PRIVATE . ${SKIRL_GENERATED})
    target_link_libraries(skirl_stage PUBLIC skirl PRIVATE $<BUILD_INTERFACE:skirl_cglm>)
else()
    skirl_omit_shaders()
    # A linker can then leave out what a game does not call.
    target_compile_options(skirl PRIVATE ${SKIRL_SECTION_OPTIONS})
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
target_link_options(skirl_shared PRIVATE ${SKIRL_SHARED_LINK_OPTIONS})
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
