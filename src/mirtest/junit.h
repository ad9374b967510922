/* The results as JUnit XML, which CI services display. */
#ifndef MIRTEST_JUNIT_H
#define MIRTEST_JUNIT_H

#include "src/mirtest/suite.h"

/* On failure errno says why. */
bool junit_write(const char *path, const Outcome *outcomes, uint32_t count);

#endif
