/*
 * The passes are deterministic, so no function is ever copied: any earlier state is had by parsing
 * it again and repeating the passes, up to some rewrite.  Their messages are not repeated.
 */
#ifndef SRC_MIRRUN_REPLAY_H
#define SRC_MIRRUN_REPLAY_H

#include "src/mirrun/options.h"

typedef struct {
	const Options *options;
	const Source *source;
	MirFile *file;
	size_t index; /* of a function that is known to load */
} Replay;

Function *replay_parse(Replay replay);

/*
 * Runs the passes from `first` up to `end`, as far as the limit of `log`, whose arena it releases.
 */
void replay_passes(Replay replay, Function *fn, uint32_t first, uint32_t end, RuleLog *log);

#endif
