/* The answers to -help, -version, -list-passes and -list-rules.  Each prints and exits. */
#ifndef SRC_MIRRUN_LISTINGS_H
#define SRC_MIRRUN_LISTINGS_H

#include "mir/support/command_line.h"

_Noreturn void list_options(const CommandLine *line);
_Noreturn void list_version(void);
_Noreturn void list_passes(void);
_Noreturn void list_rules(void);

#endif
