# Script: writes the .holo files of FOLDER to OUTPUT, as the C table SYMBOL.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/byte_array.cmake)

file(GLOB files ${FOLDER}/*.holo)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(MAKE_C_IDENTIFIER text_${name} variable)
    byte_array(${variable} "${text}" array)
    string(APPEND arrays "${array}")
    string(APPEND rows "    {\"${name}\", (const char *)${variable}},\n")
endforeach()
file(WRITE ${OUTPUT}
    "#include \"base/embedded.h\"\n${arrays}const skl_embedded ${SYMBOL}[] = {\n${rows}    {0}};\n")
