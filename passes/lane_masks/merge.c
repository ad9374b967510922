/* Builds (previous & ~exec) | (current & exec), less whatever constant masks make needless. */
#include "mir/analysis/nearby.h"
#include "passes/lane_masks/masks.h"
#include "passes/shared/lane_mask.h"
#include "passes/shared/moves.h"
#include "passes/shared/physical.h"

typedef enum { MASK_VARIES, MASK_UNDEFINED, MASK_CLEAR, MASK_SET } MaskValue;

static MaskValue mask_value(const Function *fn, Reg mask)
{
	const Instr *definition = reg_definition(fn, mask);

	for (unsigned steps = 0; definition && instr_is_copy(definition); steps++) {
		const Reg source = definition->operands[1].reg;

		if (steps == CHAIN_LIMIT || !class_is_lane_mask(fn, reg_class(fn, source)))
			return MASK_VARIES;
		definition = reg_definition(fn, source);
	}
	if (definition && definition->opcode == OP_IMPLICIT_DEF)
		return MASK_UNDEFINED;
	if (!definition || definition->opcode != MASK_OPCODE(&fn->target, S_MOV, ) ||
	    !is_imm(&definition->operands[1]))
		return MASK_VARIES;
	if (definition->operands[1].imm == -1)
		return MASK_SET;
	return definition->operands[1].imm ? MASK_VARIES : MASK_CLEAR;
}

typedef struct {
	Lowering *all;
	Cursor cursor;
	Instr *first; /* that sets $scc */
} Builder;

/* With NO_REG for `result`, into a new register. */
static Reg combine(Builder *builder, Reg result, Opcode opcode, Reg a, Operand b)
{
	Lowering *all = builder->all;

	result = result ? result : reg_create(all->fn, all->mask_class);

	Instr *instr = BUILD(builder->cursor, opcode, def_operand(result), use_operand(a), b);

	vector_push(all->pass->scratch, &all->built, instr);
	builder->first = builder->first ? builder->first : instr;
	return result;
}

static void merge_constants(Builder *builder, Merge merge, MaskValue previous, MaskValue current)
{
	const Subtarget *target = builder->all->pass->target;
	Reg same = merge.current;

	if (previous == MASK_SET && current != MASK_SET) {
		combine(builder, merge.result, MASK_OPCODE(target, S_XOR, ), subtarget_exec(target),
			imm_operand(-1));
		return;
	}
	if (previous != MASK_SET && current == MASK_SET)
		same = subtarget_exec(target);
	/* The inactive lanes keep their value, whatever the active ones get. */
	if (previous == MASK_CLEAR && current == MASK_UNDEFINED)
		same = merge.previous;
	build_copy(builder->cursor, merge.result, use_operand(same));
}

/* An undefined mask is taken to be clear. */
static void build_merge(Builder *builder, Merge merge)
{
	const Function *fn = builder->all->fn;
	const Subtarget *target = &fn->target;
	const MaskValue previous = mask_value(fn, merge.previous);
	const MaskValue current = mask_value(fn, merge.current);
	const Operand exec = use_operand(subtarget_exec(target));

	if (previous != MASK_VARIES && current != MASK_VARIES) {
		merge_constants(builder, merge, previous, current);
	} else if (current == MASK_SET) {
		combine(builder, merge.result, MASK_OPCODE(target, S_OR, ), merge.previous, exec);
	} else if (previous == MASK_SET) {
		combine(builder, merge.result, MASK_OPCODE(target, S_ORN2, ), merge.current, exec);
	} else {
		const Reg kept = previous == MASK_VARIES
					 ? combine(builder, NO_REG, MASK_OPCODE(target, S_ANDN2, ),
						   merge.previous, exec)
					 : NO_REG;
		const Reg added = current == MASK_VARIES
					  ? combine(builder, NO_REG, MASK_OPCODE(target, S_AND, ),
						    merge.current, exec)
					  : NO_REG;

		if (kept && added)
			combine(builder, merge.result, MASK_OPCODE(target, S_OR, ), kept,
				use_operand(added));
		else
			build_copy(builder->cursor, merge.result, use_operand(kept ? kept : added));
	}
}

void merge_at(Lowering *all, Cursor cursor, bool scc_is_live, Merge merge)
{
	Builder builder = { .all = all, .cursor = cursor };

	build_merge(&builder, merge);
	if (!scc_is_live || !builder.first)
		return;

	const Reg saved = reg_create(all->fn, CLASS_SReg_32);

	BUILD(cursor_before(builder.first), OP_S_CSELECT_B32, def_operand(saved), imm_operand(-1),
	      imm_operand(0));
	BUILD(cursor, OP_S_CMP_LG_U32, use_operand(saved), imm_operand(0));
}

bool scc_is_live(const Block *block, const Instr *access)
{
	if (access) {
		const Operand *use = instr_find_use(access, REG_SCC);

		return use && !is_undef(use);
	}
	return scc_is_live_out(block);
}

/* Ahead of the terminators, and if they need $scc, ahead of what sets it where that is safe. */
static MergePoint find_end(Lowering *all, const Block *block)
{
	Instr *terminator = block_first_terminator(block);
	const MergePoint last = { terminator, true,
				  scc_is_live(block, next_access(terminator, REG_SCC)) };

	if (!last.scc_is_live)
		return last;
	for (Instr *instr = terminator ? terminator->previous : block->last;
	     instr && !instr_modifies(instr, REG_EXEC); instr = instr->previous) {
		if (instr->id < all->instr_count)
			bitset_add(all->past_end, instr->id);
		if (instr_modifies(instr, REG_SCC))
			return instr_find_use(instr, REG_SCC)
				       ? last
				       : (MergePoint){ bundle_first(instr), true, false };
	}
	return last;
}

static bool is_past_end(const Lowering *all, const Block *block, Reg reg)
{
	const Instr *definition = reg_definition(all->fn, reg);

	return definition && definition->block == block && definition->id < all->instr_count &&
	       bitset_has(all->past_end, definition->id);
}

static bool is_read_by_merge(const Function *fn, Merge merge)
{
	const MaskValue current = mask_value(fn, merge.current);
	const MaskValue previous = mask_value(fn, merge.previous);

	return current == MASK_VARIES ||
	       (previous != MASK_VARIES && (previous == MASK_SET) == (current == MASK_SET));
}

void merge_at_end(Lowering *all, Block *block, const Instr *origin, Merge merge)
{
	MergePoint *end = &all->ends[block->number];

	if (!end->is_known)
		*end = find_end(all, block);

	MergePoint point = *end;

	if (is_past_end(all, block, merge.current) && is_read_by_merge(all->fn, merge))
		point = (MergePoint){ block_first_terminator(block), true, true };
	merge_at(all, cursor_without_debug_location(cursor_at(block, point.before, origin)),
		 point.scc_is_live, merge);
}
