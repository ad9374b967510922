/* What the body of a pasted function shows of the keys that it lacks. */
#include "mir/text/listing/listing.h"
#include "mir/text/load/steps.h"

static bool reaches_stack(const Instr *instr)
{
	for (unsigned i = 0; i < instr->memory_count; i++)
		if (instr->memory[i].address_space == SPACE_PRIVATE)
			return true;
	return false;
}

typedef enum { UNLIKELY, LIKELY, CERTAIN } Evidence;

/* How surely a use of four physical SGPRs is the scratch resource. */
static Evidence resource_evidence(const Operand *operand)
{
	const Instr *instr = operand->parent;

	if (operand->reg == REG_PRIVATE_RSRC_REG)
		return CERTAIN;
	if (!is_use(operand) || !class_contains(CLASS_SGPR_128, operand->reg))
		return UNLIKELY;
	if (reaches_stack(instr))
		return CERTAIN;
	for_each (live_in, &instr_function(instr)->first_block->live_ins)
		if (regs_overlap(live_in->reg, operand->reg))
			return UNLIKELY;
	return instr_is_copy(instr) || instr_is(instr, TRAIT_call) ? LIKELY : UNLIKELY;
}

/* The conventions keep the stack and frame pointers in $sgpr32 and $sgpr33, if they need them. */
static void infer_stack_registers(const Function *fn, FunctionInfo *info)
{
	Evidence best = UNLIKELY;

	for_each_block (block, fn) {
		for_each_instr (instr, block) {
			for_each_operand (operand, instr) {
				if (!is_physical(operand))
					continue;
				if (operand->reg == REG_SGPR32)
					info->stack_pointer = REG_SGPR32;
				if (operand->reg == REG_SGPR33)
					info->frame_offset = REG_SGPR33;
				if (best < CERTAIN && resource_evidence(operand) > best) {
					best = resource_evidence(operand);
					info->scratch_resource = operand->reg;
				}
			}
		}
	}
}

static bool has_allocated_registers(const Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (operand->flags & FLAG_RENAMABLE)
					return true;
	return false;
}

void complete_pasted(Parser *parser)
{
	FunctionText *keys = parser->keys;

	/* The allocator reserves further registers, and without them liveness seems broken. */
	if (keys->properties & PROPERTY_NO_VIRTUAL_REGS || has_allocated_registers(parser->fn))
		keys->properties &= ~(uint32_t)PROPERTY_TRACKS_LIVENESS;
	else if (keys->properties & PROPERTY_TRACKS_LIVENESS)
		infer_stack_registers(parser->fn, &keys->info);

	/* A register that the body does not mention has no known class. */
	for_each (entry, &keys->live_ins) {
		Str digits = entry->virtual.text;
		uint64_t number;

		if (str_consume(&digits, STR("%")) && str_to_unsigned(digits, &number) &&
		    !*parser_slot(parser, &parser->register_numbers, (uint32_t)number))
			entry->virtual.text.size = 0;
	}
	load_live_in_keys(parser);
}
