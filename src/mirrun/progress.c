#include "src/mirrun/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "mir/support/process.h"

/* In seconds. */
constexpr double PATIENCE = 0.5;
constexpr double INTERVAL = 0.1;

Progress progress_start(void)
{
	return (Progress){ .next_showing = seconds_now() + PATIENCE };
}

void progress_show(Progress *progress, const char *unit, size_t current, size_t total)
{
	const double now = seconds_now();

	if (now < progress->next_showing)
		return;
	progress->next_showing = now + INTERVAL;
	progress->is_shown = isatty(STDERR_FILENO);
	if (progress->is_shown)
		fprintf(stderr, "\rmirrun: %s %zu of %zu\033[K", unit, current, total);
}

void progress_erase(Progress *progress)
{
	if (progress->is_shown)
		fputs("\r\033[K", stderr);
	progress->is_shown = false;
}
