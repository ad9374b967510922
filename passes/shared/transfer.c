#include "passes/shared/transfer.h"

#include "passes/shared/moves.h"

Operand read_again(const Function *fn, const Operand *operand)
{
	if (!is_reg(operand))
		return *operand;

	const bool undefined = is_undef(operand) && !reg_definition(fn, operand->reg);

	return reg_operand(operand->reg, operand->subreg, undefined ? FLAG_UNDEF : 0);
}

Operand read_part(const Function *fn, const Operand *operand, Subreg subreg)
{
	Operand part = read_again(fn, operand);

	if (is_imm(operand))
		constant_part(operand->imm, subreg, &part.imm);
	else if (is_virtual(operand))
		part.subreg = subreg_compose(operand->subreg, subreg);
	else
		part.reg = physical_part(operand->reg, subreg);
	return part;
}

Operand read_whole(const Function *fn, const Operand *operand)
{
	Operand whole = read_again(fn, operand);

	whole.subreg = NO_SUBREG;
	return whole;
}

bool is_read_elsewhere_in_instr(const Operand *operand)
{
	for_each_operand (other, operand->parent)
		if (other != operand && is_use(other) && other->reg == operand->reg)
			return true;
	return false;
}

Operand read_ahead(const Operand *operand)
{
	Operand ahead = *operand;

	if (instr_function(operand->parent)->properties & PROPERTY_TRACKS_LIVENESS &&
	    is_read_elsewhere_in_instr(operand))
		ahead.flags &= (OperandFlags)~FLAG_KILL;
	return ahead;
}

Operand extract_part(Cursor cursor, const Operand *operand, Subreg subreg, RegClass part_class)
{
	Function *fn = cursor.block->function;
	const Operand part = read_part(fn, operand, subreg);

	if (!is_virtual(operand))
		return part;

	const Reg copy = reg_create(fn, part_class);

	build_copy(cursor, copy, part);
	return use_operand(copy);
}

Instr *build_plain(Cursor cursor, Opcode opcode, const Operand *values)
{
	const Subtarget *target = &cursor.block->function->target;
	Instr *instr = build(cursor, opcode, nullptr, 0);

	for (unsigned i = 0; i < opcode_operand_count(opcode); i++)
		instr_append(instr, subtarget_operand_class(target, opcode, i) ? *values++
									       : imm_operand(0));
	instr_fit_implicit_vcc(instr);
	return instr;
}

Instr *build_pair(Cursor cursor, Reg result, Operand low, Operand high, unsigned half_bits)
{
	return BUILD(cursor, OP_REG_SEQUENCE, def_operand(result), low,
		     imm_operand(subreg_at(0, half_bits)), high,
		     imm_operand(subreg_at(half_bits, half_bits)));
}

void append_dword(Instr *sequence, Reg value, unsigned dword)
{
	instr_append(sequence, use_operand(value));
	instr_append(sequence, imm_operand(dword_subreg(dword)));
}

Reg widen_half(Cursor cursor, Operand half)
{
	Function *fn = cursor.block->function;
	const Reg whole = reg_create(fn, CLASS_VGPR_32), filler = reg_create(fn, CLASS_VGPR_16);

	BUILD(cursor, OP_IMPLICIT_DEF, def_operand(filler));
	build_pair(cursor, whole, half, use_operand(filler), 16);
	return whole;
}

bool operand_constrain(Function *fn, const Operand *operand, RegClass wanted)
{
	if (!is_virtual(operand))
		return class_contains(wanted, operand->reg);

	const RegClass own = reg_class(fn, operand->reg);

	return reg_constrain(fn, operand->reg,
			     operand->subreg ? class_with_part_in(own, operand->subreg, wanted)
					     : wanted);
}

Operand readable_by_lane(Cursor cursor, Operand source)
{
	Function *fn = cursor.block->function;
	const unsigned bits = class_bits(operand_class(fn, &source));
	const RegClass vgprs = subtarget_class(&fn->target, BANK_VGPR, bits);

	if (bits == 16)
		return use_operand(widen_half(cursor, source));
	if (reg_is_vgpr(fn, source.reg) || operand_constrain(fn, &source, vgprs))
		return source;

	const Reg copy = reg_create(fn, vgprs);

	build_copy(cursor, copy, source);
	return use_operand(copy);
}

void build_first_lane(Cursor cursor, Reg result, const Operand *source)
{
	Function *fn = cursor.block->function;
	const unsigned dwords = class_bits(operand_class(fn, source)) / 32;

	if (dwords <= 1) {
		BUILD(cursor, OP_V_READFIRSTLANE_B32, def_operand(result),
		      readable_by_lane(cursor, *source));
		return;
	}

	Instr *sequence = BUILD(cursor, OP_REG_SEQUENCE, def_operand(result));

	cursor.before = sequence;
	for (unsigned i = 0; i < dwords; i++) {
		const Operand part = extract_part(cursor, source, dword_subreg(i), CLASS_VGPR_32);
		const Reg scalar = reg_create(fn, CLASS_SReg_32_XM0);

		BUILD(cursor, OP_V_READFIRSTLANE_B32, def_operand(scalar),
		      readable_by_lane(cursor, part));
		append_dword(sequence, scalar, i);
	}
}
