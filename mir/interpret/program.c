#include "mir/interpret/program.h"

#include "mir/interpret/control.h"
#include "mir/support/map.h"

/* ---- What cannot be run ---- */

static bool has_no_model(const Function *fn, const Operand *operand)
{
	if (is_virtual(operand))
		return !reg_class(fn, operand->reg);
	return is_physical(operand) &&
	       (operand->reg == REG_SRC_SCC || operand->reg == REG_SRC_VCCZ ||
		operand->reg == REG_SRC_EXECZ);
}

/* The verifier lets any register stand where a constant could. */
static bool is_short_tuple(const Function *fn, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(operand->parent->opcode, operand_index(operand));

	return info && class_bits(info->classes[0]) > 64 && is_use(operand) &&
	       class_bits(operand_class(fn, operand)) == 32;
}

static Str instr_obstacle(Arena *arena, const Function *fn, const Instr *instr)
{
	if (instr_is(instr, TRAIT_generic))
		return STR("it has generic instructions");
	if (instr->opcode == OP_INLINEASM_BR ||
	    (instr_is(instr, TRAIT_branch) && !instr_is(instr, TRAIT_return) && !is_control(instr)))
		return arena_format(arena, "where %.*s goes is not known",
				    STR_ARG(opcode_name(instr->opcode)));
	for_each_operand (operand, instr)
		if (is_short_tuple(fn, operand))
			return arena_format(arena, "a register is too narrow for %.*s",
					    STR_ARG(opcode_name(instr->opcode)));
	for_each_operand (operand, instr)
		if (has_no_model(fn, operand) && !instr_is_debug(instr))
			return is_virtual(operand)
				       ? STR("it has registers without a class")
				       : arena_format(arena, "$%.*s is not modelled",
						      STR_ARG(physical_name(operand->reg)));
	return (Str){};
}

Str program_obstacle(Arena *arena, const Function *fn)
{
	Str obstacle = {};

	for_each_block (block, fn)
		for (const Instr *instr = block->first; instr && !obstacle.size;
		     instr = instr->next)
			obstacle = instr_obstacle(arena, fn, instr);
	return obstacle;
}

/* ---- Preparing ---- */

typedef struct {
	Program *program;
	Arena *arena;
	Leeway leeway;
	Map meaning_numbers; /* by opcode name, plus one */
	VECTOR(Meaning) meanings;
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
	return instr->opcode == OP_BUNDLE || instr->opcode == OP_ADJCALLSTACKUP ||
	       instr->opcode == OP_ADJCALLSTACKDOWN ||
	       (instr_is(instr, TRAIT_meta) && !instr_is(instr, TRAIT_side_effects) &&
		instr->opcode != OP_FAKE_USE) ||
	       instr->opcode == OP_LIFETIME_START || instr->opcode == OP_LIFETIME_END ||
	       instr->opcode == OP_KILL || instr_is_debug(instr);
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

	return (Step){ .kind = STEP_CONTROL, .rejoins_in_place = rejoins_lanes(instr) && !mask };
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

	if (instr_is_phi(instr))
		return prepare_phi(preparation, instr);
	if (move_of(instr->opcode))
		return (Step){ .kind = STEP_MOVE, .move = move_of(instr->opcode) };
	if (is_control(instr))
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

void program_init(Program *program, Arena *arena, const Function *fn, Leeway leeway)
{
	Preparation preparation = { .program = program, .arena = arena, .leeway = leeway };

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
