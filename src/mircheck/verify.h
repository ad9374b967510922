/* Holds the input to the checks: their order, their lines, and what must not come between. */
#ifndef MIRCHECK_VERIFY_H
#define MIRCHECK_VERIFY_H

#include "src/mircheck/check_file.h"
#include "src/mircheck/report.h"

bool verify(const CheckFile *file, Report *report);

#endif
