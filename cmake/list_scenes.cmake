# Script: writes the .holo files of FOLDER to OUTPUT, as the C table SYMBOL.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/byte_array.cmake)

file(GLOB files ${FOLDER}/*.holo)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    byte_array(text_${name} "${text}" array)
    string(APPEND arrays "${array}")
    string(APPEND rows "    {\"${name}\", (const char *)text_${name}},\n")
endforeach()
file(WRITE ${OUTPUT}
    "#include \"base/embedded.h\"\n${arrays}const skl_embedded ${SYMBOL}[] = {\n${rows}    {0}};\n")
