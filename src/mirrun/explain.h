/* -explain and -remarks: what the rules did, as remarks at the input's lines. */
#ifndef SRC_MIRRUN_EXPLAIN_H
#define SRC_MIRRUN_EXPLAIN_H

#include "src/mirrun/options.h"

/* Tells those of the log's events that pass the filters, in the forms that the options ask for. */
void explain_events(const WatchOptions *options, const Function *fn, RuleLog *log,
		    Diagnostics *diagnostics, Buffer *remarks);

/* Names the rewrite with which -rewrite-limit was reached. */
void explain_last_rewrite(const Options *options, RuleLog *log, Diagnostics *diagnostics);

#endif
