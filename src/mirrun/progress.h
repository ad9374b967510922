/* A line on the terminal that says how far a long run has come.  A short run never shows it. */
#ifndef SRC_MIRRUN_PROGRESS_H
#define SRC_MIRRUN_PROGRESS_H

#include "mir/support/base.h"

typedef struct {
	double next_showing;
	bool is_shown;
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, const char *unit, size_t current, size_t total);

/* Call it before anything else is written to stderr, and at the end. */
void progress_erase(Progress *progress);

#endif
