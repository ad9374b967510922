/* -bisect: the rewrite after which a command fails on the output. */
#ifndef SRC_MIRRUN_BISECT_H
#define SRC_MIRRUN_BISECT_H

#include "src/mirrun/options.h"

/* Prints what it finds.  False if no rewrite is to blame. */
bool bisect(const Options *options, Diagnostics *diagnostics);

#endif
