# Linux on 64-bit Arm, built with gcc on another processor and run under qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53) # Armv8.0, and no more.

# A static program needs no Arm loader or libraries where it runs.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
