/*
 * Four properties follow from the body.  A file may claim less than the body shows, to keep a
 * function out of SSA form, say, but not more.
 */
#include "mir/text/load/steps.h"

static Objection objection_to_ssa(const Instr *instr)
{
	for_each_operand (operand, instr) {
		if (!is_def(operand) || !is_virtual(operand))
			continue;
		if (operand->next_mention && is_def(operand->next_mention))
			return (Objection){ "this register has another definition", operand->loc };
		if (operand->subreg)
			return (Objection){ "this defines only part of a register", operand->loc };
	}
	return (Objection){};
}

void note_objections(Objections *objections, const Instr *instr)
{
	if (!objections->to_ssa.reason)
		objections->to_ssa = objection_to_ssa(instr);
	if (instr_is_phi(instr) && !objections->to_no_phis.reason)
		objections->to_no_phis = (Objection){ "here is a PHI", instr->loc };
	if (instr->opcode == OP_FAKE_USE && !objections->to_no_fake_uses.reason)
		objections->to_no_fake_uses = (Objection){ "here is one", instr->loc };
}

static void check_claim(Parser *parser, bool is_made, const char *claim, Objection objection)
{
	if (is_made && objection.reason)
		fail_at(&parser->scanner, objection.loc, "the function says '%s', but %s", claim,
			objection.reason);
}

static void decide(Parser *parser, Property property, bool is_stated, const char *claim,
		   Objection objection)
{
	if (!is_stated && !objection.reason)
		parser->fn->properties |= property;
	check_claim(parser, parser->fn->properties & property, claim, objection);
}

void load_properties(Parser *parser)
{
	Function *fn = parser->fn;
	FunctionText *keys = parser->keys;
	const Objections *found = &parser->objections;
	Objection virtual = {};

	if (fn->regs.count)
		virtual = (Objection){ "here is a virtual register", fn->regs.items[0].loc };

	fn->properties = keys->properties;
	decide(parser, PROPERTY_NO_PHIS, keys->states_no_phis, "noPhis: true", found->to_no_phis);
	decide(parser, PROPERTY_SSA, keys->states_ssa, "isSSA: true", found->to_ssa);
	decide(parser, PROPERTY_NO_VIRTUAL_REGS, keys->states_no_virtual_regs, "noVRegs: true",
	       virtual);
	check_claim(parser, keys->states_fake_uses && !keys->has_fake_uses, "hasFakeUses: false",
		    found->to_no_fake_uses);
	keys->has_fake_uses |= found->to_no_fake_uses.reason != nullptr;
}
