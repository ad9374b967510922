/* The conditions of REQUIRES, UNSUPPORTED, XFAIL and %if. */
#ifndef MIRTEST_CONDITION_H
#define MIRTEST_CONDITION_H

#include "src/mirtest/test.h"

/* Sets `holds`, or logs at `loc` why `text` is no condition and returns false. */
bool condition_evaluate(Test *test, Loc loc, Str text, bool *holds);

#endif
