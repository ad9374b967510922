#include "mir/interpret/program.h"

#include "mir/support/map.h"

typedef struct {
	Program *program;
	Arena *arena;
	Leeway leeway;
	Map meaning_numbers; /* by opcode name, plus one */
	VECTOR(Meaning) meanings;
	bool *leads_to_waterfall; /* by instruction id */
} Preparation;

static const Meaning *meaning_of(Preparation *preparation, Opcode opcode)
{
	uint32_t *number =
		map_slot(preparation->arena, &preparation->meaning_numbers, opcode_name(opcode));

	if (!*number) {
		vector_push(preparation->arena, &preparation->meanings, opcode_meaning(opcode));
		*number = preparation->meanings.count;
	}
	return &preparation->meanings.items[*number - 1];
}

static bool does_nothing(const Instr *instr)
{
	static const Opcode markers[] = { OP_BUNDLE,	     OP_ADJCALLSTACKUP, OP_ADJCALLSTACKDOWN,
					  OP_LIFETIME_START, OP_LIFETIME_END,	OP_KILL };

	for (size_t i = 0; i < COUNT_OF(markers); i++)
		if (instr->opcode == markers[i])
			return true;
	return instr_is_debug(instr) ||
	       (instr_is(instr, TRAIT_meta) && !instr_is(instr, TRAIT_side_effects) &&
		instr->opcode != OP_FAKE_USE);
}

/*
 * SI_END_CF and SI_ELSE are lowered to the top of their block, where PHIs have become one register
 * with their inputs.  This is the operand that holds the mask there, or nullptr if none does yet.
 */
static const Operand *mask_at_top(const Instr *rejoining)
{
	const Operand *mask = saved_mask(rejoining);

	for (const Instr *instr = rejoining->previous; instr && !instr_is_phi(instr);
	     instr = instr->previous) {
		if (!instr_find_def(instr, mask->reg))
			continue;
		if (!instr_is_copy(instr) || mask->subreg)
			return nullptr;
		mask = &instr->operands[1];
	}
	return mask;
}

static Step prepare_control(Preparation *preparation, const Instr *instr)
{
	BlockPlan *plans = preparation->program->plans;
	const Operand *mask = rejoins_lanes(instr) ? mask_at_top(instr) : nullptr;

	if (mask)
		vector_push(preparation->arena, &plans[instr->block->number].saved_masks, mask);
	return (Step){ .kind = STEP_CONTROL,
		       .control = control_of(instr->opcode),
		       .rejoins_in_place = rejoins_lanes(instr) && !mask };
}

static Step prepare_phi(Preparation *preparation, const Instr *phi)
{
	Program *program = preparation->program;

	for (unsigned i = 1; i + 1 < phi->operand_count; i += 2)
		vector_push(preparation->arena,
			    &program->plans[phi->operands[i + 1].block->number].phi_inputs,
			    &phi->operands[i]);
	return (Step){ .kind = STEP_PHI,
		       .incoming = layout_add(&program->layout,
					      operand_place(&program->layout, phi->operands)) };
}

static Step prepare_step(Preparation *preparation, const Instr *instr)
{
	const Layout *layout = &preparation->program->layout;
	Move *move = move_of(instr->opcode, preparation->leads_to_waterfall[instr->id]);

	if (instr_is_phi(instr))
		return prepare_phi(preparation, instr);
	if (move)
		return (Step){ .kind = STEP_MOVE, .move = move };
	if (control_of(instr->opcode))
		return prepare_control(preparation, instr);
	if (does_nothing(instr))
		return (Step){ .kind = STEP_NOTHING };

	const Meaning *meaning = meaning_of(preparation, instr->opcode);
	const Computation *computation =
		computation_decode(preparation->arena, layout, instr, meaning, preparation->leeway);

	if (computation)
		return (Step){ .kind = STEP_COMPUTATION, .computation = computation };
	return (Step){ .kind = STEP_OPAQUE,
		       .opaque = opaque_decode(preparation->arena, layout, instr, meaning,
					       preparation->leeway) };
}

static bool starts_register(const Instr *instr)
{
	const Operand *first = instr->operands;

	if (!instr->operand_count || instr->flags & INSTR_BUNDLED || !is_def(first) ||
	    !is_undef(first) || !first->subreg)
		return false;
	for_each_operand (operand, instr)
		if (operand != first && is_def(operand) && operand->reg == first->reg)
			return false;
	return true;
}

/* Whether the next write of EXEC in the block is a SAVEEXEC, as at the top of a waterfall loop. */
static bool *find_waterfalls(Arena *arena, const Function *fn)
{
	bool *leads_to_one = ARENA_ARRAY(arena, bool, fn->instr_count);

	for_each_block (block, fn) {
		bool is_ahead = false;

		for_each_instr_reverse (instr, block) {
			if (instr_find_def(instr, REG_EXEC))
				is_ahead = !instr_is(instr, TRAIT_terminator) &&
					   instr_find_def(instr, REG_SCC) &&
					   instr_explicit_def_count(instr);
			leads_to_one[instr->id] = is_ahead;
		}
	}
	return leads_to_one;
}

void program_init(Program *program, Arena *arena, const Function *fn, Leeway leeway)
{
	Preparation preparation = { .program = program,
				    .arena = arena,
				    .leeway = leeway,
				    .leads_to_waterfall = find_waterfalls(arena, fn) };

	*program = (Program){ .steps = ARENA_ARRAY(arena, Step, fn->instr_count),
			      .plans = ARENA_ARRAY(arena, BlockPlan, fn->block_count) };
	layout_init(&program->layout, arena, fn);
	for_each_block (block, fn)
		for_each_instr (instr, block) {
			program->steps[instr->id] = prepare_step(&preparation, instr);
			program->steps[instr->id].starts_register = starts_register(instr);
			program->instr_count++;
		}
}
