#include "still.h"

#include "messages.h"
#include "output.h"

#include <png.h>

bool still_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height) {
    FILE *file = output_open(path);
    if (!file) {
        return false;
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = width,
        .height = height,
        .format = PNG_FORMAT_RGBA,
    };
    /* If the stream is at fault, closing it gives the better reason. */
    bool is_encoded = png_image_write_to_stdio(&image, file, 0, pixels, 0, NULL) || ferror(file) ||
                      fail("cannot write %s: %s", path, image.message);
    return output_close(file, is_encoded);
}
