/* The machine verifier. */
#ifndef MIR_VERIFY_VERIFY_H
#define MIR_VERIFY_VERIFY_H

#include "mir/function.h"
#include "mir/support/diagnostics.h"

typedef struct {
	const char *after_pass;	  /* the pass to name as the one at fault; nullptr on load */
	bool lenient;		  /* faults that passes can safely meet are only warnings */
	bool refuse_placeholders; /* as llc does, although its own dumps hold them */
	bool forgives_dumps;	  /* the faults that llc itself writes are only warnings */
} VerifyOptions;

/* Reports every fault.  Returns whether passes may go on. */
bool verify_function(const Function *fn, VerifyOptions options, Diagnostics *diagnostics);

#endif
