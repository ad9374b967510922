/* -mtriple, -march, -mcpu and -mattr, from the command line or from the input's RUN line. */
#ifndef SRC_MIRRUN_TARGET_FLAGS_H
#define SRC_MIRRUN_TARGET_FLAGS_H

#include "mir/text/load.h"

/* False if `option`, without its dashes, is none of the four. */
bool target_flags_add(TargetFlags *flags, Arena *arena, Str option, Str value);

/* Exits on another target, or an unknown processor or feature. */
void target_flags_check(const TargetFlags *flags);

static inline bool target_flags_are_empty(const TargetFlags *flags)
{
	return !flags->triple.size && !flags->architecture.size && !flags->processor.size &&
	       !flags->features.size;
}

/* Takes the flags of the first RUN line that has any, and says so.  False if none has. */
bool target_flags_from_run_line(TargetFlags *flags, Arena *arena, Diagnostics *diagnostics);

#endif
