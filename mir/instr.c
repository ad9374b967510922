#include "mir/function.h"
#include "mir/inline_asm.h"

unsigned instr_explicit_count(const Instr *instr)
{
	unsigned count = opcode_operand_count(instr->opcode);

	if (instr_is(instr, TRAIT_variadic))
		while (count < instr->operand_count && !is_implicit(&instr->operands[count]))
			count++;
	return count;
}

unsigned instr_explicit_def_count(const Instr *instr)
{
	unsigned count = opcode_def_count(instr->opcode);

	if (instr_is(instr, TRAIT_variadic))
		while (count < instr->operand_count && is_def(&instr->operands[count]) &&
		       !is_implicit(&instr->operands[count]))
			count++;
	return count;
}

bool instr_has_extra_implicit_operands(const Instr *instr)
{
	return instr->operand_count > opcode_full_operand_count(instr->opcode);
}

const Operand *instr_find_use(const Instr *instr, Reg reg)
{
	for_each_operand (operand, instr)
		if (is_use(operand) && regs_overlap(operand->reg, reg))
			return operand;
	return nullptr;
}

const Operand *instr_find_def(const Instr *instr, Reg reg)
{
	for_each_operand (operand, instr)
		if (is_def(operand) && regs_overlap(operand->reg, reg))
			return operand;
	return nullptr;
}

bool instr_modifies(const Instr *instr, Reg reg)
{
	for_each_operand (operand, instr) {
		if (is_def(operand) && regs_overlap(operand->reg, reg))
			return true;
		if (operand->kind == OPERAND_REG_MASK && reg_is_physical(reg) &&
		    mask_operand_clobbers(operand, reg))
			return true;
	}
	return false;
}

static bool asm_declares(const Instr *instr, AsmFlag flag)
{
	return instr_is_inline_asm(instr) && instr->operand_count > ASM_FLAGS_OPERAND &&
	       instr->operands[ASM_FLAGS_OPERAND].imm & flag;
}

bool instr_may_load(const Instr *instr)
{
	return bundle_has(instr, TRAIT_may_load) || asm_declares(instr, ASM_MAY_LOAD);
}

bool instr_may_store(const Instr *instr)
{
	return bundle_has(instr, TRAIT_may_store) || asm_declares(instr, ASM_MAY_STORE);
}

bool instr_has_side_effects(const Instr *instr)
{
	return bundle_has(instr, TRAIT_side_effects) || asm_declares(instr, ASM_SIDE_EFFECTS);
}

bool instr_is_convergent(const Instr *instr)
{
	return asm_declares(instr, ASM_CONVERGENT) ||
	       (!(instr->flags & INSTR_NOT_CONVERGENT) && bundle_has(instr, TRAIT_convergent));
}

bool instr_may_raise_fp_exception(const Instr *instr)
{
	return bundle_has(instr, TRAIT_may_raise_fp_exception) &&
	       !(instr->flags & INSTR_NO_FP_EXCEPTION);
}

static bool is_ordered(const MemoryOperand *memory)
{
	return memory->flags & MEMORY_VOLATILE || memory->ordering > ORDERING_UNORDERED;
}

/* Whether it may access memory in a volatile or atomically ordered way. */
static bool instr_has_ordered_memory(const Instr *instr)
{
	if (!instr_may_load(instr) && !instr_may_store(instr) && !bundle_has(instr, TRAIT_call) &&
	    !instr_has_side_effects(instr))
		return false;
	for (unsigned i = 0; i < instr->memory_count; i++)
		if (is_ordered(&instr->memory[i]))
			return true;
	/* With no memory operand, nothing says that the access is a plain one. */
	return instr->memory_count == 0;
}

static bool never_changes(const Function *fn, const MemoryOperand *memory)
{
	if (memory->flags & MEMORY_INVARIANT && memory->flags & MEMORY_DEREFERENCEABLE)
		return true;
	if (memory->place == PLACE_FRAME_OBJECT)
		return !fn->frame.has_tail_call &&
		       frame_object(&fn->frame, memory->frame_index)->is_immutable;
	return memory->place == PLACE_GOT || memory->place == PLACE_JUMP_TABLE ||
	       memory->place == PLACE_CONSTANT_POOL;
}

bool instr_is_invariant_load(const Instr *instr)
{
	if (!instr_may_load(instr) || !instr->memory_count)
		return false;
	for (unsigned i = 0; i < instr->memory_count; i++) {
		const MemoryOperand *memory = &instr->memory[i];

		if (is_ordered(memory) || memory->flags & MEMORY_STORE ||
		    !never_changes(instr_function(instr), memory))
			return false;
	}
	return true;
}

bool instr_is_pure(const Instr *instr)
{
	return !instr_may_store(instr) && !instr_has_side_effects(instr) &&
	       !instr_may_raise_fp_exception(instr) &&
	       !(instr_may_load(instr) && instr_has_ordered_memory(instr)) &&
	       !bundle_has(instr, TRAIT_call) && !bundle_has(instr, TRAIT_terminator) &&
	       !instr_is_phi(instr) && !instr_is_debug(instr) &&
	       !instr_is(instr, TRAIT_position_marker);
}
