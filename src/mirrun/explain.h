/* -explain: what the rules did, as remarks at the input's lines. */
#ifndef SRC_MIRRUN_EXPLAIN_H
#define SRC_MIRRUN_EXPLAIN_H

#include "src/mirrun/options.h"

/* The events from `first` on that pass the filters. */
void explain_events(const Options *options, const Function *fn, RuleLog *log, uint32_t first,
		    Diagnostics *diagnostics);

/* Names the rewrite with which -rewrite-limit was reached. */
void explain_last_rewrite(const Options *options, RuleLog *log, Diagnostics *diagnostics);

#endif
