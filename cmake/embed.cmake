# Shaders and scene text become byte arrays at build time, so that the library needs no files.
set(SKIRL_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(SKIRL_CMAKE ${CMAKE_CURRENT_LIST_DIR})

# The shaders under the current folder. src/draw/bin.wgsl becomes the header "draw/bin.wgsl.h",
# which defines skl_draw_bin_wgsl, and its whole text goes to the folder `passes`.
function(skirl_embed_shaders target passes)
    set(root ${CMAKE_CURRENT_SOURCE_DIR})
    set(stamp ${SKIRL_GENERATED}/${target}.stamp)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.wgsl)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${root}/*.wgsl ${root}/*_shared.h)
    list(TRANSFORM shaders REPLACE "(.+)" "${SKIRL_GENERATED}/\\1.h" OUTPUT_VARIABLE headers)
    add_custom_command(OUTPUT ${stamp} BYPRODUCTS ${headers}
        COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DHEADERS=${SKIRL_GENERATED}
            -DPASSES=${passes} -P ${SKIRL_CMAKE}/assemble_shaders.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${inputs} ${SKIRL_CMAKE}/assemble_shaders.cmake ${SKIRL_CMAKE}/shared_header.cmake
            ${SKIRL_CMAKE}/byte_array.cmake
        COMMENT "Assembling shaders" VERBATIM)
    add_custom_target(${target} DEPENDS ${stamp})
endfunction()

# A pass of the bodies names its shader beside its C, so a CPU-only core has the same headers, in
# which each name is a null pointer.
function(skirl_omit_shaders)
    # So that turning WebGPU on again assembles them.
    file(REMOVE ${SKIRL_GENERATED}/skirl_shaders.stamp)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.wgsl)
    foreach(name IN LISTS shaders)
        string(MAKE_C_IDENTIFIER "skl_${name}" symbol)
        file(CONFIGURE OUTPUT ${SKIRL_GENERATED}/${name}.h CONTENT "#define ${symbol} 0\n")
    endforeach()
endfunction()

# The .holo files of a folder become the table `symbol`, as src/base/embedded.h describes.
function(skirl_embed_scenes target symbol folder)
    file(GLOB inputs CONFIGURE_DEPENDS ${folder}/*.holo)
    set(output ${SKIRL_GENERATED}/${symbol}.c)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DSYMBOL=${symbol} -DOUTPUT=${output}
            -P ${SKIRL_CMAKE}/list_scenes.cmake
        DEPENDS ${inputs} ${SKIRL_CMAKE}/list_scenes.cmake ${SKIRL_CMAKE}/byte_array.cmake
        COMMENT "Embedding ${symbol}" VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
