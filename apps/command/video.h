/* Video files, encoded by the ffmpeg program. */
#ifndef APPS_VIDEO_H
#define APPS_VIDEO_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct video_format video_format;

/* By the ending of a file's name. NULL if that is no video's, or cannot have the alpha. */
const video_format *video_format_of(const char *name, bool has_alpha);

typedef struct video_writer {
    const char *path;
    const video_format *format;
    uint32_t width, height;
    double frame_rate;

    FILE *file;
    FILE *pipe;
    pid_t ffmpeg;
} video_writer;

/* Takes a writer with its first five fields set. */
bool video_open(video_writer *video);

/* If this fails, video_close says why. */
bool video_write(video_writer *video, const uint8_t *pixels);

/* Returns whether the file is in place. */
bool video_close(video_writer *video, bool is_whole);

#endif
