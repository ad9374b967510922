#include "src/mirrun/statistics.h"

#include <inttypes.h>
#include <time.h>

uint64_t statistics_clock(const Statistics *statistics)
{
	struct timespec now = {};

	if (statistics->is_timed)
		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* A phase that ran is never charged zero, which is how the table leaves the others out. */
void statistics_charge(Statistics *statistics, unsigned phase, uint64_t since)
{
	if (statistics->is_timed)
		statistics->nanoseconds[phase] += statistics_clock(statistics) - since + 1;
}

void statistics_count(Statistics *statistics, Arena *arena, const PassList *passes)
{
	for_each (id, passes)
		statistics->counts[*id] = ARENA_ARRAY(arena, RuleCount, rule_count());
}

static void print_counts(const RuleCount *counts, PassId id, Buffer *out)
{
	Arena arena = {};
	const RuleList rules = rules_by_name(&arena);

	put_format(out, "%8s %8s  %s\n", "applied", "declined", pass_name(id));
	for_each (rule, &rules) {
		const uint64_t applied = counts[rule_index(*rule)].applied;
		const uint64_t declined = counts[rule_index(*rule)].declined;

		if (applied || declined)
			put_format(out, "%8" PRIu64 " %8" PRIu64 "    %s\n", applied, declined,
				   rule_name(&arena, *rule).data);
	}
	arena_release(&arena);
}

static void print_time(Buffer *out, const char *name, uint64_t nanoseconds, uint64_t total)
{
	if (nanoseconds)
		put_format(out, "%10.3f %5.1f%%  %s\n", (double)nanoseconds / 1e6,
			   100.0 * (double)nanoseconds / (double)total, name);
}

static void print_times(const Statistics *statistics, Buffer *out)
{
	static const char others[][12] = { "loading", "verifying", "validating", "printing" };
	uint64_t total = 0;

	for (unsigned phase = 0; phase < PHASE_COUNT; phase++)
		total += statistics->nanoseconds[phase];
	put_format(out, "%10s %6s  %s\n", "CPU ms", "share", "phase");
	for (unsigned phase = 0; phase < PHASE_COUNT; phase++)
		print_time(out, phase < PASS_COUNT ? pass_name(phase) : others[phase - PASS_COUNT],
			   statistics->nanoseconds[phase], total);
	print_time(out, "total", total, total);
}

void statistics_print(const Statistics *statistics, Buffer *out)
{
	for (PassId id = 0; id < PASS_COUNT; id++)
		if (statistics->counts[id])
			print_counts(statistics->counts[id], id, out);
	if (statistics->is_timed)
		print_times(statistics, out);
}
