#include "messages.h"
#include "output.h"
#include "still.h"

#include <openexr.h>

#define CHANNELS 4

/* In the order of a file, which is that of the alphabet and the reverse of a pixel's. */
static const char *const channel_names[CHANNELS] = {"A", "B", "G", "R"};

static int64_t write_bytes(exr_const_context_t context, void *file, const void *bytes,
                           uint64_t count, uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    bool is_written =
        fseeko(file, (off_t)offset, SEEK_SET) == 0 && fwrite(bytes, 1, count, file) == count;
    return is_written ? (int64_t)count : -1;
}

/* The library would print the error itself. */
static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

static exr_result_t write_header(exr_context_t context, int32_t width, int32_t height) {
    int part = 0;
    exr_result_t result = exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (result == EXR_ERR_SUCCESS) {
        result =
            exr_initialize_required_attr_simple(context, 0, width, height, EXR_COMPRESSION_ZIP);
    }
    for (int i = 0; i < CHANNELS && result == EXR_ERR_SUCCESS; i++) {
        result = exr_add_channel(context, 0, channel_names[i], EXR_PIXEL_HALF,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    }
    return result == EXR_ERR_SUCCESS ? exr_write_header(context) : result;
}

/* Writes the rows that are compressed together from `*row`, and moves past them. */
static exr_result_t write_chunk(exr_context_t context, const float *pixels, int32_t *row) {
    exr_chunk_info_t chunk = {0};
    exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_write_scanline_chunk_info(context, 0, *row, &chunk);
    if (result == EXR_ERR_SUCCESS) {
        result = exr_encoding_initialize(context, 0, &chunk, &encoder);
    }
    if (result != EXR_ERR_SUCCESS) {
        return result;
    }
    const float *first = pixels + (size_t)*row * (size_t)chunk.width * CHANNELS;
    for (int i = 0; i < CHANNELS; i++) {
        exr_coding_channel_info_t *channel = &encoder.channels[i];
        channel->encode_from_ptr = (const uint8_t *)&first[CHANNELS - 1 - i];
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = CHANNELS * sizeof(float);
        channel->user_line_stride = channel->user_pixel_stride * chunk.width;
    }
    result = exr_encoding_choose_default_routines(context, 0, &encoder);
    if (result == EXR_ERR_SUCCESS) {
        result = exr_encoding_run(context, 0, &encoder);
    }
    exr_encoding_destroy(context, &encoder);
    *row += chunk.height;
    return result;
}

bool still_write_linear(const char *path, const float *pixels, uint32_t width, uint32_t height) {
    FILE *file = output_open(path);
    if (!file) {
        return false;
    }
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = file;
    settings.write_fn = write_bytes;
    settings.error_handler_fn = ignore_error;
    exr_context_t context = NULL;
    exr_result_t result = exr_start_write(&context, path, EXR_WRITE_FILE_DIRECTLY, &settings);
    if (result == EXR_ERR_SUCCESS) {
        result = write_header(context, (int32_t)width, (int32_t)height);
    }
    for (int32_t row = 0; row < (int32_t)height && result == EXR_ERR_SUCCESS;) {
        result = write_chunk(context, pixels, &row);
    }
    exr_result_t finished = exr_finish(&context);
    result = result == EXR_ERR_SUCCESS ? finished : result;
    /* If the stream is at fault, closing it gives the better reason. */
    bool is_encoded = result == EXR_ERR_SUCCESS || ferror(file) ||
                      fail("cannot write %s: %s", path, exr_get_default_error_message(result));
    return output_close(file, is_encoded);
}
