/* Turns the paths on the command line into a list of test files. */
#ifndef MIRTEST_DISCOVER_H
#define MIRTEST_DISCOVER_H

#include "src/mirtest/test.h"

typedef VECTOR(TestFile) TestFiles;

/* Each test once, filtered and sharded.  Exits if a path holds no test. */
TestFiles discover_tests(Arena *arena, const Options *options);

#endif
