/*
 * Addresses, descriptors and callees that have ended up in VGPRs.  A scalar address is known to be
 * uniform.  A descriptor or a callee may really differ from lane to lane, and needs a loop unless
 * the instruction has a form that takes the address from VGPRs.
 */
#include "mir/encoding.h"
#include "passes/shared/legalize/operands.h"
#include "passes/shared/moves.h"
#include "passes/shared/waterfall.h"

/* ---- Global and scratch memory ---- */

static void erase_if_unused(const Function *fn, Reg reg)
{
	if (!reg_first_real_use(fn, reg))
		instr_erase(reg_definition(fn, reg));
}

RULE(BANK_PASSES, use_vector_address,
     "switch a global or scratch access to the form whose whole address is in VGPRs");
static Verdict use_vector_address(Pass *pass, Instr *instr)
{
	const Operand *base = instr_named(instr, NAME_saddr),
		      *offset = instr_named(instr, NAME_vaddr);
	const Opcode global = opcode_related(instr->opcode, RELATION_global_vaddr);
	const Opcode opcode =
		global ? global : opcode_related(instr->opcode, RELATION_scratch_sv_from_ss);
	int64_t value;

	if (!opcode || !opcode_has_operand(opcode, NAME_vaddr))
		return DECLINE(pass, "%s has no such form", describe_opcode(pass, instr->opcode));
	if (offset && (!is_reg(offset) || !operand_constant(pass->fn, offset, &value) || value))
		return DECLINE(pass, "the vector offset %s is not known to be zero",
			       describe_operand(pass, offset));

	instr_set_opcode(instr, opcode);
	if (!offset)
		return APPLIED;

	const Reg zero = offset->reg;

	if (offset == instr_named(instr, NAME_vaddr)) {
		operand_replace(offset, *base);
		instr_remove_operand(instr, operand_index(base));
	} else {
		instr_remove_operand(instr, operand_index(offset));
	}
	if (instr_named_imm(instr, NAME_cpol) & CACHE_POLICY_SCALE_OFFSET)
		operand_set_imm(instr_named(instr, NAME_cpol),
				instr_named_imm(instr, NAME_cpol) & ~CACHE_POLICY_SCALE_OFFSET);
	erase_if_unused(pass->fn, zero);
	return APPLIED;
}

void legalize_flat_address(Pass *pass, Instr *instr)
{
	if (needs_scalar(instr_named(instr, NAME_saddr)))
		TRY(pass, use_vector_address, instr);
}

/* ---- Loops ---- */

static void loop_over_operands(Pass *pass, Instr *instr, OperandName one, OperandName other)
{
	const Operand *candidates[] = { instr_named(instr, one), instr_named(instr, other) };
	Waterfall loop = { .first = instr, .instr = instr, .last = instr };

	for (size_t i = 0; i < COUNT_OF(candidates); i++)
		if (needs_scalar(candidates[i]))
			loop.operands[loop.operand_count++] = candidates[i];
	if (loop.operand_count)
		build_waterfall(pass, &loop);
}

static void loop_over_operand(Pass *pass, Instr *first, const Operand *operand, Instr *last)
{
	if (needs_scalar(operand))
		build_waterfall(pass, &(Waterfall){ first, operand->parent, last, { operand }, 1 });
}

void legalize_descriptors(Pass *pass, Instr *instr)
{
	static const OperandName image_descriptors[] = { NAME_srsrc, NAME_rsrc, NAME_ssamp,
							 NAME_samp };

	if (instr_is(instr, TRAIT_mubuf) || instr_is(instr, TRAIT_mtbuf)) {
		legalize_buffer_base(pass, instr);
		loop_over_operands(pass, instr, NAME_srsrc, NAME_soffset);
	} else if (instr_is(instr, TRAIT_mimg) || instr_is(instr, TRAIT_vimage) ||
		   instr_is(instr, TRAIT_vsample)) {
		for (size_t i = 0; i < COUNT_OF(image_descriptors); i++)
			loop_over_operand(pass, instr, instr_named(instr, image_descriptors[i]),
					  instr);
	}
}

static bool copies_result_of(const Instr *copy, const Instr *call)
{
	return copy && instr_is_copy(copy) && instr_find_def(call, copy->operands[1].reg);
}

/* Arguments and results are in physical registers, so their copies go round the loop as well. */
void legalize_callee(Pass *pass, Instr *call)
{
	Instr *first = call->previous, *last = call->next;

	while (first && first->opcode != OP_ADJCALLSTACKUP)
		first = first->previous;
	while (last && last->opcode != OP_ADJCALLSTACKDOWN)
		last = last->next;
	if (!first || !last)
		first = last = call;
	while (copies_result_of(last->next, call))
		last = last->next;
	loop_over_operand(pass, first, &call->operands[0], last);
}
