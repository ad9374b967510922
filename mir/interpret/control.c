#include "mir/interpret/control.h"

static Datum mask_in(Wave *wave, const Operand *operand)
{
	const Origin origin = operand_origin(wave->layout, operand);

	return wave_read_mask(wave, &origin);
}

static Datum only_active(const Wave *wave, Datum mask)
{
	return datum_blend(wave->state.exec, mask, defined(0));
}

static Datum either(Datum a, Datum b)
{
	const uint64_t surely_set = (a.bits & ~a.undefined) | (b.bits & ~b.undefined);

	return (Datum){ a.bits | b.bits, (a.undefined | b.undefined) & ~surely_set };
}

/* Gives the instruction's result the lanes that it switches off. */
static void narrow_exec(Wave *wave, const Instr *instr, Datum staying)
{
	const Lanes before = wave->state.exec;

	wave_set_exec(wave, only_active(wave, staying));
	if (instr->opcode != OP_SI_LOOP)
		wave_write_uniform(wave, operand_place(wave->layout, instr->operands), 0,
				   defined(before & ~wave->state.exec));
}

static Datum inverse(Datum mask)
{
	return (Datum){ ~mask.bits, mask.undefined };
}

void rejoin_lanes(Wave *wave, const Operand *saved)
{
	wave->state.exec_before_else = wave->state.exec;
	wave_set_exec(wave, either(defined(wave->state.exec), mask_in(wave, saved)));
}

static void enter_whole_wave(Wave *wave, const Instr *instr)
{
	wave_write_uniform(wave, operand_place(wave->layout, instr->operands), 0,
			   defined(wave->state.exec));
	wave_set_exec(wave, defined(UINT64_MAX));
}

/* A scalar branch cannot follow lanes that differ, so there the program has left it open. */
static bool scc_is_set(Wave *wave)
{
	const Origin scc = place_origin(wave->layout->scc);
	Value value;

	wave_read_condition(wave, &scc, wave_lanes(wave), &value);

	Datum first = value_at(&value, first_lane(wave_lanes(wave)));

	first.undefined |= !value.uniform;
	return wave_guess(wave, first, 1);
}

static bool vcc_is_set(Wave *wave)
{
	const Origin vcc = place_origin(wave->layout->vcc);

	return wave_guess(wave, datum_is_nonzero(wave_read_mask(wave, &vcc)), 1);
}

static const Block *target_if(const Instr *instr, bool taken)
{
	for_each_operand (operand, instr)
		if (taken && operand->kind == OPERAND_BLOCK)
			return operand->block;
	return nullptr;
}

const Block *run_control(Wave *wave, const Instr *instr)
{
	const Operand *operands = instr->operands;

	switch (instr->opcode) {
	case OP_SI_IF:
		narrow_exec(wave, instr, mask_in(wave, &operands[1]));
		return target_if(instr, !wave->state.exec);
	case OP_SI_ELSE:
		narrow_exec(wave, instr, defined(~wave->state.exec_before_else));
		return target_if(instr, !wave->state.exec);
	case OP_SI_IF_BREAK:
		wave_write_uniform(wave, operand_place(wave->layout, operands), 0,
				   either(only_active(wave, mask_in(wave, &operands[1])),
					  mask_in(wave, &operands[2])));
		return nullptr;
	case OP_SI_LOOP:
		narrow_exec(wave, instr, inverse(mask_in(wave, &operands[0])));
		return target_if(instr, wave->state.exec);
	case OP_SI_WATERFALL_LOOP:
	case OP_S_CBRANCH_EXECNZ:
		return target_if(instr, wave->state.exec);
	case OP_S_CBRANCH_EXECZ:
		return target_if(instr, !wave->state.exec);
	case OP_S_CBRANCH_SCC0:
	case OP_S_CBRANCH_SCC1:
		return target_if(instr, scc_is_set(wave) == (instr->opcode == OP_S_CBRANCH_SCC1));
	case OP_S_CBRANCH_VCCZ:
	case OP_S_CBRANCH_VCCNZ:
		return target_if(instr, vcc_is_set(wave) == (instr->opcode == OP_S_CBRANCH_VCCNZ));
	case OP_SI_BR_UNDEF:
		return target_if(instr, wave_guess(wave, datum_field(wave->garbage, 0, 1), 1));
	case OP_SI_INIT_EXEC:
		wave_set_exec(wave, defined((uint64_t)operands[0].imm));
		return nullptr;
	case OP_SI_INIT_WHOLE_WAVE:
	case OP_SI_WHOLE_WAVE_FUNC_SETUP:
	case OP_ENTER_STRICT_WWM:
	case OP_ENTER_STRICT_WQM:
		enter_whole_wave(wave, instr);
		return nullptr;
	default:
		return target_if(instr, true);
	}
}

bool is_control(const Instr *instr)
{
	static const Opcode known[] = {
		OP_SI_IF,
		OP_SI_ELSE,
		OP_SI_END_CF,
		OP_SI_IF_BREAK,
		OP_SI_LOOP,
		OP_SI_WATERFALL_LOOP,
		OP_S_BRANCH,
		OP_S_CBRANCH_EXECZ,
		OP_S_CBRANCH_EXECNZ,
		OP_S_CBRANCH_SCC0,
		OP_S_CBRANCH_SCC1,
		OP_S_CBRANCH_VCCZ,
		OP_S_CBRANCH_VCCNZ,
		OP_SI_BR_UNDEF,
		OP_SI_INIT_EXEC,
		OP_SI_INIT_WHOLE_WAVE,
		OP_SI_WHOLE_WAVE_FUNC_SETUP,
		OP_ENTER_STRICT_WWM,
		OP_ENTER_STRICT_WQM,
	};

	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (instr->opcode == known[i])
			return true;
	return false;
}
