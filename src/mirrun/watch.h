/* Follows one function through the passes, for all the options that only look on. */
#ifndef SRC_MIRRUN_WATCH_H
#define SRC_MIRRUN_WATCH_H

#include "src/mirrun/job.h"
#include "src/mirrun/snapshot.h"

typedef struct {
	const WatchOptions *options;
	Task *task;
	const Function *fn;
	Arena arena;
	Snapshot body; /* the latest, if some option compares bodies */
} Watch;

bool watch_needs_events(const WatchOptions *options);

Watch watch_begin(const WatchOptions *options, Task *task, const Function *fn);
void watch_before_pass(Watch *watch, PassId id);

/* Takes the events out of the log.  A pass that did not run to its end leaves no body to show. */
void watch_after_pass(Watch *watch, PassId id, RuleLog *log, bool ran);

/* `is_sound` says that every pass ran. */
void watch_end(Watch *watch, bool is_sound);

#endif
