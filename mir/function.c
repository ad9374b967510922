#include "mir/function.h"

Function *function_create(void)
{
	Arena arena = {};
	Function *fn = ARENA_NEW(&arena, Function);

	fn->arena = arena;
	return fn;
}

void function_destroy(Function *fn)
{
	Arena arena = fn->arena;

	arena_release(&arena);
}

Instr *block_first_non_phi(const Block *block)
{
	Instr *instr = block->first;

	while (instr && instr_is_phi(instr))
		instr = instr->next;
	return instr;
}

Instr *block_first_terminator(const Block *block)
{
	Instr *first = nullptr;

	for (Instr *instr = bundle_first(block->last); instr;
	     instr = bundle_first(instr->previous)) {
		if (bundle_has(instr, TRAIT_terminator))
			first = instr;
		else if (!instr_is_debug(instr))
			break;
	}
	return first;
}

bool block_has_successor(const Block *block, const Block *successor)
{
	/* Either list may be long, at a switch or at a shared exit, but seldom both. */
	if (successor->predecessors.count < block->successors.count) {
		for_each (predecessor, &successor->predecessors)
			if (*predecessor == block)
				return true;
		return false;
	}
	for_each (edge, &block->successors)
		if (edge->block == successor)
			return true;
	return false;
}

const Operand *reg_only_real_use(const Function *fn, Reg reg)
{
	const Operand *first = reg_first_real_use(fn, reg);

	return first && !skip_mentions(first->next_mention, FLAG_DEBUG) ? first : nullptr;
}

Instr *reg_only_real_user(const Function *fn, Reg reg)
{
	Instr *user = nullptr;

	for_each_real_use (use, fn, reg) {
		if (user && use->parent != user)
			return nullptr;
		user = use->parent;
	}
	return user;
}

OperandList reg_real_uses(Arena *arena, const Function *fn, Reg reg)
{
	OperandList uses = {};

	for_each_real_use (use, fn, reg)
		vector_push(arena, &uses, use);
	return uses;
}

Instr *reg_only_definition(const Function *fn, Reg reg)
{
	Instr *definition = reg_definition(fn, reg);

	for_each_def (def, fn, reg)
		if (def->parent != definition)
			return nullptr;
	return definition;
}
