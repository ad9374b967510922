/* The same work on several threads, which share it out among themselves. */
#ifndef MIR_SUPPORT_PARALLEL_H
#define MIR_SUPPORT_PARALLEL_H

#include <stddef.h>

/* The cores that this process may use. */
unsigned core_count(void);

/* Calls `work` on up to `count` threads, the caller's always among them, and waits for all. */
void run_on_threads(size_t count, void *work(void *), void *shared);

#endif
