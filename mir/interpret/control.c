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

void rejoin_lanes(Wave *wave, const Operand *saved)
{
	wave->state.exec_before_else = wave->state.exec;
	wave_set_exec(wave, either(defined(wave->state.exec), mask_in(wave, saved)));
}

/* ---- What happens to the lanes ---- */

static void write_result(Wave *wave, const Instr *instr, Datum mask)
{
	wave_write_uniform(wave, operand_place(wave->layout, instr->operands), 0, mask);
}

/* The instruction's result is the lanes that it switches off. */
static void set_lanes_aside(Wave *wave, const Instr *instr, Datum staying)
{
	const Lanes before = wave->state.exec;

	wave_set_exec(wave, only_active(wave, staying));
	write_result(wave, instr, defined(before & ~wave->state.exec));
}

static void enter_then(Wave *wave, const Instr *instr)
{
	set_lanes_aside(wave, instr, mask_in(wave, &instr->operands[1]));
}

static void enter_else(Wave *wave, const Instr *instr)
{
	set_lanes_aside(wave, instr, defined(~wave->state.exec_before_else));
}

static void gather_leavers(Wave *wave, const Instr *instr)
{
	write_result(wave, instr,
		     either(only_active(wave, mask_in(wave, &instr->operands[1])),
			    mask_in(wave, &instr->operands[2])));
}

static void drop_leavers(Wave *wave, const Instr *instr)
{
	const Datum leavers = mask_in(wave, instr->operands);

	wave_set_exec(wave, only_active(wave, (Datum){ ~leavers.bits, leavers.undefined }));
}

static void set_exec(Wave *wave, const Instr *instr)
{
	wave_set_exec(wave, defined((uint64_t)instr->operands[0].imm));
}

static void enter_whole_wave(Wave *wave, const Instr *instr)
{
	write_result(wave, instr, defined(wave->state.exec));
	wave_set_exec(wave, defined(UINT64_MAX));
}

/* ---- What a jump depends on ---- */

static bool exec_is_set(Wave *wave)
{
	return wave->state.exec;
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

static bool garbage_is_set(Wave *wave)
{
	return wave_guess(wave, datum_field(wave->garbage, 0, 1), 1);
}

/* ---- The instructions ---- */

/* An instruction acts, and then jumps to its block operand, if it has one and passes the test. */
struct Control {
	void (*act)(Wave *wave, const Instr *instr);
	bool (*test)(Wave *wave);
	bool jumps_if;
	Opcode opcode;
};

static const Control controls[] = {
	{ .opcode = OP_SI_IF, .act = enter_then, .test = exec_is_set, .jumps_if = false },
	{ .opcode = OP_SI_ELSE, .act = enter_else, .test = exec_is_set, .jumps_if = false },
	{ .opcode = OP_SI_END_CF },
	{ .opcode = OP_SI_IF_BREAK, .act = gather_leavers },
	{ .opcode = OP_SI_LOOP, .act = drop_leavers, .test = exec_is_set, .jumps_if = true },
	{ .opcode = OP_SI_WATERFALL_LOOP, .test = exec_is_set, .jumps_if = true },
	{ .opcode = OP_S_BRANCH },
	{ .opcode = OP_S_CBRANCH_EXECZ, .test = exec_is_set, .jumps_if = false },
	{ .opcode = OP_S_CBRANCH_EXECNZ, .test = exec_is_set, .jumps_if = true },
	{ .opcode = OP_S_CBRANCH_SCC0, .test = scc_is_set, .jumps_if = false },
	{ .opcode = OP_S_CBRANCH_SCC1, .test = scc_is_set, .jumps_if = true },
	{ .opcode = OP_S_CBRANCH_VCCZ, .test = vcc_is_set, .jumps_if = false },
	{ .opcode = OP_S_CBRANCH_VCCNZ, .test = vcc_is_set, .jumps_if = true },
	{ .opcode = OP_SI_BR_UNDEF, .test = garbage_is_set, .jumps_if = true },
	{ .opcode = OP_SI_INIT_EXEC, .act = set_exec },
	{ .opcode = OP_SI_INIT_WHOLE_WAVE, .act = enter_whole_wave },
	{ .opcode = OP_SI_WHOLE_WAVE_FUNC_SETUP, .act = enter_whole_wave },
	{ .opcode = OP_ENTER_STRICT_WWM, .act = enter_whole_wave },
	{ .opcode = OP_ENTER_STRICT_WQM, .act = enter_whole_wave },
};

const Control *control_of(Opcode opcode)
{
	for (size_t i = 0; i < COUNT_OF(controls); i++)
		if (controls[i].opcode == opcode)
			return &controls[i];
	return nullptr;
}

/* A branch whose $scc or $vcc is marked undef may go either way, whatever the register holds. */
static bool passes_test(Wave *wave, const Control *control, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_use(operand) && is_undef(operand) && control->test != exec_is_set &&
		    (operand->reg == REG_SCC || regs_overlap(operand->reg, REG_VCC)))
			return garbage_is_set(wave) == control->jumps_if;
	return control->test(wave) == control->jumps_if;
}

const Block *control_run(Wave *wave, const Control *control, const Instr *instr)
{
	if (control->act)
		control->act(wave, instr);
	if (control->test && !passes_test(wave, control, instr))
		return nullptr;
	for_each_operand (operand, instr)
		if (operand->kind == OPERAND_BLOCK)
			return operand->block;
	return nullptr;
}
