#include "mir/support/parallel.h"

#include <pthread.h>
#include <sched.h>

unsigned core_count(void)
{
	cpu_set_t cores;

	return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

void run_on_threads(size_t count, void *work(void *), void *shared)
{
	pthread_t thread;

	if (count < 2 || pthread_create(&thread, nullptr, work, shared) != 0) {
		work(shared);
		return;
	}
	run_on_threads(count - 1, work, shared);
	pthread_join(thread, nullptr);
}
