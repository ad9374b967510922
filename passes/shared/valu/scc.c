/*
 * $scc is one bit for the wave; on the vector unit a condition is a mask with a bit for each lane.
 *
 * When the writer of $scc moves, each reader is queued with the mask in place of its implicit $scc,
 * so the operand always says where the condition is.  When a reader moves first, it makes a mask
 * from $scc.
 */
#include <limits.h>

#include "mir/analysis/nearby.h"
#include "passes/shared/lane_mask.h"
#include "passes/shared/physical.h"
#include "passes/shared/valu/lowering.h"

void build_scc_from_mask(Cursor cursor, Operand mask)
{
	Function *fn = cursor.block->function;

	BUILD(cursor, MASK_OPCODE(&fn->target, S_AND, ),
	      def_operand(reg_create(fn, wave_wide_class(&fn->target))), mask,
	      use_operand(subtarget_exec(&fn->target)));
}

Instr *build_mask_from_scc(Cursor cursor, Reg mask)
{
	return BUILD(cursor, MASK_OPCODE(&cursor.block->function->target, S_CSELECT, ),
		     def_operand(mask), imm_operand(-1), imm_operand(0));
}

static bool declares_scc_use(Opcode opcode)
{
	const ImplicitRegisters uses = opcode_implicit_uses(opcode);

	for (unsigned i = 0; i < uses.count; i++)
		if (uses.items[i] == REG_SCC)
			return true;
	return false;
}

const Operand *condition_of(const Instr *instr)
{
	const Operand *operand = instr->operands + opcode_operand_count(instr->opcode);

	while (is_def(operand))
		operand++;
	return operand;
}

/* ---- From a writer to its readers ---- */

static bool takes_mask(const Instr *reader)
{
	if (instr_is(reader, TRAIT_selects_by_scc) || instr_is(reader, TRAIT_carries_in_scc))
		return is_virtual(&reader->operands[0]);
	return instr_is(reader, TRAIT_branches_on_scc) || !declares_scc_use(reader->opcode);
}

SccReaders scc_readers(ValuMove *move, const Instr *writer)
{
	const Operand *written = instr_find_def(writer, REG_SCC);
	SccReaders readers = {};
	bool vcc_is_overwritten = false;

	if (!written || is_dead(written))
		return readers;
	for (const Instr *instr = writer->next; instr; instr = instr->next) {
		const Operand *use = instr_find_use(instr, REG_SCC);

		if (use) {
			vector_push(move->pass->scratch, &readers.uses, use);
			readers.needs_scc |= !takes_mask(instr);
			readers.vcc_unusable |=
				vcc_is_overwritten || !(instr_is(instr, TRAIT_branches_on_scc) ||
							instr_is(instr, TRAIT_carries_in_scc));
		}
		if (instr_find_def(instr, REG_SCC) || valu_state(move, instr)->hides_scc)
			return readers;
		vcc_is_overwritten |= instr_modifies(instr, REG_VCC);
	}
	readers.needs_scc |= scc_is_live_out(writer->block);
	return readers;
}

static bool has_readers(const SccReaders *readers)
{
	for_each (use, &readers->uses)
		if (!is_undef(*use) && !instr_is_debug((*use)->parent))
			return true;
	return readers->needs_scc;
}

static bool is_unread_sum(ValuMove *move, const Instr *instr)
{
	if (!instr_is(instr, TRAIT_carries_in_scc) ||
	    reg_first_real_use(move->fn, instr->operands[0].reg))
		return false;

	const SccReaders readers = scc_readers(move, instr);

	return !has_readers(&readers);
}

/* Where liveness is not tracked, a sum that nothing reads may take any carry, or none. */
static bool scc_is_idle(ValuMove *move, const Instr *instr)
{
	const SccReaders readers = scc_readers(move, instr);

	if (move->fn->properties & PROPERTY_TRACKS_LIVENESS || readers.needs_scc)
		return false;
	for_each (use, &readers.uses)
		if (!is_unread_sum(move, (*use)->parent))
			return false;
	return true;
}

/* Whether the $vcc that its vector form leaves will do for the $scc that `instr` writes. */
static bool leaves_carry(ValuMove *move, const Instr *instr)
{
	return instr_is(instr, TRAIT_carries_in_scc) || scc_is_idle(move, instr);
}

bool scc_would_be_lost(ValuMove *move, const Instr *instr)
{
	if (leaves_carry(move, instr))
		return false;

	const SccReaders readers = scc_readers(move, instr);

	return has_readers(&readers);
}

void hand_condition_over(const Lowering *lowering, const SccReaders *readers, Reg mask)
{
	if (readers->needs_scc) {
		build_scc_from_mask(lowering->cursor, use_operand(mask));
		return;
	}
	for_each (use, &readers->uses) {
		Instr *reader = (*use)->parent;

		if (instr_is_copy(reader) && is_virtual(&reader->operands[0])) {
			instr_erase(reader);
			reg_replace(lowering->fn, reader->operands[0].reg, mask);
			continue;
		}
		operand_set_reg(*use, mask);
		if (!instr_is_copy(reader))
			valu_queue(lowering->move, reader);
	}
	if (readers->uses.count > 1)
		reg_clear_kills(lowering->fn, mask);
}

void route_carry_out(const Lowering *lowering)
{
	if (!leaves_carry(lowering->move, lowering->scalar))
		return;

	const SccReaders readers = scc_readers(lowering->move, lowering->scalar);
	Reg carry = subtarget_vcc(&lowering->fn->target);

	if (readers.vcc_unusable && !readers.needs_scc) {
		const Reg saved = reg_create(lowering->fn, lane_mask_class(&lowering->fn->target));

		build_copy(lowering->cursor, saved, use_operand(carry));
		carry = saved;
	}
	hand_condition_over(lowering, &readers, carry);
}

/* ---- From a reader to its writer ---- */

/* Many selects may share one writer, so the answer is kept. */
Instr *scc_writer(ValuMove *move, const Instr *reader)
{
	Instr *stop = reader->previous, *writer = nullptr;

	for (; stop && !writer; stop = stop->previous) {
		Instr *known = valu_state(move, stop)->scc_source;

		if (instr_find_def(stop, REG_SCC))
			writer = stop;
		else if (known && known->block == reader->block && instr_find_def(known, REG_SCC))
			writer = known;
	}
	for (const Instr *passed = reader->previous; passed != stop; passed = passed->previous)
		valu_state(move, passed)->scc_source = writer;
	return writer;
}

static bool can_leave_carry_in_vcc(ValuMove *move, const Instr *writer, const Instr *reader)
{
	if (!writer || !opcode_def_count(writer->opcode) || !is_virtual(&writer->operands[0]) ||
	    !leaves_carry(move, writer))
		return false;
	return survives_until(writer, reader, REG_VCC, UINT_MAX);
}

void route_carry_in(const Lowering *lowering)
{
	if (!declares_scc_use(lowering->scalar->opcode))
		return;

	const Reg vcc = subtarget_vcc(&lowering->fn->target);
	const Reg carry = condition_of(lowering->scalar)->reg;

	if (reg_is_virtual(carry)) {
		build_copy(lowering->cursor, vcc, use_operand(carry));
	} else if (carry == REG_SCC && !is_undef(condition_of(lowering->scalar))) {
		Instr *writer = scc_writer(lowering->move, lowering->scalar);

		if (can_leave_carry_in_vcc(lowering->move, writer, lowering->scalar))
			valu_queue(lowering->move, writer);
		else
			build_mask_from_scc(lowering->cursor, vcc);
	}
}
