if(TARGET skirl_assets AND UNIX)
    skirl_add_test(models SOURCES bodies.c broken.c import.c main.c workshop.c writer.c
        LIBRARIES skirl_assets)
    target_include_directories(test_models PRIVATE ${PROJECT_SOURCE_DIR}/apps)
    target_include_directories(test_models SYSTEM PRIVATE ${SKIRL_STB_INCLUDE})
    target_compile_definitions(test_models PRIVATE _XOPEN_SOURCE=700)
    # This file is stb's, whose JPEG writer shifts bits out of a signed buffer on purpose.
    set_source_files_properties(writer.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        # assimp throws, and ASan looks for C++'s runtime only as the program starts.
        target_link_libraries(test_models PRIVATE -Wl,--no-as-needed -l:libstdc++.so.6)
    endif()
endif()

# The probe includes the stage's shading, so it is assembled beside a copy of that.
if(SKIRL_WEBGPU)
    set(here ${CMAKE_CURRENT_BINARY_DIR})
    set(shaders draw/surfaces.wgsl stage/materials/shading.wgsl stage/stage_shared.h
        stage/surface.wgsl stage/view.wgsl)
    foreach(shader IN LISTS shaders)
        configure_file(${PROJECT_SOURCE_DIR}/src/${shader} root/${shader} COPYONLY)
    endforeach()
    configure_file(albedo.wgsl root/albedo.wgsl COPYONLY)
    list(TRANSFORM shaders PREPEND ${here}/root/)
    add_custom_command(OUTPUT ${here}/generated/albedo.wgsl.h
        COMMAND ${CMAKE_COMMAND} -DROOT=${here}/root -DHEADERS=${here}/generated
            -DPASSES=${here}/shaders -P ${SKIRL_CMAKE}/assemble_shaders.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${here}/generated/albedo.wgsl.h
        DEPENDS ${here}/root/albedo.wgsl ${shaders})
    skirl_add_test(shading GPU SOURCES shading.c ${here}/generated/albedo.wgsl.h)
    target_include_directories(test_shading PRIVATE ${here}/generated)
endif()
