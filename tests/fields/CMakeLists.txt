skirl_add_test(collider_shapes SOURCES shapes.c fixture.c)
skirl_add_test(colliders SOURCES colliders.c fixture.c)
skirl_add_test(collider_calls SOURCES calls.c)
skirl_add_test(baked_shapes SOURCES baked_shapes.c baking.c fixture.c)
skirl_add_test(baked_calls SOURCES baked_calls.c baking.c)
skirl_add_test(baked_bodies SOURCES baked_bodies.c baking.c)
skirl_add_test(baked_water SOURCES baked_water.c baking.c ../fluid/fixture.c)

# The probe includes the library's shaders, so it is assembled beside a copy of them.
if(SKIRL_WEBGPU)
    set(here ${CMAKE_CURRENT_BINARY_DIR})
    set(library ${PROJECT_SOURCE_DIR}/src)
    file(GLOB shaders CONFIGURE_DEPENDS ${library}/fields/*.wgsl ${library}/fields/*_shared.h)
    add_custom_command(OUTPUT ${here}/generated/probe.wgsl.h
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${library}/base ${here}/root/base
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${library}/fields ${here}/root/fields
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/probe.wgsl ${here}/root
        COMMAND ${CMAKE_COMMAND} -DROOT=${here}/root -DHEADERS=${here}/generated
            -DPASSES=${here}/shaders -P ${SKIRL_CMAKE}/assemble_shaders.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${here}/generated/probe.wgsl.h
        DEPENDS probe.wgsl ${shaders})
    skirl_add_test(collider_twin GPU SOURCES twin.c baking.c fixture.c
        ${here}/generated/probe.wgsl.h)
    target_include_directories(test_collider_twin PRIVATE ${here}/generated)
endif()
