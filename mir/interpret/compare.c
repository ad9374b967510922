#include "mir/interpret/compare.h"

#include "mir/interpret/difference.h"
#include "mir/interpret/identical.h"
#include "mir/interpret/obstacle.h"
#include "mir/interpret/program.h"

/*
 * Runs go on until the work, counted in lanes of results, is in proportion to the function's size.
 * So a kernel whose inputs are all scalar, and which learns least from a run, gets the most runs.
 */
enum {
	FEWEST_RUNS = 9,
	MOST_RUNS = 144,
	WORK_PER_STEP = 4,
	WORK_PER_INSTR = 500,
	BASE_WORK = 12000,
};

/* Enough for short loops to end.  A longer one is compared as far as it gets. */
enum { STEPS_PER_INSTR = 4, BASE_STEPS = 600 };

/* An instruction may become many, and a waterfall loop may repeat those for every lane. */
enum { EXPANSION_LIMIT = 32 };

typedef struct {
	Program program;
	Wave wave;
} Side;

typedef struct {
	Arena arena, traces;
	Side before, after;
	Dictionary dictionary;
	Samples samples;
} Contest;

static void side_init(Side *side, Arena *arena, const Function *fn, Leeway leeway)
{
	program_init(&side->program, arena, fn, leeway);
	wave_init(&side->wave, arena, &side->program.layout);
}

static const Trace *run_side(Contest *contest, Side *side, Allowance allowance, int watched_lane)
{
	wave_start(&side->wave, &contest->samples, &contest->traces);
	program_run(&side->program, &side->wave, allowance, watched_lane);
	return &side->wave.trace;
}

/* Whether the first function left open something that the second has settled otherwise. */
static bool has_excuse(const Trace *before, const Trace *after)
{
	/* A copy from a vector to a scalar register promises that the lanes agree. */
	return (before->guesses && before->guesses != after->guesses) ||
	       (before->scalars_varied && after->first_lane_picks > before->first_lane_picks);
}

static Allowance first_allowance(const Contest *contest)
{
	const uint64_t size =
		MAX(contest->before.program.instr_count, contest->after.program.instr_count);

	return (Allowance){ BASE_STEPS + STEPS_PER_INSTR * size, UINT64_MAX };
}

static Allowance second_allowance(const Contest *contest, const Trace *before)
{
	const bool may_have_new_loops = contest->after.program.layout.fn->block_count >
					contest->before.program.layout.fn->block_count;
	const uint64_t repeats = may_have_new_loops ? LANE_LIMIT : 1;
	Allowance allowance = first_allowance(contest);

	if (before->finished)
		allowance.steps += repeats * EXPANSION_LIMIT * before->steps;
	allowance.effects = repeats * 2 * before->effects.count + LANE_LIMIT;
	return allowance;
}

static TraceMatch run_both(Contest *contest, int watched_lane, Mismatch *mismatch)
{
	arena_release(&contest->traces);

	const Trace *before =
		run_side(contest, &contest->before, first_allowance(contest), watched_lane);
	const Trace *after =
		run_side(contest, &contest->after, second_allowance(contest, before), watched_lane);

	/* Far past any honest slowdown, the run has done all that it ever will. */
	contest->after.wave.trace.finished |= before->finished;

	const TraceMatch match = match_traces(before, after, mismatch);

	return match == TRACES_DIFFER && has_excuse(before, after) ? TRACES_SAY_NOTHING : match;
}

static Comparison no_verdict(Str reason)
{
	return (Comparison){ .agreement = AGREEMENT_NO_VERDICT, .reason = reason };
}

static Comparison hold_contest(Arena *arena, Contest *contest, uint64_t seed)
{
	const Trace *trace = &contest->before.wave.trace;
	const uint64_t budget =
		BASE_WORK + (uint64_t)WORK_PER_INSTR * contest->before.program.instr_count;
	bool matched = false, finished = false, excused = false;
	uint64_t work = 0;

	for (unsigned run = 0; run < MOST_RUNS && (run < FEWEST_RUNS || work < budget); run++) {
		Mismatch mismatch;

		contest->samples =
			samples_for_run(seed, run, contest->before.wave.size, &contest->dictionary);

		const TraceMatch match = run_both(contest, NO_WATCHED_LANE, &mismatch);

		if (match == TRACES_DIFFER) {
			run_both(contest, (int)mismatch.lane, &mismatch);
			return describe_difference(arena, &contest->before.wave,
						   &contest->after.wave, &mismatch);
		}
		matched |= match == TRACES_MATCH;
		finished |= trace->finished;
		excused |= has_excuse(trace, &contest->after.wave.trace);
		work += trace->work + WORK_PER_STEP * trace->steps;
	}
	if (matched)
		return (Comparison){ .agreement = AGREEMENT_AGREED };
	if (!finished)
		return no_verdict(STR("no run came to an end"));
	return no_verdict(excused ? STR("every run depended on undefined values")
				  : STR("it stores, returns and passes on no defined value"));
}

Comparison compare_functions(Arena *arena, const Function *before, const Function *after,
			     uint64_t seed)
{
	if (before->target.wave_size != after->target.wave_size)
		return no_verdict(STR("the wave sizes differ"));
	if (functions_are_identical(before, after))
		return (Comparison){ .agreement = AGREEMENT_UNCHANGED };

	Str obstacle = function_obstacle(arena, before);

	if (!obstacle.size)
		obstacle = function_obstacle(arena, after);
	if (obstacle.size)
		return no_verdict(obstacle);

	const Leeway leeway = leeway_between(before, after);
	Contest contest = {};

	side_init(&contest.before, &contest.arena, before, leeway);
	side_init(&contest.after, &contest.arena, after, leeway);
	dictionary_add_function(&contest.arena, &contest.dictionary, before);
	dictionary_add_function(&contest.arena, &contest.dictionary, after);

	const Comparison comparison = hold_contest(arena, &contest, seed);

	arena_release(&contest.traces);
	arena_release(&contest.arena);
	return comparison;
}
