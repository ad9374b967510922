/* -print-before, -print-after and -print-changed: function bodies among the messages. */
#ifndef SRC_MIRRUN_DUMPS_H
#define SRC_MIRRUN_DUMPS_H

#include "mir/support/diagnostics.h"
#include "src/mirrun/snapshot.h"

/* `moment` is "Before" or "After". */
void dump_body(Diagnostics *to, const char *moment, const char *pass, const Function *fn);

/* A unified diff of the body; nothing if no row is changed. */
void dump_difference(Diagnostics *to, const char *pass, const Function *fn, const Rows *rows);

#endif
