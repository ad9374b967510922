/* Turns the paths on the command line into a list of test files. */
#ifndef MIRTEST_DISCOVER_H
#define MIRTEST_DISCOVER_H

#include "src/mirtest/options.h"

/* Each file once, filtered and sharded, as a C string.  Exits if a path holds no test. */
StrList discover_tests(Arena *arena, const Options *options);

#endif
