#include "passes/shared/kills.h"

#include "mir/analysis/liveness.h"

static bool is_ever_killed(const Function *fn, Reg reg)
{
	for_each_use (use, fn, reg)
		if (is_kill(use))
			return true;
	return false;
}

void drop_stale_kills(Pass *pass, const RegList *regs)
{
	const Function *fn = pass->fn;
	uint64_t *done = bitset_new(pass->scratch, fn->regs.count);
	RangeFinder *finder = nullptr;
	Numbering numbering;

	for_each (reg, regs) {
		if (bitset_has(done, reg_number(*reg)))
			continue;
		bitset_add(done, reg_number(*reg));
		if (!is_ever_killed(fn, *reg))
			continue;
		if (!finder) {
			numbering = number_instructions(pass->scratch, fn);
			finder = range_finder_create(pass->scratch, fn, &numbering);
		}

		const LiveRange range = find_live_range(finder, *reg, TRACK_WHOLE);

		for_each_use (use, fn, *reg)
			if (live_lanes_at(range, instr_point(&numbering, use->parent) + 1))
				operand_set_flags(use, FLAG_KILL, false);
	}
}
