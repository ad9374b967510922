/*
 * Convergence tokens, which say which lanes run a convergent operation together.  A function
 * either gives every convergent operation a token or gives none.  The stretches from tokens to
 * their uses nest, and only the CONVERGENCECTRL_LOOP in a loop's header carries a token into it.
 */
#include "mir/analysis/loops.h"
#include "mir/verify/verifier.h"

/* The tokens that may still be used, the newest first.  Blocks share the tails. */
typedef struct OpenToken {
	const struct OpenToken *outer;
	const Instr *token;
	uint32_t depth;
} OpenToken;

typedef struct {
	Verifier *verifier;
	DominatorTree dominators;
	LoopForest loops;
	uint64_t *has_heart; /* by loop number */
} Tokens;

static const Instr *token_named(const Verifier *verifier, const Operand *operand)
{
	const Instr *token =
		is_use(operand) ? reg_only_definition(verifier->fn, operand->reg) : nullptr;

	return token && instr_is(token, TRAIT_convergence_token) ? token : nullptr;
}

static const Operand *find_token_use(Verifier *verifier, const Instr *instr)
{
	const Operand *found = nullptr;

	for_each_operand (operand, instr) {
		if (!token_named(verifier, operand))
			continue;
		if (!instr_is_convergent(instr))
			complain_of(verifier, operand, "a token only on a convergent operation");
		else if (found)
			complain_of(verifier, operand, "one convergence token at most");
		else
			found = operand;
	}
	return found;
}

static void check_token_maker(Verifier *verifier, const Instr *maker, const Operand *use,
			      bool follows_convergent)
{
	const bool is_heart = maker->opcode == OP_CONVERGENCECTRL_LOOP;

	if (maker->opcode == OP_CONVERGENCECTRL_ENTRY && maker->block->previous)
		complain(verifier, maker->loc, "CONVERGENCECTRL_ENTRY belongs in the entry block");
	if (maker->opcode != OP_CONVERGENCECTRL_ANCHOR && follows_convergent)
		forgive(verifier, maker->loc,
			"%s must be the first convergent operation of its block",
			opcode_text(verifier, maker));
	if (is_heart != (use != nullptr))
		forgive(verifier, maker->loc, "%s takes %s token", opcode_text(verifier, maker),
			is_heart ? "one" : "no");
	if (!reg_only_definition(verifier->fn, maker->operands[0].reg))
		forgive_of(verifier, maker->operands,
			   "a virtual register with no other definition");
	for_each_operand (operand, maker)
		if (is_def(operand) && is_implicit(operand))
			complain_of(verifier, operand, "no result but the token");
}

static void check_loop_entry(Tokens *tokens, const Operand *use, const Instr *token)
{
	const Instr *user = use->parent;
	const Loop *loop = block_loop(&tokens->loops, user->block);

	if (!loop || loop_contains(&tokens->loops, loop, token->block))
		return;
	while (loop->parent && !loop_contains(&tokens->loops, loop->parent, token->block))
		loop = loop->parent;
	if (user->opcode != OP_CONVERGENCECTRL_LOOP || user->block != loop->header ||
	    bitset_has(tokens->has_heart, loop->number))
		complain_of(tokens->verifier, use,
			    "a token made in the loop, but for one CONVERGENCECTRL_LOOP in %s",
			    block_text(tokens->verifier, loop->header));
	bitset_add(tokens->has_heart, loop->number);
}

/* Using a token closes all that were made after it. */
static const OpenToken *use_token(Tokens *tokens, const Operand *use, const OpenToken *open)
{
	const Instr *token = token_named(tokens->verifier, use);

	for (const OpenToken *rest = open; rest; rest = rest->outer)
		if (rest->token == token) {
			check_loop_entry(tokens, use, token);
			return rest;
		}
	complain_of(tokens->verifier, use,
		    "a token made on every path here, with no older one used in between");
	return open;
}

static const OpenToken *open_token(Arena *arena, const Instr *token, const OpenToken *outer)
{
	OpenToken *open = ARENA_NEW(arena, OpenToken);

	*open = (OpenToken){ outer, token, outer ? outer->depth + 1 : 0 };
	return open;
}

static const OpenToken *follow_block(Tokens *tokens, const Block *block, const OpenToken *open)
{
	Verifier *verifier = tokens->verifier;
	bool follows_convergent = false;

	for_each_instr (instr, block) {
		const Operand *use = find_token_use(verifier, instr);
		const bool makes_token = instr_is(instr, TRAIT_convergence_token);

		if (makes_token)
			check_token_maker(verifier, instr, use, follows_convergent);
		else if (!use && instr_is_convergent(instr))
			forgive(verifier, instr->loc,
				"%s is convergent and has no token, though this function uses them",
				opcode_text(verifier, instr));
		if (use && is_reachable(verifier, block))
			open = use_token(tokens, use, open);
		if (makes_token)
			open = open_token(&verifier->arena, instr, open);
		follows_convergent |= instr_is_convergent(instr);
	}
	return open;
}

static const OpenToken *open_in_both(const OpenToken *a, const OpenToken *b)
{
	while (a && b && a != b)
		if (a->depth > b->depth)
			a = a->outer;
		else
			b = b->outer;
	return a == b ? a : nullptr;
}

void check_convergence_tokens(Verifier *verifier)
{
	const Function *fn = verifier->fn;
	const OpenToken **entries =
		ARENA_ARRAY(&verifier->arena, const OpenToken *, fn->block_count);
	const uint32_t entered = ++verifier->mark;
	Tokens tokens = { .verifier = verifier,
			  .dominators = dominator_tree(&verifier->arena, fn) };

	tokens.loops = find_loops(&verifier->arena, fn, &tokens.dominators);
	tokens.has_heart = bitset_new(&verifier->arena, tokens.loops.loops.count);
	for (uint32_t i = verifier->orders.postorder.count; i--;) {
		const Block *block = verifier->orders.postorder.items[i];
		const OpenToken *open = follow_block(&tokens, block, entries[block->number]);

		for_each (edge, &block->successors) {
			const uint32_t to = edge->block->number;

			entries[to] = verifier->block_marks[to] == entered
					      ? open_in_both(entries[to], open)
					      : open;
			verifier->block_marks[to] = entered;
		}
	}
	for_each_block (block, fn)
		if (!is_reachable(verifier, block))
			follow_block(&tokens, block, nullptr);
}
