/* Giving up over something that llc has and mirrun lacks.  mirtest tells that from a failure. */
#ifndef SRC_MIRRUN_UNSUPPORTED_H
#define SRC_MIRRUN_UNSUPPORTED_H

#include "mir/support/executable.h"

int unsupported_status(void);

[[noreturn, gnu::format(printf, 1, 2)]]
void give_up_unsupported(const char *format, ...);

#endif
