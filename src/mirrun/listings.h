/* The answers to -list-passes and -list-rules.  Each prints and exits. */
#ifndef SRC_MIRRUN_LISTINGS_H
#define SRC_MIRRUN_LISTINGS_H

[[noreturn]] void list_passes(void);
[[noreturn]] void list_rules(void);

#endif
