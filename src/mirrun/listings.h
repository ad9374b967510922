/* The answers to -help, -version, -list-passes and -list-rules.  Each prints and exits. */
#ifndef SRC_MIRRUN_LISTINGS_H
#define SRC_MIRRUN_LISTINGS_H

#include "mir/support/command_line.h"

[[noreturn]] void list_options(const CommandLine *line);
[[noreturn]] void list_version(void);
[[noreturn]] void list_passes(void);
[[noreturn]] void list_rules(void);

#endif
