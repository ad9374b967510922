/* Chooses the prefixes under which a function's checks are written. */
#ifndef MIRTEST_SHARING_H
#define MIRTEST_SHARING_H

#include "src/mirtest/layout.h"
#include "src/mirtest/recording.h"

/* Gives each recording that has the function exactly one block, or logs the conflict. */
bool share_prefixes(Test *test, const Recordings *recordings, const FunctionText *function,
		    CheckBlocks *blocks);

#endif
