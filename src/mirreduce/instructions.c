/* Stages that remove instructions, or put plainer ones in their place. */
#include "mir/target/halves.h"
#include "src/mirreduce/stages.h"

/* Branches and returns go with the shape of the blocks. */
static bool is_removable(const Instr *instr)
{
	if (instr_is(instr, TRAIT_terminator))
		for_each_operand (operand, instr)
			if (operand->kind == OPERAND_BLOCK)
				return false;
	return !instr_is(instr, TRAIT_return) && !instr_is(instr, TRAIT_barrier);
}

/* What surgery_finish would only put back. */
static bool is_needed_stand_in(const Instr *instr)
{
	return is_implicit_def(instr) && reg_is_read(instr_function(instr), instr->operands[0].reg);
}

/* Follows which physical registers have lost their value, and makes the reads of those undef. */
static void follow_losses(const Instr *instr, bool erased, uint64_t *lost,
			  const ReservedRegs *reserved)
{
	for_each_operand (operand, instr)
		if (is_physical(operand) && is_use(operand) &&
		    bitset_has(lost, physical_first_half(operand->reg)))
			operand_set_flags(operand, FLAG_UNDEF, true);
	for_each_operand (operand, instr)
		if (is_physical(operand) && is_def(operand) &&
		    !reg_is_reserved(reserved, operand->reg))
			(erased ? halves_add : halves_remove)(lost, operand->reg);
}

static void erase_chosen(Surgery *surgery, Choice *choice, bool is_offered(const Instr *))
{
	const ReservedRegs reserved = reserved_regs(surgery->fn);
	uint64_t *chosen = bitset_new(&surgery->arena, surgery->fn->instr_count);

	/* An erasure can change what is offered, so all choosing comes first. */
	for_each_block (block, surgery->fn)
		for_each_instr (instr, block)
			if (is_offered(instr) && is_chosen(choice))
				bitset_add(chosen, instr->id);
	for_each_block (block, surgery->fn) {
		uint64_t lost[BITSET_WORDS(HALF_COUNT)] = {};

		for_each_instr_safe (instr, block) {
			follow_losses(instr, bitset_has(chosen, instr->id), lost, &reserved);
			if (bitset_has(chosen, instr->id))
				surgery_erase(surgery, instr);
		}
	}
}

static bool can_go(const Instr *instr)
{
	return is_removable(instr) && !is_needed_stand_in(instr);
}

void drop_instructions(Surgery *surgery, Choice *choice)
{
	erase_chosen(surgery, choice, can_go);
}

static bool computes_a_value(const Instr *instr)
{
	return is_removable(instr) && !is_implicit_def(instr) && instr->operand_count &&
	       is_def(instr->operands) && is_virtual(instr->operands) &&
	       !(instr_is_copy(instr) && is_physical(&instr->operands[1]));
}

/* Unlike an undefined value, an input still lets a wrong result show. */
void turn_into_inputs(Surgery *surgery, Choice *choice)
{
	surgery->wants_inputs = true;
	erase_chosen(surgery, choice, computes_a_value);
}

/* A source that could stand for the result; or nullptr. */
static const Operand *like_source(const Function *fn, const Instr *instr)
{
	if (!computes_a_value(instr) || !reg_only_definition(fn, instr->operands[0].reg))
		return nullptr;

	const VirtualReg *result = reg_info(fn, instr->operands[0].reg);

	for_each_operand (operand, instr)
		if (is_use(operand) && is_virtual(operand) && !operand->subreg &&
		    operand->reg != instr->operands[0].reg &&
		    reg_class(fn, operand->reg) == result->reg_class &&
		    type_equal(reg_info(fn, operand->reg)->type, result->type))
			return operand;
	return nullptr;
}

void bypass_instructions(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn)
		for_each_instr_safe (instr, block) {
			const Operand *source = like_source(surgery->fn, instr);

			if (!source || !is_chosen(choice))
				continue;
			surgery_erase(surgery, instr);
			reg_replace(surgery->fn, instr->operands[0].reg, source->reg);
			reg_clear_kills(surgery->fn, source->reg);
		}
}

static bool reads_virtual(const Operand *operand)
{
	return is_use(operand) && is_virtual(operand) && operand_reads(operand);
}

static bool can_become_reader(const Instr *instr)
{
	if (!is_removable(instr) || instr->opcode == OP_S_NOP || instr_is_phi(instr) ||
	    instr_is_debug(instr))
		return false;
	for_each_operand (operand, instr)
		if (reads_virtual(operand))
			return true;
	return false;
}

/* An S_NOP that reads the sources keeps them live, so that all computed from them can go. */
void turn_into_readers(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn)
		for_each_instr_safe (instr, block) {
			if (!can_become_reader(instr) || !is_chosen(choice))
				continue;

			Instr *reader =
				BUILD(cursor_before(bundle_first(instr)), OP_S_NOP, imm_operand(0));

			for_each_operand (operand, instr)
				if (reads_virtual(operand))
					instr_append(reader,
						     reg_operand(operand->reg, operand->subreg,
								 FLAG_IMPLICIT));
			surgery_erase(surgery, instr);
		}
}

void turn_into_undef(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn)
		for_each_instr_safe (instr, block) {
			if (instr->opcode != OP_IMPLICIT_DEF || !is_chosen(choice))
				continue;

			const Reg reg = instr->operands[0].reg;

			instr_erase(instr);
			if (!reg_definition(surgery->fn, reg))
				for_each_real_use (use, surgery->fn, reg)
					operand_set_flags(use, FLAG_UNDEF, true);
		}
}
