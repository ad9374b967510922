/* Builds the sequences that expansions.c lists. */
#include "passes/shared/valu/expansion.h"

typedef struct {
	const Lowering *lowering;
	Operand temporaries[STEP_LIMIT];
} Values;

static bool holds(Condition condition, const Instr *scalar)
{
	const Function *fn = instr_function(scalar);

	switch (condition) {
	case IF_CARRYLESS_SUMS:
		return has_carryless_sums(&fn->target);
	case IF_TRUE16:
		return subtarget_uses_true16(&fn->target);
	case IF_NO_WIDE_PRODUCT:
		return !subtarget_has(&fn->target, FEATURE_gfx1250_insts);
	case IF_X_IS_SCALAR:
		return is_scalar(fn, &scalar->operands[1]);
	case IF_Y_IS_SCALAR:
		return is_scalar(fn, &scalar->operands[2]);
	case ALWAYS:
		break;
	}
	return true;
}

static const Expansion *expansion_of(const Instr *scalar)
{
	for (size_t i = 0; i < expansion_count; i++)
		if (expansions[i].scalar == scalar->opcode &&
		    holds(expansions[i].condition, scalar))
			return &expansions[i];
	return nullptr;
}

static uint32_t number_of(Term name)
{
	return (uint32_t)name;
}

static Operand value_of(const Values *values, Term term)
{
	const Lowering *lowering = values->lowering;

	if (term & TERM_SOURCE) {
		const Operand *source = &lowering->sources[number_of(term)];
		const Operand *other = &lowering->sources[!number_of(term)];
		const bool is_read_later =
			term & SHARED || (term & EARLY && is_reg(source) && is_reg(other) &&
					  source->reg == other->reg);

		return is_read_later ? read_again(lowering->fn, source) : *source;
	}
	if (!(term & TERM_TEMPORARY))
		return imm_operand(term);

	Operand value = values->temporaries[number_of(term)];

	if (term & KILLED)
		value.flags |= FLAG_KILL;
	if (term & HI16)
		value.subreg = SUB_hi16;
	return value;
}

static RegClass class_for(const Function *fn, Storage storage, const Operand *source)
{
	static const RegClass fixed[] = { [VGPR] = CLASS_VGPR_32,
					  [SGPR] = CLASS_SReg_32,
					  [SGPR_BUT_M0] = CLASS_SReg_32_XM0,
					  [UNALIGNED_PAIR] = CLASS_VReg_64 };

	if (storage == SAME_BANK)
		return class_of_part(reg_class(fn, source->reg), SUB_sub0);
	return storage == PAIR ? subtarget_class(&fn->target, BANK_VGPR, 64) : fixed[storage];
}

/* A new register, or for a dword that needs no copy, that dword itself. */
static Operand place_for(const Lowering *lowering, const Step *step)
{
	const Operand *source = &lowering->sources[step->terms[0] == Y];

	if (step->opcode == OP_EXTRACT_SUBREG && !is_virtual(source))
		return read_part(lowering->fn, source, (Subreg)step->terms[1]);
	return use_operand(
		reg_create(lowering->fn, class_for(lowering->fn, step->storage, source)));
}

static void build_step(const Values *values, const Step *step)
{
	const Lowering *lowering = values->lowering;
	const Reg result = value_of(values, step->result).reg;
	const Operand first = value_of(values, step->terms[0]);
	const Operand second = value_of(values, step->terms[1]);

	if (step->opcode == OP_EXTRACT_SUBREG) {
		if (is_virtual(&first))
			build_copy(lowering->cursor, result,
				   read_part(lowering->fn, &first, (Subreg)step->terms[1]));
	} else if (step->opcode == OP_COPY) {
		build_copy(lowering->cursor, result, first);
	} else if (step->opcode == OP_REG_SEQUENCE) {
		build_pair(lowering->cursor, result, first, second, 32);
	} else {
		const Instr *instr = EMIT(lowering, step->opcode, def_operand(result), first,
					  second, value_of(values, step->terms[2]));

		if (step->terms[2] == CLAMP)
			operand_set_imm(instr_named(instr, NAME_clamp), 1);
	}
}

static Instr *instr_defining(const Values *values, Term temporary)
{
	return reg_definition(values->lowering->fn, value_of(values, temporary).reg);
}

static Verdict expand(const Lowering *lowering)
{
	const Expansion *expansion = expansion_of(lowering->scalar);
	const Step *steps = expansion->steps;
	Values values = { .lowering = lowering };
	uint8_t step_for[STEP_LIMIT] = {}, count = 0;

	if (steps->opcode == OP_EXTRACT_SUBREG && check_has_dwords(lowering) != APPLIED)
		return DECLINED;
	for (; count < STEP_LIMIT && steps[count].result; count++)
		step_for[number_of(steps[count].result)] = count;
	for (unsigned number = 0; number < count; number++)
		values.temporaries[number] = place_for(lowering, &steps[step_for[number]]);
	for (unsigned i = 0; i < count; i++)
		build_step(&values, &steps[i]);
	for (size_t i = 0; i < COUNT_OF(expansion->moves_next) && expansion->moves_next[i]; i++)
		valu_queue(lowering->move, instr_defining(&values, expansion->moves_next[i]));

	assert(count);

	const Term result = steps[count - 1].result;

	if (expansion->mends_at_once)
		legalize_operands(lowering->pass, instr_defining(&values, result));
	retire_as(lowering, value_of(&values, result).reg);
	return APPLIED_AS(lowering->pass, "%s", expansion->summary);
}

Lower *listed_lowering(const Instr *scalar)
{
	return expansion_of(scalar) ? expand : nullptr;
}
