/*
 * Each lane has its own sequence of effects, since a waterfall loop splits one effect into several
 * that have a few lanes each.  Lanes that took part in the same effects are compared together.
 */
#include "mir/interpret/trace.h"

typedef struct {
	const Trace *before, *after;
	Mismatch *mismatch;
	Lanes group;
	bool saw_something;
} Matching;

/* The lane's next effect, or nullptr.  Lanes that do not go along with it leave the group. */
static const Effect *next_effect(Matching *matching, const Trace *trace, uint32_t *position)
{
	while (*position < trace->effects.count) {
		const Effect *effect = &trace->effects.items[(*position)++];

		if (effect->lanes >> matching->mismatch->lane & 1) {
			matching->group &= effect->lanes;
			return effect;
		}
		matching->group &= ~effect->lanes;
	}
	return nullptr;
}

static bool observations_match(Matching *matching, const Observation *expected,
			       const Observation *found)
{
	const bool uniform = !expected->lanes && !found->lanes && expected->bits == found->bits;
	const uint64_t width = low_bits(MIN(expected->bits, found->bits));

	for_each_lane (lane, uniform ? lane_bit(matching->mismatch->lane) : matching->group) {
		const Datum wanted = observation_at(expected, lane);
		const uint64_t known = width & ~wanted.undefined;

		matching->saw_something |=
			known && (!expected->operand || is_reg(expected->operand));
		if ((wanted.bits ^ counterpart_at(expected, found, lane).bits) & known) {
			matching->mismatch->lane = lane;
			matching->mismatch->expected = expected;
			matching->mismatch->found = found;
			return false;
		}
	}
	return true;
}

static bool effects_match(Matching *matching, const Effect *before, const Effect *after)
{
	if (before->identity != after->identity ||
	    before->observation_count != after->observation_count)
		return false;
	matching->saw_something |= !instr_is(before->instr, TRAIT_return);
	for (uint32_t i = 0; i < before->observation_count; i++)
		if (!observations_match(
			    matching,
			    &matching->before->observations.items[before->first_observation + i],
			    &matching->after->observations.items[after->first_observation + i]))
			return false;
	return true;
}

static bool group_matches(Matching *matching)
{
	Mismatch *mismatch = matching->mismatch;

	*mismatch = (Mismatch){ .lane = first_lane(matching->group) };
	for (uint32_t in_before = 0, in_after = 0;;) {
		mismatch->before = next_effect(matching, matching->before, &in_before);
		mismatch->after = next_effect(matching, matching->after, &in_after);
		if (!mismatch->before)
			return !mismatch->after || !matching->before->finished;
		if (!mismatch->after)
			return !matching->after->finished;
		if (!effects_match(matching, mismatch->before, mismatch->after))
			return false;
	}
}

TraceMatch match_traces(const Trace *before, const Trace *after, Mismatch *mismatch)
{
	Matching matching = { before, after, mismatch, 0, false };

	for (Lanes left = UINT64_MAX; left; left &= ~matching.group) {
		matching.group = left;
		if (!group_matches(&matching))
			return TRACES_DIFFER;
	}
	return matching.saw_something ? TRACES_MATCH : TRACES_SAY_NOTHING;
}
