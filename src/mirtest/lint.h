/* mirtest --lint: finds checks that test nothing. */
#ifndef MIRTEST_LINT_H
#define MIRTEST_LINT_H

#include "src/mirtest/script.h"

Result lint_test(Test *test, const Script *script);

#endif
