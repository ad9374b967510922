/*
 * Remove PHIs that choose nothing, and PHIs that only feed each other.
 *
 * Splitting a wide value leaves such PHIs behind in loops, and because they form cycles, looking at
 * one instruction at a time never finds them.  Relies on SSA.
 */
#include "passes/shared/reuse.h"

/* The most PHIs that one rule looks at together. */
enum { GROUP_LIMIT = 15 };

typedef struct {
	Instr *members[GROUP_LIMIT];
	unsigned count;
} PhiGroup;

/* False if there is no room for it. */
static bool group_include(PhiGroup *group, Instr *phi)
{
	for (unsigned i = 0; i < group->count; i++)
		if (group->members[i] == phi)
			return true;
	if (group->count == GROUP_LIMIT)
		return false;
	group->members[group->count++] = phi;
	return true;
}

static Reg before_whole_copy(const Function *fn, Reg reg)
{
	const Instr *definition = reg_definition(fn, reg);

	if (!definition || !instr_is_copy(definition))
		return reg;

	const Operand *source = &definition->operands[1];

	return is_virtual(source) && !source->subreg ? source->reg : reg;
}

/* Sets `*value` to the one register that enters the PHIs behind `phi`, or declines. */
static Verdict find_only_input(Pass *pass, Instr *phi, Reg *value)
{
	PhiGroup group = { { phi }, 1 };

	for (unsigned next = 0; next < group.count; next++) {
		for_each_input (operand, group.members[next]) {
			const Reg input = before_whole_copy(pass->fn, operand->reg);
			Instr *definition = reg_definition(pass->fn, input);

			if (!definition)
				return DECLINE(pass, "%s has no definition",
					       describe_reg(pass, input));
			if (instr_is_phi(definition)) {
				if (!group_include(&group, definition))
					return DECLINE(pass, "more than %d PHIs lead to it",
						       GROUP_LIMIT);
			} else if (*value && *value != input) {
				return DECLINE(pass, "both %s and %s reach it",
					       describe_reg(pass, *value),
					       describe_reg(pass, input));
			} else {
				*value = input;
			}
		}
	}
	return *value ? APPLIED : DECLINE(pass, "no value ever enters its cycle");
}

/* %b = PHI %a, %bb.0, %b, %bb.1   =>   uses of %b read %a */
RULE("opt-phis", replace_single_value_phi, "use the one value that can reach a PHI in its place");
static Verdict replace_single_value_phi(Pass *pass, Instr *phi, bool *has_single_value)
{
	const Reg result = phi->operands[0].reg;
	Reg value = NO_REG;

	*has_single_value = find_only_input(pass, phi, &value) == APPLIED;
	if (!*has_single_value)
		return DECLINED;
	if (!reg_can_stand_for(pass->fn, value, result))
		return decline_unlike_regs(pass, value, result);
	instr_erase(phi);
	reg_take_over(pass->fn, value, result);
	return APPLIED_AS(pass, "it is always %s", describe_reg(pass, value));
}

RULE("opt-phis", erase_dead_phis, "erase PHIs whose results only reach each other");
static Verdict erase_dead_phis(Pass *pass, Instr *phi)
{
	PhiGroup group = { { phi }, 1 };

	for (unsigned next = 0; next < group.count; next++) {
		for_each_real_use (use, pass->fn, group.members[next]->operands[0].reg) {
			if (!instr_is_phi(use->parent))
				return DECLINE(pass, "%.*s reads %s",
					       STR_ARG(opcode_name(use->parent->opcode)),
					       describe_reg(pass, use->reg));
			if (!group_include(&group, use->parent))
				return DECLINE(pass, "it leads to more than %d PHIs", GROUP_LIMIT);
		}
	}
	for (unsigned i = 0; i < group.count; i++)
		instr_erase(group.members[i]);
	return APPLIED;
}

void simplify_phi_cycles(Pass *pass, Function *fn)
{
	for_each_block (block, fn) {
		/* An erased instruction still leads on to the ones after it. */
		for_each_phi (phi, block) {
			bool has_single_value = false;

			if (phi->block &&
			    !TRY_WITH(pass, replace_single_value_phi, phi, pass, phi,
				      &has_single_value) &&
			    !has_single_value)
				TRY(pass, erase_dead_phis, phi);
		}
	}
}
