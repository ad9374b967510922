/*
 * A register that is written several times may hold values that never meet.  Each such value gets
 * a register of its own.  As in llc, this is tried only where some write is never read.
 *
 * The live range is cut into stretches at gaps and block boundaries.  A stretch goes by its first
 * point, and a union-find joins the stretches that an edge connects.
 */
#include "passes/form_clauses/flags.h"

constexpr Point NO_STRETCH = UINT32_MAX;

static Point stretch_at(const Separator *separator, LiveRange range, Point point)
{
	const Numbering *numbering = separator->numbering;
	const LiveStep step = live_step_at(range, point);

	return step.lanes ? MAX(step.from, numbering->spans[numbering->span_at[point]].first)
			  : NO_STRETCH;
}

/* A write continues the value that its instruction reads, or starts a stretch, however short. */
static Point stretch_written(const Separator *separator, LiveRange range, Point point)
{
	const Point read = stretch_at(separator, range, point);

	return read == NO_STRETCH ? point + 1 : read;
}

static Point leader(const Separator *separator, Point stretch)
{
	Point *leaders = separator->leaders;

	while (leaders[stretch] != stretch)
		stretch = leaders[stretch] = leaders[leaders[stretch]];
	return stretch;
}

static void start_stretch(const Separator *separator, Point stretch)
{
	separator->leaders[stretch] = stretch;
	separator->names[stretch] = NO_REG;
}

static BlockList blocks_entered_live(const Separator *separator, LiveRange range)
{
	const Numbering *numbering = separator->numbering;
	BlockList blocks = {};

	/* Steps alternate between all lanes and none. */
	for (uint32_t i = 0; i < range.count; i += 2) {
		const Point from = range.items[i].from, last = range.items[i + 1].from - 1;

		for (uint32_t span = numbering->span_at[from]; span <= numbering->span_at[last];
		     span++)
			if (numbering->spans[span].first >= from)
				vector_push(separator->pass->scratch, &blocks,
					    numbering->spans[span].block);
	}
	return blocks;
}

static void join_stretches(const Separator *separator, Reg reg, LiveRange range)
{
	const Numbering *numbering = separator->numbering;
	const BlockList blocks = blocks_entered_live(separator, range);

	for_each_def (def, separator->pass->fn, reg)
		start_stretch(separator,
			      stretch_written(separator, range, operand_point(numbering, def)));
	for_each (block, &blocks)
		start_stretch(separator, block_span(numbering, *block)->first);
	for_each (block, &blocks) {
		const Point entered = leader(separator, block_span(numbering, *block)->first);

		for_each (predecessor, &(*block)->predecessors) {
			const Point left = stretch_at(separator, range,
						      block_span(numbering, *predecessor)->end);

			if (left != NO_STRETCH)
				separator->leaders[leader(separator, left)] = entered;
		}
	}
}

/* ---- Naming the values, in the order that decides llc's register numbers ---- */

typedef struct {
	LaneMask masks[64];
	unsigned count;
} LaneGroups;

/* Groups of lanes that no operand tells apart, oldest first. */
static LaneGroups group_lanes(const Function *fn, Reg reg)
{
	LaneGroups groups = {};

	if (!reg_has_parts(fn, reg))
		return (LaneGroups){ { ALL_LANES }, 1 };
	for_each_mention (operand, fn, reg) {
		LaneMask lanes = operand_affects_liveness(operand) ? operand_lanes(fn, operand) : 0;

		for (unsigned i = groups.count; i--;) {
			const LaneMask shared = groups.masks[i] & lanes;

			if (shared && shared != groups.masks[i]) {
				groups.masks[i] &= ~shared;
				groups.masks[groups.count++] = shared;
			}
			lanes &= ~shared;
		}
		if (lanes)
			groups.masks[groups.count++] = lanes;
	}
	return groups;
}

/* The first value keeps the register.  Returns how many there are. */
static unsigned name_values(const Separator *separator, Reg reg, LiveRange range)
{
	Function *fn = separator->pass->fn;
	const LaneGroups groups = group_lanes(fn, reg);
	unsigned count = 0;

	for (unsigned i = groups.count; i--;)
		for_each_def (def, fn, reg) {
			const Point stretch = stretch_written(
				separator, range, operand_point(separator->numbering, def));
			Reg *name = &separator->names[leader(separator, stretch)];

			if (!*name && operand_lanes(fn, def) & groups.masks[i])
				*name = count++ ? reg_clone(fn, reg) : reg;
		}
	return count;
}

static bool bundle_writes(const Instr *first, Reg reg)
{
	const Instr *end = bundle_next(first);

	for (const Instr *instr = first; instr != end; instr = instr->next)
		if (instr_find_def(instr, reg))
			return true;
	return false;
}

/* A use that reads nothing goes with what its instruction writes, in case the two are tied. */
static Reg name_for(const Separator *separator, LiveRange range, const Operand *operand)
{
	const Point point = operand_point(separator->numbering, operand);
	Point stretch = NO_STRETCH;

	if (!is_def(operand) && (operand_reads(operand) || instr_is_debug(operand->parent)))
		stretch = stretch_at(separator, range, point);
	else if (!instr_is_phi(operand->parent) || is_def(operand))
		if (bundle_writes(bundle_first(operand->parent), operand->reg))
			stretch = stretch_written(separator, range, point);
	return stretch == NO_STRETCH ? operand->reg : separator->names[leader(separator, stretch)];
}

CLAUSE_RULE(separate_values, "give each unconnected value of a register its own register");
Verdict separate_values(Separator *separator, Reg reg, LiveRange range)
{
	Pass *pass = separator->pass;
	OperandList mentions = {};
	RegList names = {};

	if (!separator->leaders) {
		separator->leaders = ARENA_ARRAY(pass->scratch, Point, separator->numbering->count);
		separator->names = ARENA_ARRAY(pass->scratch, Reg, separator->numbering->count);
	}
	join_stretches(separator, reg, range);

	const unsigned count = name_values(separator, reg, range);

	if (count < 2)
		return DECLINE(pass, "the writes of %s all belong to one live range",
			       describe_reg(pass, reg));
	if (reg_has_parts(pass->fn, reg)) {
		vector_push(pass->scratch, separator->pieces_with_parts, reg);
		for (unsigned newest = 1; newest < count; newest++)
			vector_push(pass->scratch, separator->pieces_with_parts,
				    virtual_reg(pass->fn->regs.count - newest));
	}
	for_each_mention (operand, pass->fn, reg) {
		vector_push(pass->scratch, &mentions, operand);
		vector_push(pass->scratch, &names, name_for(separator, range, operand));
	}
	for (uint32_t i = 0; i < mentions.count; i++)
		operand_set_reg(mentions.items[i], names.items[i]);
	return APPLIED_AS(pass, "%s held %u values", describe_reg(pass, reg), count);
}
