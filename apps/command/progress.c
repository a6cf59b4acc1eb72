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
    bool is_logged;
    int logged_tenths;
} bar;

void progress_set_logged(bool is_logged) {
    bar.is_logged = is_logged;
}

static void print_bar(double done, double time) {
    fprintf(stderr, "%s [", bar.label);
    for (int column = 0; column < BAR_COLUMNS; column++) {
        putc(column < done * BAR_COLUMNS ? '#' : '.', stderr);
    }
    fprintf(stderr, "] %3.0f%%", 100 * done);
    if (done > bar.start_done) {
        long left = (long)((time - bar.start_time) * (1 - done) / (done - bar.start_done));
        fprintf(stderr, "  %ld:%02ld left", left / 60, left % 60);
    }
}

static void draw_on_terminal(double done, double time) {
    if (time - bar.drawn_time >= REDRAW_SECONDS) {
        fputs(ERASE_LINE, stderr);
        print_bar(done, time);
        fflush(stderr);
        bar.is_drawn = true;
        bar.drawn_time = time;
    }
}

static void add_to_log(double done, double time) {
    int tenths = (int)(10 * done);
    if (tenths > bar.logged_tenths) {
        print_bar(done, time);
        putc('\n', stderr);
        bar.logged_tenths = tenths;
    }
}

void progress_show(const char *label, double done) {
    double time = clock_seconds();
    if (label != bar.label) {
        bar.label = label;
        bar.start_time = time;
        bar.start_done = done;
        bar.logged_tenths = 0;
    }
    if (messages_are_quiet()) {
        return;
    }
    if (isatty(STDERR_FILENO)) {
        draw_on_terminal(done, time);
    } else if (bar.is_logged) {
        add_to_log(done, time);
    }
}

void progress_erase(void) {
    if (bar.is_drawn) {
        fputs(ERASE_LINE, stderr);
        fflush(stderr);
        bar.is_drawn = false;
    }
}
