/*
 * Four properties follow from the body.  A file may claim less than the body shows, to keep a
 * function out of SSA form, say, but not more.
 */
#include "mir/text/parse/parser.h"

/* What speaks against a property. */
typedef struct {
	const char *reason;
	Loc loc;
} Objection;

static Objection against_ssa(const Function *fn)
{
	for_each (reg, &fn->regs) {
		const Operand *newest = reg->mentions;

		if (!newest || !is_def(newest))
			continue;
		if (newest->next_mention && is_def(newest->next_mention))
			return (Objection){ "this register has another definition", newest->loc };
		if (newest->subreg)
			return (Objection){ "this defines only part of a register", newest->loc };
	}
	return (Objection){};
}

static void decide(Parser *parser, Property property, bool is_stated, const char *key,
		   Objection objection)
{
	if (!is_stated && !objection.reason)
		parser->fn->properties |= property;
	if (parser->fn->properties & property && objection.reason)
		fail_at(&parser->scanner, objection.loc, "the function says '%s: true', but %s",
			key, objection.reason);
}

void load_properties(Parser *parser)
{
	Function *fn = parser->fn;
	FunctionText *keys = parser->keys;
	Objection phi = {}, virtual = {};
	const Instr *fake_use = nullptr;

	for_each_block (block, fn) {
		for_each_instr (instr, block) {
			if (instr_is_phi(instr) && !phi.reason)
				phi = (Objection){ "here is a PHI", instr->loc };
			if (instr->opcode == OP_FAKE_USE)
				fake_use = instr;
		}
	}
	if (fn->regs.count)
		virtual = (Objection){ "here is a virtual register", fn->regs.items[0].loc };

	fn->properties = keys->properties;
	decide(parser, PROPERTY_NO_PHIS, keys->states_no_phis, "noPhis", phi);
	decide(parser, PROPERTY_SSA, keys->states_ssa, "isSSA", against_ssa(fn));
	decide(parser, PROPERTY_NO_VIRTUAL_REGS, keys->states_no_virtual_regs, "noVRegs", virtual);
	if (fake_use && keys->states_fake_uses && !keys->has_fake_uses)
		fail_at(&parser->scanner, fake_use->loc,
			"the function says 'hasFakeUses: false', but here is one");
	keys->has_fake_uses |= fake_use != nullptr;
}
