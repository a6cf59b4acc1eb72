# Sets `out` to the C definition of a zero-terminated array. MSVC limits string literals to 64 KiB.
function(byte_array symbol text out)
    string(HEX "${text}" hex)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    set(${out} "static const unsigned char ${symbol}[] = {${bytes}0};\n" PARENT_SCOPE)
endfunction()
