/* What llc's output shows of the liveness that it computes before forming clauses. */
#ifndef PASSES_FORM_CLAUSES_FLAGS_H
#define PASSES_FORM_CLAUSES_FLAGS_H

#include "mir/analysis/liveness.h"
#include "passes/pass.h"

#define CLAUSE_RULE(name, description) RULE("si-form-memory-clauses", name, description)

/*
 * Brings kill and dead flags in line with liveness, and parts unconnected values.  Returns
 * the registers that hold the values of one whose lanes were named separately.
 */
RegList settle_liveness_flags(Pass *pass);

/* What separate_values keeps between registers.  It fills in the last two. */
typedef struct {
	Pass *pass;
	const Numbering *numbering;
	RegList *pieces_with_parts;
	Point *leaders;
	Reg *names;
} Separator;

EXTERN_RULE(separate_values);
/* `range` is the register's under TRACK_WHOLE. */
Verdict separate_values(Separator *separator, Reg reg, LiveRange range);

#endif
