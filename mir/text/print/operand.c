/* Operands. */
#include "mir/text/print/printer.h"
#include "mir/text/yaml/keys.h"

void print_reg(Buffer *out, const Function *fn, Reg reg)
{
	if (!reg_is_virtual(reg)) {
		put_physical(out, reg);
		return;
	}
	put_char(out, '%');
	if (reg_info(fn, reg)->name.size)
		put_str(out, reg_info(fn, reg)->name);
	else
		put_unsigned(out, reg_number(reg));
}

void print_offset(Buffer *out, int64_t offset)
{
	if (!offset)
		return;
	put_text(out, offset < 0 ? " - " : " + ");
	put_unsigned(out, offset < 0 ? 0 - (uint64_t)offset : (uint64_t)offset);
}

void print_frame_index(Buffer *out, const Frame *frame, int32_t index)
{
	const FrameObject *object = frame_object(frame, index);

	put_text(out, index < 0 ? "%fixed-stack." : "%stack.");
	put_unsigned(out, object->id);
	if (!object->name.text.size)
		return;
	put_char(out, '.');
	put_str(out, object->name.text);
}

static void print_register_operand(Buffer *out, const Operand *operand, OperandStyle style)
{
	const Function *fn = instr_function(operand->parent);
	OperandFlags flags = operand->flags & ~(FLAG_DEBUG | (style.is_result ? FLAG_DEF : 0));

	if (flags & FLAG_RENAMABLE && !operand_can_be_renamed(operand))
		flags &= ~FLAG_RENAMABLE;
	if (flags)
		put_spelled_flags(out, operand_flag_spellings, flags);
	print_reg(out, fn, operand->reg);
	if (operand->subreg) {
		put_char(out, '.');
		put_str(out, subreg_name(operand->subreg));
	}
	if (is_virtual(operand) && (style.is_result || !reg_definition(fn, operand->reg))) {
		put_char(out, ':');
		put_str(out, class_or_bank_name(reg_info(fn, operand->reg)));
	}
	if (style.shows_tie && is_tied(operand) && !is_def(operand)) {
		put_text(out, "(tied-def ");
		put_unsigned(out, operand->tie - 1U);
		put_char(out, ')');
	}
	if (style.shows_type) {
		put_char(out, '(');
		put_value_type(out, reg_info(fn, operand->reg)->type);
		put_char(out, ')');
	}
}

static void print_value(Buffer *out, const Operand *operand)
{
	switch (operand->kind) {
	case OPERAND_IMM:
		put_signed(out, operand->imm);
		break;
	case OPERAND_BLOCK:
		put_text(out, "%bb.");
		put_unsigned(out, operand->block->number);
		break;
	case OPERAND_FRAME_INDEX:
		print_frame_index(out, &instr_function(operand->parent)->frame, operand->index);
		break;
	case OPERAND_CONSTANT_POOL:
	case OPERAND_JUMP_TABLE:
		put_text(out, operand->kind == OPERAND_JUMP_TABLE ? "%jump-table." : "%const.");
		put_signed(out, operand->index);
		print_offset(out, operand->imm);
		break;
	case OPERAND_TARGET_INDEX:
		put_format(out, "target-index(%.*s)",
			   STR_ARG(spelling_of(target_index_spellings, (uint32_t)operand->index)));
		print_offset(out, operand->imm);
		break;
	case OPERAND_REG_MASK:
		put_str(out, operand->symbol ? operand->symbol->text
					     : mask_name((RegMask)operand->index));
		break;
	case OPERAND_GLOBAL:
	case OPERAND_EXTERNAL_SYMBOL:
	case OPERAND_BLOCK_ADDRESS:
		put_str(out, operand->symbol->text);
		print_offset(out, operand->imm);
		break;
	default:
		put_str(out, operand->symbol->text);
	}
}

void print_operand(Buffer *out, const Operand *operand, OperandStyle style)
{
	if (is_reg(operand)) {
		print_register_operand(out, operand, style);
		return;
	}
	if (operand->target_flags) {
		put_text(out, "target-flags(");
		put_str(out, spelling_of(target_flag_spellings, operand->target_flags));
		put_text(out, ") ");
	}
	print_value(out, operand);
}
