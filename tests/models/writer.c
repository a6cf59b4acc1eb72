#define STB_IMAGE_WRITE_IMPLEMENTATION
#ifndef __clang_analyzer__
#include <stb_image_write.h>
#endif
