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

add_library(skirl STATIC ${sources})
add_library(skirl::skirl ALIAS skirl)
skirl_compile_settings(skirl)
target_include_directories(skirl PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE . ${SKIRL_GENERATED})
target_link_libraries(skirl PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)
skirl_embed_scenes(skirl skl_builtin_effects ${CMAKE_CURRENT_SOURCE_DIR}/effects/builtin)
skirl_embed_scenes(skirl skl_builtin_scenes ${PROJECT_SOURCE_DIR}/scenes)

# Only these files may hold AVX2 instructions: they are called once the processor has been asked.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(effects/step_avx2.c fluid/kernel_avx2.c bodies/flexible/links_avx2.c
        PROPERTIES
        COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
endif()

# A pass of the bodies names its shader beside its C, so a CPU-only core needs these headers too.
skirl_embed_shaders(skirl_shaders ${PROJECT_BINARY_DIR}/shaders)
add_dependencies(skirl skirl_shaders)
if(SKIRL_WEBGPU)
    target_link_libraries(skirl PUBLIC skirl_webgpu PRIVATE skirl_cglm)
endif()

if(SKIRL_WEBGPU)
    file(GLOB stage_sources CONFIGURE_DEPENDS stage/*.c)
    add_library(skirl_stage STATIC EXCLUDE_FROM_ALL ${stage_sources})
    add_library(skirl::stage ALIAS skirl_stage)
    skirl_compile_settings(skirl_stage)
    target_include_directories(skirl_stage PRIVATE . ${SKIRL_GENERATED})
    target_link_libraries(skirl_stage PUBLIC skirl PRIVATE skirl_cglm)
endif()
