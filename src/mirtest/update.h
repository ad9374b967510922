/* mirtest --update: replaces a test's checks by ones that pin what its RUN lines print now. */
#ifndef MIRTEST_UPDATE_H
#define MIRTEST_UPDATE_H

#include "src/mirtest/script.h"

Result update_test(Test *test, const Script *script);

#endif
