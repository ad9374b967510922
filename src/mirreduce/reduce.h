/* The search: tries the stages on ever smaller runs of pieces, and keeps what stays interesting. */
#ifndef SRC_MIRREDUCE_REDUCE_H
#define SRC_MIRREDUCE_REDUCE_H

#include "src/mirreduce/draft.h"

/*
 * Writes the smallest interesting file that it finds.  `start` is the draft of `input`.  False
 * after an error, which it reports.
 */
bool reduce(const Options *options, const Draft *start, const Source *input);

#endif
