#include "progress.h"

#include "clock.h"
#include "messages.h"

#include <unistd.h>

#define BAR_COLUMNS 30
#define REDRAW_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static struct {
    const char *label;
    double start_time;
    double start_done;
    double drawn_time;
    bool is_drawn;
} bar;

static void draw(double done, double time) {
    fprintf(stderr, ERASE_LINE "%s [", bar.label);
    for (int column = 0; column < BAR_COLUMNS; column++) {
        putc(column < done * BAR_COLUMNS ? '#' : '.', stderr);
    }
    fprintf(stderr, "] %3.0f%%", 100 * done);
    if (done > bar.start_done) {
        long left = (long)((time - bar.start_time) * (1 - done) / (done - bar.start_done));
        fprintf(stderr, "  %ld:%02ld left", left / 60, left % 60);
    }
    fflush(stderr);
    bar.is_drawn = true;
    bar.drawn_time = time;
}

void progress_show(const char *label, double done) {
    double time = clock_seconds();
    if (label != bar.label) {
        bar.label = label;
        bar.start_time = time;
        bar.start_done = done;
    }
    if (time - bar.drawn_time >= REDRAW_SECONDS && !messages_are_quiet() && isatty(STDERR_FILENO)) {
        draw(done, time);
    }
}

void progress_erase(void) {
    if (bar.is_drawn) {
        fputs(ERASE_LINE, stderr);
        fflush(stderr);
        bar.is_drawn = false;
    }
}
