/* Finds earlier instructions that compute the same thing. */
#include "passes/common_expressions/expressions.h"
#include "passes/shared/reuse.h"

bool instr_is_expression(const Instr *instr)
{
	return !instr_is(instr, TRAIT_computes_nothing) && !(instr->flags & INSTR_BUNDLED) &&
	       !instr_is_inline_asm(instr) && instr->opcode != OP_LOAD_STACK_GUARD &&
	       instr_is_pure(instr) && (!instr_may_load(instr) || instr_is_invariant_load(instr));
}

ExpressionTable expression_table(Arena *arena, const Function *fn)
{
	uint32_t size = 16;

	while (size < fn->instr_count)
		size *= 2;
	return (ExpressionTable){ arena, ARENA_ARRAY(arena, Sighting *, size), size - 1 };
}

static uint64_t operand_key(const Operand *operand)
{
	if (is_reg(operand))
		return is_def(operand) ? 0 : (uint64_t)operand->reg << 16 | operand->subreg;
	if (operand->kind == OPERAND_BLOCK)
		return operand->block->number;
	return (uint64_t)operand->imm + ((uint64_t)operand->index << 32) +
	       (operand->symbol ? str_hash(operand->symbol->text) : 0);
}

static uint32_t expression_hash(const Instr *instr)
{
	uint64_t hash = instr->opcode;

	for_each_operand (operand, instr) {
		hash = (hash ^ operand_key(operand)) * UINT64_C(0x9e3779b97f4a7c15);
		hash ^= hash >> 32;
	}
	return (uint32_t)hash;
}

Sighting *table_find(ExpressionTable *table, const Instr *instr, const DominatorTree *scope)
{
	const uint32_t hash = expression_hash(instr);

	for (Sighting **link = &table->buckets[hash & table->mask]; *link;) {
		Sighting *seen = *link;

		if (scope && !block_dominates(scope, seen->block, instr->block))
			*link = seen->older;
		else if (seen->hash == hash && instrs_compute_alike(seen->instr, instr))
			return seen;
		else
			link = &seen->older;
	}
	return nullptr;
}

Sighting *table_add(ExpressionTable *table, Instr *instr)
{
	const uint32_t hash = expression_hash(instr);
	Sighting **bucket = &table->buckets[hash & table->mask];
	Sighting *seen = ARENA_NEW(table->arena, Sighting);

	*seen = (Sighting){ .instr = instr, .block = instr->block, .older = *bucket, .hash = hash };
	return *bucket = seen;
}
