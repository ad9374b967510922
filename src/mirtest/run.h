/* Decides whether a test passes. */
#ifndef MIRTEST_RUN_H
#define MIRTEST_RUN_H

#include "src/mirtest/script.h"

Result run_test(Test *test, const Script *script);

/* Whether every line that we support passes, and there is one.  Logs nothing. */
bool script_passes(Test *test, const Script *script);

/* Logs why REQUIRES or UNSUPPORTED rules the test out, if one does. */
bool report_exclusion(Test *test, const Script *script);

#endif
