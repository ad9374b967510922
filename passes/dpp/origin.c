/* Finds out whether a register is undefined or a constant. */
#include "passes/dpp/dpp.h"
#include "passes/shared/moves.h"

/* Many moves may share one long chain of copies. */
enum { STEP_LIMIT = 256 };

typedef struct {
	Reg reg; /* NO_REG once the value is known to be undefined */
	Subreg subreg;
	/* llc forgets the part at a copy of a whole tuple, and so sees no further into it. */
	bool part_is_forgotten;
} Trail;

static void follow(Trail *trail, const Operand *source, Subreg part)
{
	*trail = (Trail){ .reg = is_undef(source) ? NO_REG : source->reg,
			  .subreg = subreg_compose(source->subreg, part) };
}

static bool enter_sequence(Trail *trail, const Instr *sequence)
{
	LaneMask defined = 0;

	for_each_input (input, sequence) {
		const Subreg place = (Subreg)input[1].imm;

		if (place == trail->subreg) {
			follow(trail, input, NO_SUBREG);
			return true;
		}
		if (!is_undef(input))
			defined |= subreg_lanes(place);
	}
	if (defined & subreg_lanes(trail->subreg))
		return false;
	trail->reg = NO_REG;
	return true;
}

static bool enter_insertion(Trail *trail, const Instr *insert)
{
	const Subreg place = (Subreg)insert->operands[3].imm;

	if (place == trail->subreg)
		follow(trail, &insert->operands[2], NO_SUBREG);
	else if (subreg_lanes(place) & subreg_lanes(trail->subreg) || insert->operands[1].subreg)
		return false;
	else
		follow(trail, &insert->operands[1], trail->subreg);
	return true;
}

static bool step_back(Trail *trail, const Instr *instr)
{
	if (instr_is_copy(instr) || instr->opcode == OP_V_MOV_B32_e32) {
		const Subreg part = trail->subreg;

		if (!is_virtual(&instr->operands[1]))
			return false;
		follow(trail, &instr->operands[1], part);
		trail->part_is_forgotten = part;
		return true;
	}
	if (!trail->subreg || trail->part_is_forgotten)
		return false;
	if (instr->opcode == OP_REG_SEQUENCE)
		return enter_sequence(trail, instr);
	return instr->opcode == OP_INSERT_SUBREG && enter_insertion(trail, instr);
}

/* llc takes the whole constant for any part of it, so only parts for which that holds count. */
static Origin origin_in(const Instr *instr, Subreg subreg)
{
	const Operand *value = instr_is(instr, TRAIT_fills_vgprs) ? &instr->operands[1] : nullptr;
	int64_t part = 0;

	if (instr->opcode == OP_IMPLICIT_DEF)
		return (Origin){ .kind = ORIGIN_ARBITRARY };
	if (value && is_imm(value) && constant_part(value->imm, subreg, &part) &&
	    (uint32_t)part == (uint32_t)value->imm)
		return (Origin){ ORIGIN_CONSTANT, value->imm };
	return (Origin){ .kind = ORIGIN_COMPUTED };
}

Origin trace_origin(const Function *fn, const Operand *operand)
{
	Trail trail = { .reg = operand->reg, .subreg = operand->subreg };

	for (unsigned steps = 0; steps < STEP_LIMIT && !reg_is_physical(trail.reg); steps++) {
		const Instr *instr = reg_definition(fn, trail.reg);

		if (!instr)
			return (Origin){ .kind = ORIGIN_UNDEFINED };
		if (!step_back(&trail, instr))
			return origin_in(instr, trail.subreg);
	}
	return (Origin){ .kind = ORIGIN_COMPUTED };
}

Operand old_operand(const Function *fn, const Operand *value)
{
	return reg_operand(value->reg, value->subreg,
			   trace_origin(fn, value).kind == ORIGIN_UNDEFINED ? FLAG_UNDEF : 0);
}
