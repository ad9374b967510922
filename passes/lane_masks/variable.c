/* One mask that several blocks assign, put into SSA form with PHIs where its values meet. */
#include "passes/lane_masks/masks.h"
#include "passes/lane_masks/meetings.h"

/* How many uses of a value to look through before assuming that a PHI is among them. */
enum { USE_SEARCH = 8 };

struct Variable {
	Arena *arena;
	Function *fn;
	RegClass reg_class;
	Loc loc;
	BlockSet known; /* the blocks at whose end it has one of `values` */
	Reg *values;	/* by block number */
	Meetings meetings;
	InstrList empty_phis;
};

Variable *variable_create(Arena *arena, Function *fn, RegClass reg_class)
{
	Variable *variable = ARENA_NEW(arena, Variable);

	*variable = (Variable){ .arena = arena,
				.fn = fn,
				.reg_class = reg_class,
				.known = block_set(arena, fn),
				.values = ARENA_ARRAY(arena, Reg, fn->block_count),
				.meetings = meetings_create(arena, fn) };
	return variable;
}

void variable_restart(Variable *variable, Loc loc)
{
	variable->known.members.count = 0;
	variable->loc = loc;
}

void variable_assign(Variable *variable, Block *block, Reg value)
{
	block_set_add(variable->arena, &variable->known, block);
	variable->values[block->number] = value;
}

static Reg define(const Variable *variable, Opcode opcode, Block *block, Instr *before)
{
	const Cursor cursor = { .block = block, .before = before, .loc = variable->loc };
	const Reg reg = reg_create(variable->fn, variable->reg_class);

	BUILD(cursor, opcode, def_operand(reg));
	return reg;
}

void variable_leave_undefined(Variable *variable, Block *block)
{
	variable_assign(variable, block,
			define(variable, OP_IMPLICIT_DEF, block, block_first_terminator(block)));
}

static Block *origin_of(const Variable *variable, Block *block)
{
	return block_set_has(&variable->known, block) ? block
						      : variable->meetings.origins[block->number];
}

/* NO_REG while it comes from a meeting that has no PHI yet. */
static Reg value_leaving(const Variable *variable, Block *block)
{
	const Block *origin = origin_of(variable, block);

	return block_set_has(&variable->known, origin) ? variable->values[origin->number] : NO_REG;
}

/* ---- PHIs that are there already ---- */

/* An input that comes from an open meeting, and is a PHI there, is supposed to be its value. */
static bool suppose_inputs(Variable *variable, const Instr *phi)
{
	for_each_input (input, phi) {
		Block *origin = origin_of(variable, input[1].block);
		const Instr *definition = reg_definition(variable->fn, input->reg);

		if (!value_leaving(variable, origin) && definition && instr_is_phi(definition) &&
		    definition->block == origin)
			variable_assign(variable, origin, input->reg);
		if (input->subreg || value_leaving(variable, origin) != input->reg)
			return false;
	}
	return true;
}

/* Supposes that `phi` serves, and all that follows from it.  A contradiction takes it all back. */
static bool adopt(Variable *variable, const Instr *phi)
{
	BlockList *known = &variable->known.members;
	const uint32_t certain = known->count;

	if (!block_set_has(&variable->known, phi->block))
		variable_assign(variable, phi->block, phi->operands[0].reg);
	for (uint32_t next = certain; suppose_inputs(variable, phi); next++) {
		if (next == known->count)
			return true;
		phi = reg_definition(variable->fn, variable->values[known->items[next]->number]);
	}
	known->count = certain;
	return false;
}

static bool may_feed_phi(const Function *fn, Reg value)
{
	unsigned uses = 0;

	for_each_real_use (use, fn, value)
		if (instr_is_phi(use->parent) || ++uses == USE_SEARCH)
			return true;
	return false;
}

/* The value that enters the block, if it takes no new PHI; else NO_REG. */
static Reg existing_value(Variable *variable, const Block *block)
{
	Reg only = value_leaving(variable, block->predecessors.items[0]);
	bool may_exist = true;

	for_each (predecessor, &block->predecessors) {
		const Reg value = value_leaving(variable, *predecessor);

		only = value == only ? only : NO_REG;
		may_exist = may_exist && (!value || may_feed_phi(variable->fn, value));
	}
	if (only || !may_exist)
		return only;
	for_each_phi (phi, block)
		if (adopt(variable, phi))
			return phi->operands[0].reg;
	return NO_REG;
}

/* ---- New ones.  They may read each other, so they get their inputs once all have names. ---- */

static Reg value_entering(Variable *variable, Block *block)
{
	Reg value = existing_value(variable, block);

	if (value)
		return value;
	value = define(variable, OP_PHI, block, block->first);
	variable->fn->properties &= ~(uint32_t)PROPERTY_NO_PHIS;
	vector_push(variable->arena, &variable->empty_phis, block->first);
	return value;
}

static void fill_phis(Variable *variable)
{
	while (variable->empty_phis.count) {
		Instr *phi = vector_pop(&variable->empty_phis);

		for_each (predecessor, &phi->block->predecessors) {
			instr_append(phi, use_operand(value_leaving(variable, *predecessor)));
			instr_append(phi, block_operand(*predecessor));
		}
	}
}

static void find_value_at_end(Variable *variable, Block *goal)
{
	Meetings *meetings = &variable->meetings;

	if (block_set_has(&variable->known, goal))
		return;
	find_meetings(meetings, &variable->known, goal);
	for_each (block, &meetings->unreached)
		variable_assign(
			variable, *block,
			define(variable, OP_IMPLICIT_DEF, *block, block_first_non_phi(*block)));
	for_each (block, &meetings->between)
		if (origin_of(variable, *block) == *block && !value_leaving(variable, *block))
			variable_assign(variable, *block, value_entering(variable, *block));
	for_each (block, &meetings->between)
		variable_assign(variable, *block, value_leaving(variable, *block));
	fill_phis(variable);
}

Reg variable_on_entry(Variable *variable, Block *block)
{
	if (!block_set_has(&variable->known, block)) {
		find_value_at_end(variable, block);
		return variable->values[block->number];
	}
	if (!block->predecessors.count)
		return define(variable, OP_IMPLICIT_DEF, block, block_first_terminator(block));
	for_each (predecessor, &block->predecessors)
		find_value_at_end(variable, *predecessor);

	const Reg value = value_entering(variable, block);

	fill_phis(variable);
	return value;
}
