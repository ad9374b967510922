/* Register operands: their flags, ties, subregister indices and classes. */
#include "mir/encoding.h"
#include "mir/verify/verifier.h"

static void check_tie(Verifier *verifier, const Operand *operand)
{
	const Instr *instr = operand->parent;
	const Operand *partner = operand_tied_to(operand);
	const unsigned declared = opcode_operand_count(instr->opcode);

	if (operand_index(operand) < opcode_def_count(instr->opcode) &&
	    operand_index(partner) >= declared && !is_implicit(partner))
		complain_of(verifier, operand, "a tie to a declared or an implicit operand");
	if (!is_def(operand) && operand_index(operand) < declared && is_physical(operand) &&
	    is_physical(partner) && operand->reg != partner->reg)
		complain_of(verifier, operand, "%s, to which it is tied",
			    operand_text(verifier, partner));
}

/* Registers that llc's own dumps name before the stack's real ones are chosen. */
static bool is_placeholder(Reg reg)
{
	return reg == REG_PRIVATE_RSRC_REG || reg == REG_SP_REG || reg == REG_FP_REG;
}

static void check_physical(Verifier *verifier, const Operand *operand, RegClass wanted)
{
	if (operand->subreg)
		refuse_operand(verifier, operand, "no subregister index on a physical register");
	else if (wanted && !class_contains(wanted, operand->reg) &&
		 !(is_placeholder(operand->reg) && !verifier->options.refuse_placeholders))
		complain_of(verifier, operand, "a register in %s", class_text(verifier, wanted));
	if (operand->flags & FLAG_RENAMABLE && operand_can_be_renamed(operand) &&
	    reg_is_reserved(&verifier->reserved, operand->reg))
		complain(verifier, operand->loc, "%s is reserved, so it cannot be renamable",
			 operand_text(verifier, operand));
}

static unsigned bank_capacity(RegisterBank bank)
{
	return bank == REGISTER_BANK_VCC ? 64 : 1024;
}

static void check_type_and_bank(Verifier *verifier, const Operand *operand, const VirtualReg *info)
{
	if (has_property(verifier, PROPERTY_SELECTED))
		complain_of(verifier, operand, "a register class, as the function is selected");
	else if (info->type.kind == VALUE_NONE)
		complain_of(verifier, operand, "a register with a class or a type");
	else if (!info->bank && has_property(verifier, PROPERTY_BANKS_SELECTED))
		complain_of(verifier, operand, "a bank, as the function is regBankSelected");
	else if (info->bank && !info->type.scalable &&
		 type_bits(info->type) > bank_capacity(info->bank))
		complain_of(verifier, operand, "at most the %u bits that its bank holds",
			    bank_capacity(info->bank));
}

static void check_classless(Verifier *verifier, const Operand *operand, RegClass wanted)
{
	const Instr *instr = operand->parent;
	/* A debug value may outlive the definition of its register. */
	const bool left_behind =
		(instr->opcode == OP_DBG_VALUE || instr->opcode == OP_DBG_VALUE_LIST) &&
		!reg_definition(verifier->fn, operand->reg) &&
		!has_property(verifier, PROPERTY_TRACKS_DEBUG_VALUES);

	if (is_undef(operand))
		complain_of(verifier, operand, "no undef flag on a generic register");
	if (!left_behind)
		check_type_and_bank(verifier, operand, reg_info(verifier->fn, operand->reg));
	if (operand->subreg)
		refuse_operand(verifier, operand, "no subregister index on a generic register");
	else if (wanted)
		complain_of(verifier, operand, "a register in %s", class_text(verifier, wanted));
}

static void check_part(Verifier *verifier, const Operand *operand, RegClass whole, RegClass wanted)
{
	const Str index = subreg_name(operand->subreg);

	if (class_with_part(whole, operand->subreg) != whole)
		refuse_operand(verifier, operand, "a class whose registers all have a part %.*s",
			       STR_ARG(index));
	else if (wanted && class_with_part_in(whole, operand->subreg, wanted) != whole)
		complain_of(verifier, operand, "a class whose part %.*s lies in %s", STR_ARG(index),
			    class_text(verifier, wanted));
}

static void check_virtual(Verifier *verifier, const Operand *operand, RegClass wanted)
{
	const RegClass whole = reg_info(verifier->fn, operand->reg)->reg_class;

	if (is_def(operand) && is_undef(operand) && !operand->subreg)
		complain_of(verifier, operand, "undef only on a result with a subregister index");
	if (!whole)
		check_classless(verifier, operand, wanted);
	else if (operand->subreg)
		check_part(verifier, operand, whole, wanted);
	else if (wanted && !class_includes(wanted, whole))
		complain_of(verifier, operand, "%s or a subclass of it",
			    class_text(verifier, wanted));
}

/* From gfx90a a vector tuple starts at an even register, whatever class the opcode allows. */
static void check_alignment(Verifier *verifier, const Operand *operand)
{
	const RegClass held = operand_class(verifier->fn, operand);

	if (class_bits(held) <= 32 || !class_has_vector_registers(held) ||
	    type_variable(operand_type(operand)) != NO_TYPE_VARIABLE)
		return;

	const RegClass aligned = aligned_class(held);

	if (!class_includes(aligned, held))
		(instr_is(operand->parent, TRAIT_custom_inserter) ? forgive_of : complain_of)(
			verifier, operand, "an even-aligned tuple (%s) on %s",
			class_text(verifier, aligned), processor_text(verifier));
}

static bool needs_aligned_tuples(const Verifier *verifier, Opcode opcode)
{
	return subtarget_aligns_tuples(verifier->target) && opcode_is_target_specific(opcode) &&
	       opcode != OP_AV_MOV_B64_IMM_PSEUDO;
}

void check_registers(Verifier *verifier, const Instr *instr)
{
	const unsigned declared = opcode_operand_count(instr->opcode);
	const OperandInfo *infos = opcode_operand(instr->opcode, 0);
	const unsigned mode = verifier->target->hardware_mode;
	const bool aligns = needs_aligned_tuples(verifier, instr->opcode);

	for (unsigned i = 0; i < instr->operand_count; i++) {
		const Operand *operand = &instr->operands[i];

		if (!is_reg(operand))
			continue;
		if (operand->flags & FLAG_DEBUG && (!instr_is_debug(instr) || is_def(operand)))
			refuse_operand(verifier, operand, "debug-use only in a debug instruction");
		if (!operand->reg)
			continue;

		const RegClass wanted = i < declared ? infos[i].classes[mode] : NO_CLASS;
		const uint32_t earlier_errors = verifier->errors;

		if (is_tied(operand))
			check_tie(verifier, operand);
		if (is_virtual(operand))
			check_virtual(verifier, operand, wanted);
		else
			check_physical(verifier, operand, wanted);
		if (i >= declared || verifier->errors != earlier_errors)
			continue;
		if (infos[i].early_clobber && !(operand->flags & FLAG_EARLY_CLOBBER))
			complain_of(verifier, operand, "the early-clobber flag on it");
		if (aligns)
			check_alignment(verifier, operand);
	}
}
