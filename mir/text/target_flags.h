/* -mtriple, -march, -mcpu and -mattr, from the command line or from the input's RUN line. */
#ifndef MIR_TEXT_TARGET_FLAGS_H
#define MIR_TEXT_TARGET_FLAGS_H

#include "mir/text/load.h"

/* False if `option`, without its dashes, is none of the four. */
bool target_flags_add(TargetFlags *flags, Arena *arena, Str option, Str value);

/* The target that they name, if it is not amdgcn; else empty. */
Str target_flags_foreign_target(const TargetFlags *flags);

/* A message about an unknown processor, or nullptr. */
const char *target_flags_misspelling(const TargetFlags *flags, Arena *arena);

/* Names each unknown feature on standard error.  As in llc, it has no effect. */
void target_flags_warn(const TargetFlags *flags, const char *program);

/* As words of a shell command, each after a space. */
void put_target_flags(Buffer *out, const TargetFlags *flags);

static inline bool target_flags_are_empty(const TargetFlags *flags)
{
	return !flags->triple.size && !flags->architecture.size && !flags->processor.size &&
	       !flags->features.size;
}

/* Takes the flags of the first RUN line that has any, and says so.  False if none has. */
bool target_flags_from_run_line(TargetFlags *flags, Arena *arena, Diagnostics *diagnostics);

#endif
