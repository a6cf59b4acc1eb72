/* skirl flipbook */
#include "atlas.h"
#include "command/messages.h"
#include "command/output.h"
#include "command/progress.h"
#include "command/still.h"
#include "framing.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SIDE_PIXELS 2048U
#define MAX_SIDE_PIXELS 8192U
#define LEAST_CELL_PIXELS 8U
#define LOOP_START_SECONDS 2.0 /* By when most effects have settled. */
#define CELLS_PER_BLENDED 4U   /* A loop's first quarter is blended with what follows its end. */

typedef struct flipbook {
    const command_options *options;
    bool is_linear;
    char facts_path[PATH_MAX];
    uint32_t size[2];
    uint32_t cells;

    flipbook_subject subject;
    cell_framing framing;
    frame_atlas atlas;
    float *frame;
    uint8_t *frame_bytes;
} flipbook;

static bool choose_files(flipbook *book) {
    const char *output = book->options->output;
    if (!output) {
        return fail("flipbook needs an output: skirl flipbook SCENE|EFFECT -o ATLAS");
    }
    book->is_linear = output_ends_in(output, ".exr");
    if (!book->is_linear && !output_ends_in(output, ".png")) {
        return fail("-o is '%s'; it must end in .png or .exr", output);
    }
    return output_name(book->facts_path, "%s.json", output);
}

/* Without --size, the atlas is as near to the default as whole cells allow. */
static bool choose_cells(flipbook *book) {
    const command_options *options = book->options;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t count = options->grid[axis];
        uint32_t side =
            options->size[0] ? options->size[axis] : DEFAULT_SIDE_PIXELS / count * count;
        if (side > MAX_SIDE_PIXELS || side % count != 0 || side / count < LEAST_CELL_PIXELS) {
            return fail("--size is %ux%u; it must be at most %u a side, and divide into the %ux%u "
                        "cells of --grid, each of %u pixels or more",
                        options->size[0], options->size[1], MAX_SIDE_PIXELS, options->grid[0],
                        options->grid[1], LEAST_CELL_PIXELS);
        }
        book->size[axis] = side;
        book->atlas.grid[axis] = count;
        book->atlas.cell[axis] = side / count;
    }
    book->cells = options->grid[0] * options->grid[1];
    book->subject.frames = book->cells + (options->loop ? book->cells / CELLS_PER_BLENDED : 0);
    return true;
}

static bool check_times(const command_options *options) {
    return (options->seconds != 0 || fail("--time is 0; a flipbook must have a length")) &&
           (options->seconds < 0 || options->frame_rate == 0 ||
            fail("give --time or --fps, not both: with --grid, each follows from the other"));
}

static bool check_quality(const command_options *options) {
    return options->quality != SKIRL_STAGE_LIVE ||
           fail("--quality is 'live'; a flipbook's must be draft, quick or full");
}

static bool choose_frame_rate(flipbook *book) {
    const command_options *options = book->options;
    double seconds = options->seconds;
    if (seconds < 0 && options->frame_rate == 0 && !options->loop &&
        !subject_find_length(&book->subject, &seconds)) {
        return false;
    }
    double given = options->frame_rate > 0 ? options->frame_rate : DEFAULT_FRAME_RATE_HZ;
    book->subject.frame_rate = seconds > 0 ? book->cells / seconds : given;
    return true;
}

static bool prepare(flipbook *book) {
    const uint32_t *cell = book->atlas.cell;
    skirl_world *world = book->subject.session.world;
    skirl_stage *stage = book->subject.stage;
    book->atlas.pixels = calloc((size_t)book->size[0] * book->size[1] * 4, sizeof(float));
    book->frame = calloc((size_t)cell[0] * cell[1] * 4, sizeof(float));
    book->frame_bytes = calloc((size_t)cell[0] * cell[1], 4);
    if (!book->atlas.pixels || !book->frame || !book->frame_bytes) {
        return fail("out of memory for the atlas");
    }
    return framing_find(&book->subject, (float)cell[0] / (float)cell[1],
                        book->options->kept_percent / 100, &book->framing) &&
           world_ok(world, skirl_stage_resize(stage, cell[0], cell[1])) &&
           world_ok(world, skirl_stage_set_camera(stage, &book->framing.camera));
}

/* The frames past the last cell fade out over the first cells, as those fade in. */
static float share_of(const flipbook *book, uint32_t frame) {
    uint32_t blended = book->subject.frames - book->cells;
    float along = fminf((float)(frame % book->cells + 1) / (float)(blended + 1), 1);
    float faded_in = along * along * (3 - 2 * along);
    return frame < book->cells ? faded_in : 1 - faded_in;
}

static bool draw_frames(flipbook *book) {
    flipbook_subject *subject = &book->subject;
    for (uint32_t frame = 0; frame < subject->frames; frame++) {
        progress_show("rendering", (double)frame / subject->frames);
        if (!subject_show(subject, frame) ||
            !world_ok(subject->session.world,
                      book->is_linear ? skirl_stage_render_linear(subject->stage, book->frame)
                                      : skirl_stage_render(subject->stage, book->frame_bytes))) {
            return false;
        }
        if (!book->is_linear) {
            atlas_decode(book->frame_bytes, book->frame, book->atlas.cell[0] * book->atlas.cell[1]);
        }
        atlas_add(&book->atlas, frame % book->cells, book->frame, share_of(book, frame));
    }
    return true;
}

static double rounded(double value) {
    return round(value * 1.0e4) / 1.0e4;
}

static json_t *facts_json(const flipbook *book) {
    const frame_atlas *atlas = &book->atlas;
    const cell_framing *view = &book->framing;
    double frame_rate = book->subject.frame_rate;
    return json_pack("{si si si sf sf sb s[ii] s[ff] s[ff] ss ss}", "columns", (int)atlas->grid[0],
                     "rows", (int)atlas->grid[1], "frames", (int)book->cells, "fps",
                     rounded(frame_rate), "seconds", rounded(book->cells / frame_rate), "loop",
                     book->options->loop, "cell_pixels", (int)atlas->cell[0], (int)atlas->cell[1],
                     "cell_metres", rounded(view->metres[0]), rounded(view->metres[1]), "pivot",
                     rounded(view->pivot[0]), rounded(view->pivot[1]), "alpha",
                     book->is_linear ? "premultiplied" : "straight", "color_space",
                     book->is_linear ? "linear" : "srgb");
}

static bool write_files(const flipbook *book) {
    const char *path = book->options->output;
    return (book->is_linear
                ? still_write_linear(path, book->atlas.pixels, book->size[0], book->size[1])
                : atlas_write_png(&book->atlas, path)) &&
           output_json(book->facts_path, facts_json(book));
}

static bool print_result(const flipbook *book) {
    const command_options *options = book->options;
    progress_erase();
    if (options->json) {
        return print_json(facts_json(book));
    }
    if (!options->quiet) {
        print_text(stdout, options->output);
        printf(": %ux%u frames at %.4g fps, each %.3g by %.3g m\n", options->grid[0],
               options->grid[1], book->subject.frame_rate, book->framing.metres[0],
               book->framing.metres[1]);
    }
    return true;
}

int run_flipbook(const command_options *options) {
    flipbook book = {options};
    if (!choose_files(&book) || !choose_cells(&book) || !check_times(options) ||
        !check_quality(options)) {
        return EXIT_USAGE;
    }
    double usual_start = options->loop ? LOOP_START_SECONDS : 0;
    book.subject.start = options->start_seconds < 0 ? usual_start : options->start_seconds;
    bool is_done = output_prepare(book.facts_path) && output_prepare(options->output) &&
                   subject_open(&book.subject, options) && choose_frame_rate(&book) &&
                   prepare(&book) && draw_frames(&book) && write_files(&book) &&
                   print_result(&book);
    free(book.atlas.pixels);
    free(book.frame);
    free(book.frame_bytes);
    subject_close(&book.subject);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
