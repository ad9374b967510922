#include "mir/analysis/nearby.h"

bool exec_may_change_between(const Instr *definition, const Instr *use)
{
	unsigned left = EXEC_SEARCH_DISTANCE;

	if (definition->block != use->block)
		return true;
	for (const Instr *instr = definition->next; instr != use; instr = instr->next)
		if (!instr ||
		    (!instr_is_debug(instr) && (!left-- || instr_modifies(instr, REG_EXEC))))
			return true;
	return false;
}

/* How many uses of `reg`, up to `wanted`, follow closely with no write of $exec before them. */
static unsigned count_uses_under_same_exec(const Instr *definition, Reg reg, unsigned wanted)
{
	unsigned found = 0, left = EXEC_SEARCH_DISTANCE;

	for (const Instr *instr = definition->next; instr && left && found < wanted;
	     instr = instr->next) {
		if (instr_is_debug(instr))
			continue;
		left--;
		for_each_operand (operand, instr) {
			if (is_def(operand) && regs_overlap(operand->reg, REG_EXEC))
				return found;
			found += is_use(operand) && operand->reg == reg;
		}
	}
	return found;
}

/* A use in a PHI or in another block is one that the search does not find. */
bool exec_may_change_before_any_use(const Instr *definition, Reg reg)
{
	unsigned uses = 0;

	for_each_real_use (use, instr_function(definition), reg)
		if (++uses > EXEC_SEARCH_USES)
			return true;
	return count_uses_under_same_exec(definition, reg, uses) < uses;
}

/* What one instruction or bundle does to a physical register. */
typedef struct {
	bool reads, kills;
	bool writes, writes_live_value;
	bool overwrites; /* all of it */
} Effect;

static void add_effect(Effect *effect, const Operand *operand, Reg physical)
{
	if (operand->kind == OPERAND_REG_MASK && mask_operand_clobbers(operand, physical))
		effect->overwrites = true;
	if (!is_physical(operand) || !regs_overlap(operand->reg, physical))
		return;

	const bool covers = physical_contains(operand->reg, physical);

	if (operand_reads(operand)) {
		effect->reads = true;
		effect->kills |= covers && is_kill(operand);
	} else if (is_def(operand)) {
		effect->writes = true;
		effect->writes_live_value |= !is_dead(operand);
		effect->overwrites |= covers;
	}
}

static Effect bundle_effect(const Instr *first, Reg physical)
{
	Effect effect = {};

	for (const Instr *instr = first, *end = bundle_next(first); instr != end;
	     instr = instr->next)
		for_each_operand (operand, instr)
			add_effect(&effect, operand, physical);
	return effect;
}

bool block_receives(const Block *block, Reg physical)
{
	for_each (live_in, &block->live_ins)
		if (regs_overlap(live_in->reg, physical))
			return true;
	return false;
}

static bool block_passes_on(const Block *block, Reg physical)
{
	for_each (edge, &block->successors)
		if (block_receives(edge->block, physical))
			return true;
	return false;
}

static NearbyLiveness look_ahead(const Instr *from, Reg physical, unsigned distance)
{
	const Block *block = from->block;

	for (const Instr *instr = from; instr; instr = bundle_next(instr)) {
		if (!distance)
			return NEARBY_UNKNOWN;
		if (instr_is_debug(instr))
			continue;
		distance--;

		const Effect effect = bundle_effect(instr, physical);

		if (effect.reads || effect.overwrites)
			return effect.reads ? NEARBY_LIVE : NEARBY_DEAD;
	}
	return block_passes_on(block, physical) ? NEARBY_LIVE : NEARBY_DEAD;
}

static NearbyLiveness look_back(const Instr *from, Reg physical, unsigned distance)
{
	for (const Instr *instr = bundle_first(from->previous); instr;
	     instr = bundle_first(instr->previous)) {
		if (instr_is_debug(instr))
			continue;
		if (!distance--)
			return NEARBY_UNKNOWN;

		const Effect effect = bundle_effect(instr, physical);

		if (effect.writes_live_value)
			return NEARBY_LIVE;
		if (effect.overwrites || (effect.kills && !effect.writes))
			return NEARBY_DEAD;
		/* A dead write of one part says nothing of the rest. */
		if (effect.writes)
			distance = 0;
		else if (effect.reads)
			return NEARBY_LIVE;
	}
	return block_receives(from->block, physical) ? NEARBY_LIVE : NEARBY_DEAD;
}

NearbyLiveness physical_liveness_before(const Instr *instr, Reg physical, unsigned distance)
{
	const NearbyLiveness ahead = look_ahead(instr, physical, distance);

	return ahead != NEARBY_UNKNOWN ? ahead : look_back(instr, physical, distance);
}

bool scc_is_live_out(const Block *block)
{
	return block_passes_on(block, REG_SCC);
}
