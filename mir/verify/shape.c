/*
 * The shape of an instruction: how many operands it has, of which kinds, and how they are tied.
 * Passes rely on all of this without asking.
 */
#include "mir/verify/verifier.h"

static void expect_result(Verifier *verifier, const Operand *operand)
{
	if (!is_def(operand) || is_implicit(operand))
		refuse_operand(verifier, operand, "a result: a register to the left of '='");
}

/* What the operand should have been, or nullptr if its kind suits its type. */
static const char *wanted_kind(const Operand *operand, OperandType type, bool for_amdgcn)
{
	if (operand->kind == OPERAND_TYPED_FLOAT && for_amdgcn)
		return "its bits as an integer";
	switch (type) {
	case TYPE_register:
		/* A stack object stands for the register that will hold its address. */
		return is_reg(operand) || is_frame_index(operand) ? nullptr : "a register";
	case TYPE_immediate:
	case TYPE_k32:
	case TYPE_k64:
	case TYPE_av_move_64:
		if (!for_amdgcn)
			return is_reg(operand) ? "something other than a register" : nullptr;
		return is_imm(operand) || is_frame_index(operand) ? nullptr : "an immediate";
	case TYPE_modifiers:
	case TYPE_split_barrier:
		return is_imm(operand) ? nullptr : "an immediate";
	case TYPE_k16:
		return is_reg(operand) ? "an immediate" : nullptr;
	case TYPE_pc_relative:
		if (instr_is(operand->parent, TRAIT_plain_branch) && operand->kind != OPERAND_BLOCK)
			return "a block";
		return is_reg(operand) ? "a block or an offset" : nullptr;
	default:
		return nullptr;
	}
}

static void check_declared_source(Verifier *verifier, const Operand *operand,
				  const OperandInfo *info, bool for_amdgcn)
{
	const char *wanted = wanted_kind(operand, info->type, for_amdgcn);

	if (wanted)
		refuse_operand(verifier, operand, "%s", wanted);
	else if (operand->flags & (FLAG_DEF | FLAG_IMPLICIT))
		refuse_operand(verifier, operand, "a source, not %s",
			       is_implicit(operand) ? "an implicit operand" : "a result");
	else if (operand->tie != info->tied_to + 1 && info->tied_to >= 0)
		refuse_operand(verifier, operand, "a register tied to operand %d", info->tied_to);
	else if (operand->tie != info->tied_to + 1)
		refuse_operand(verifier, operand, "no tie on this operand");
}

static void check_declared_operands(Verifier *verifier, const Instr *instr)
{
	const Signature *signature = opcode_signature(instr->opcode);
	const OperandInfo *info = opcode_operand(instr->opcode, 0);
	/* The last declared source of a variadic opcode only stands for all that may follow. */
	const unsigned end = signature->operand_count -
			     (instr_is(instr, TRAIT_variadic) && signature->operand_count);
	const bool for_amdgcn = opcode_is_target_specific(instr->opcode);
	unsigned i = 0;

	/* The result of a patch point is optional. */
	if (instr->opcode == OP_PATCHPOINT && !is_reg(&instr->operands[0]))
		i++;
	for (; i < signature->def_count; i++)
		expect_result(verifier, &instr->operands[i]);
	for (; i < end; i++)
		check_declared_source(verifier, &instr->operands[i], &info[i], for_amdgcn);
}

static void check_extra_operands(Verifier *verifier, const Instr *instr)
{
	const unsigned declared = opcode_operand_count(instr->opcode);

	for (unsigned i = declared; i < instr->operand_count; i++) {
		const Operand *extra = &instr->operands[i];

		if (is_implicit(extra) || extra->kind == OPERAND_REG_MASK ||
		    extra->kind == OPERAND_METADATA || extra->kind == OPERAND_MC_SYMBOL)
			continue;
		refuse_operand(verifier, extra, "only implicit registers after its %u operand%s",
			       declared, declared == 1 ? "" : "s");
		return;
	}
}

static void report_missing_operands(Verifier *verifier, const Instr *instr, unsigned found)
{
	const unsigned declared = opcode_operand_count(instr->opcode);
	Buffer names = {};

	for (unsigned i = 0; i < declared; i++) {
		const Str name = operand_name_str(opcode_operand(instr->opcode, i)->name);

		if (!name.size) {
			names.size = 0;
			break;
		}
		put_format(&names, "%s%.*s", i ? ", " : ": ", STR_ARG(name));
	}
	refuse(verifier, instr->loc, "%s has %u explicit operand%s; expected %u%.*s",
	       opcode_text(verifier, instr), found, found == 1 ? "" : "s", declared,
	       STR_ARG(buffer_text(&names)));
	buffer_release(&names);
}

bool check_shape(Verifier *verifier, const Instr *instr)
{
	const uint32_t earlier_refusals = verifier->refusals;
	const unsigned declared = opcode_operand_count(instr->opcode);
	const bool variadic = instr_is(instr, TRAIT_variadic);
	unsigned found = MIN(instr->operand_count, declared);

	while (!variadic && found && is_implicit(&instr->operands[found - 1]))
		found--;
	if (found < declared) {
		report_missing_operands(verifier, instr, found);
		return false;
	}
	check_declared_operands(verifier, instr);
	if (!variadic)
		check_extra_operands(verifier, instr);
	if (verifier->refusals == earlier_refusals && !opcode_is_target_specific(instr->opcode))
		check_shared_shape(verifier, instr);
	return verifier->refusals == earlier_refusals;
}
