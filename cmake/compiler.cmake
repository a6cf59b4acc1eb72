# The language and warning settings of every target in the project.
function(skirl_compile_settings target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(MSVC)
        # The warnings left out are of narrowing and of INFINITY, which other compilers allow too.
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise
            $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>
            /W3 /wd4056 /wd4146 /wd4244 /wd4267 /wd4305 /wd4756 $<$<BOOL:${SKIRL_WERROR}>:/WX>)
        # Windows SDK 26100 makes NAN a call, which no table can hold, unless asked for the old one.
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _UCRT_NOISY_NAN)
    else()
        # A fused multiply-add rounds differently, and the state must be the same on every CPU.
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
            $<$<BOOL:${SKIRL_WERROR}>:-Werror>)
    endif()
    target_compile_definitions(${target} PRIVATE SKIRL_WEBGPU=$<BOOL:${SKIRL_WEBGPU}>)
endfunction()

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(SKIRL_AVX2_OPTIONS "")
elseif(MSVC)
    set(SKIRL_AVX2_OPTIONS /arch:AVX2)
elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # It spills 32-byte vectors to a stack that it aligns to 16 (gcc bug 54412).
    set(SKIRL_AVX2_OPTIONS -mavx2 -Wa,-muse-unaligned-vector-move)
else()
    set(SKIRL_AVX2_OPTIONS -mavx2)
endif()

if(MSVC)
    set(SKIRL_SECTION_OPTIONS /Gy /Gw)
else()
    set(SKIRL_SECTION_OPTIONS -ffunction-sections -fdata-sections)
    set(SKIRL_SMALL_OPTIONS $<$<CONFIG:Release>:-Os>)
    set(SKIRL_NO_UNWIND_OPTIONS $<$<CONFIG:Release,MinSizeRel>:-fno-asynchronous-unwind-tables>)
endif()
if(APPLE)
    set(SKIRL_SHARED_LINK_OPTIONS LINKER:-dead_strip)
elseif(NOT MSVC)
    set(SKIRL_SHARED_LINK_OPTIONS LINKER:--gc-sections)
endif()
