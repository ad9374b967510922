/* -stats and -time-passes: totals to which every thread adds. */
#ifndef SRC_MIRRUN_STATISTICS_H
#define SRC_MIRRUN_STATISTICS_H

#include "passes/registry.h"

/* Each PassId is a phase too. */
enum { PHASE_LOAD = PASS_COUNT, PHASE_VERIFY, PHASE_VALIDATE, PHASE_PRINT, PHASE_COUNT };

/* Zeroed, it measures nothing. */
typedef struct {
	RuleCount *counts[PASS_COUNT]; /* by rule index; nullptr for a pass that is not counted */
	bool is_timed;
	_Atomic uint64_t nanoseconds[PHASE_COUNT];
} Statistics;

/* The calling thread's processor time, to hand to statistics_charge when the phase ends. */
uint64_t statistics_clock(const Statistics *statistics);
void statistics_charge(Statistics *statistics, unsigned phase, uint64_t since);

void statistics_count(Statistics *statistics, Arena *arena, const PassList *passes);

/* Appends a table for whatever was measured. */
void statistics_print(const Statistics *statistics, Buffer *out);

#endif
