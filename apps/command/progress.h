/* The progress bar, on stderr if that is a terminal. */
#ifndef APPS_PROGRESS_H
#define APPS_PROGRESS_H

#include <stdbool.h>

/* Where it is no terminal, prints a line for each tenth instead of nothing. */
void progress_set_logged(bool is_logged);

/* `done` is from 0 to 1. A new label, which must last, starts a new estimate of the time left. */
void progress_show(const char *label, double done);
void progress_erase(void);

#endif
