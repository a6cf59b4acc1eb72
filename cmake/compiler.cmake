# The language and warning settings of every target in the project.
function(skirl_compile_settings target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${SKIRL_WERROR}>:/WX>)
    else()
        # A fused multiply-add rounds differently, and the state must be the same on every CPU.
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
            $<$<BOOL:${SKIRL_WERROR}>:-Werror>)
    endif()
    target_compile_definitions(${target} PRIVATE SKIRL_WEBGPU=$<BOOL:${SKIRL_WEBGPU}>)
endfunction()
