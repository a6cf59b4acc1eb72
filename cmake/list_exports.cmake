# Script: writes a DLL's definition file to OUTPUT, from the public functions of the C files that
# the file LIST names.
#
# __declspec(dllexport) would need the library compiled twice, or else every program that links the
# static one would export Skirl.
cmake_minimum_required(VERSION 3.21)

set(definition "^[A-Za-z][^(=]*[ *](skirl_[a-z0-9_]+)\\(")
set(text "EXPORTS\n")
file(STRINGS ${LIST} sources)
foreach(source IN ITEMS ${sources})
    file(STRINGS ${source} lines REGEX "${definition}")
    foreach(line IN LISTS lines)
        if(line MATCHES "${definition}")
            string(APPEND text "${CMAKE_MATCH_1}\n")
        endif()
    endforeach()
endforeach()
file(WRITE ${OUTPUT} "${text}")
