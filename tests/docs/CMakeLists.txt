add_test(NAME api_page COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/api_page.cmake)
skirl_add_test(first_sizes SOURCES test_first_sizes.c)

if(NOT SKIRL_EXAMPLES)
    return()
endif()

# Runs an example, which must print the pattern. CTest then ignores its exit status.
function(expect_from_example name pattern)
    add_test(NAME example_${name} COMMAND example_${name})
    set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${pattern}
        FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error" ${ARGN})
endfunction()

expect_from_example(sparks "\\*.*\\+.*:.*\\..*\\*")
expect_from_example(fighting "90: ko.*rings.*rings.*rings.*[1-9][0-9]+ particles were thrown, and 0 effects")
expect_from_example(rollback "14 particles: the guess.* 8 particles: here.*machines agree")
expect_from_example(replay "[0-9a-f]+ arena \\(.*[0-9a-f]+ pour \\(")
expect_from_example(floating "6.0 s: its centre is at  0\\.[012]. m, and the water bears ( 99|10[01])%")
expect_from_example(body_meshes "########################.*The crate has fallen to -1\\.[45]")

if(SKIRL_WEBGPU)
    set(draws LABELS gpu FIXTURES_SETUP example_pictures)
    expect_from_example(host_frame "Saved host_frame.bmp" ${draws})
    expect_from_example(shared_buffer "Saved shared_buffer.bmp" ${draws})
    expect_from_example(trails "70 frames and 52 ticks.* is 0.5 of the way.*Saved trails.bmp" ${draws})
    skirl_add_test(example_pictures GPU SOURCES test_example_pictures.c)
    set_tests_properties(example_pictures PROPERTIES FIXTURES_REQUIRED example_pictures)
endif()
