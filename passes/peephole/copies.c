/* Erase copies that repeat an earlier one in the block, or put back what never left. */
#include "passes/peephole/peephole.h"
#include "passes/shared/reuse.h"

/* The first copy in a block of one part of a register. */
struct SeenCopy {
	const Instr *copy;
	const Block *block;
	SeenCopy *next;
};

/* The block's first copy of the same source; or nullptr, and then this is the one. */
static const Instr *earlier_copy(Peephole *all, const Instr *copy)
{
	const Operand *source = &copy->operands[1];
	const uint32_t row = is_virtual(source) ? reg_number(source->reg) : all->reg_count;
	SeenCopy **list = &all->copies_of[row], *seen;

	if (*list && (*list)->block != copy->block)
		*list = nullptr;
	for (SeenCopy **link = list; (seen = *link);) {
		/* It may have become a move of a constant since. */
		if (!instr_is_copy(seen->copy))
			*link = seen->next;
		else if (operand_equal(&seen->copy->operands[1], source))
			return seen->copy;
		else
			link = &seen->next;
	}
	seen = ARENA_NEW(all->pass->scratch, SeenCopy);
	*seen = (SeenCopy){ copy, copy->block, *list };
	*list = seen;
	return nullptr;
}

/* %a = COPY %x; %b = COPY %x   =>   uses of %b read %a */
RULE("peephole-opt", reuse_copy, "erase a second copy of one register into the same class");
static Verdict reuse_copy(Pass *pass, Instr *copy, const Instr *earlier)
{
	Function *fn = pass->fn;
	const Reg kept = earlier->operands[0].reg, dropped = copy->operands[0].reg;

	if (reg_class(fn, kept) != reg_class(fn, dropped) || !reg_can_stand_for(fn, kept, dropped))
		return DECLINE(pass, "the first copy, %s, is of another class",
			       describe_reg(pass, kept));
	if (check_as_defined(pass, earlier, copy) != APPLIED)
		return DECLINED;
	instr_erase(copy);
	reg_take_over(fn, kept, dropped);
	return APPLIED_AS(pass, "%s serves", describe_reg(pass, kept));
}

static const SavedRegister *find_saved(const Peephole *all, Reg physical)
{
	for_each (saved, &all->saved)
		if (saved->copy->operands[1].reg == physical)
			return saved;
	return nullptr;
}

/* %a = COPY $m0; $m0 = COPY %a   =>   %a = COPY $m0 */
RULE("peephole-opt", drop_restore, "erase a copy that gives a special register its own value");
static Verdict drop_restore(Peephole *all, Instr *restore)
{
	Pass *pass = all->pass;
	const Reg physical = restore->operands[0].reg;
	const Operand *value = &restore->operands[1];
	const SavedRegister *saved = find_saved(all, physical);

	if (!saved)
		return DECLINE(pass, "%s may have changed since it was saved",
			       describe_reg(pass, physical));
	if (saved->copy->operands[0].reg != value->reg || value->subreg)
		return DECLINE(pass, "the first copy of %s is %s", describe_reg(pass, physical),
			       describe_reg(pass, saved->copy->operands[0].reg));
	/* A reserved register is live whatever its flags say. */
	if (saved->kill && !physical_is_reserved(&all->physical, physical))
		operand_set_flags(saved->kill, FLAG_KILL, false);
	instr_erase(restore);
	return APPLIED;
}

static bool is_restore(Peephole *all, const Instr *copy)
{
	const Reg physical = copy->operands[0].reg;
	const Instr *save = reg_definition(all->fn, copy->operands[1].reg);

	return save && instr_is_copy(save) && save->operands[1].reg == physical &&
	       !physical_is_allocatable(&all->physical, physical);
}

static bool has_fixed_value(Peephole *all, const Operand *source)
{
	if (is_virtual(source))
		return reg_number(source->reg) < all->reg_count;
	return is_physical(source) && physical_never_changes(&all->physical, source->reg);
}

bool drop_needless_copy(Peephole *all, Instr *copy)
{
	if (is_physical(&copy->operands[0]))
		return is_restore(all, copy) && TRY_WITH(all->pass, drop_restore, copy, all, copy);
	if (!is_virtual(&copy->operands[0]) || !has_fixed_value(all, &copy->operands[1]))
		return false;

	const Instr *earlier = earlier_copy(all, copy);

	return earlier && TRY_WITH(all->pass, reuse_copy, copy, all->pass, copy, earlier);
}

static bool is_new_save(Peephole *all, const Instr *instr)
{
	return instr_is_copy(instr) && is_virtual(&instr->operands[0]) &&
	       is_physical(&instr->operands[1]) &&
	       !physical_is_allocatable(&all->physical, instr->operands[1].reg) &&
	       !find_saved(all, instr->operands[1].reg);
}

void follow_saved_registers(Peephole *all, const Instr *instr)
{
	if (is_new_save(all, instr))
		vector_push(all->pass->scratch, &all->saved, (SavedRegister){ .copy = instr });
	if (all->saved.count && (instr_is_inline_asm(instr) || instr_has_side_effects(instr)))
		all->saved.count = 0;
	for (uint32_t i = all->saved.count; i--;) {
		SavedRegister *saved = &all->saved.items[i];
		const Reg physical = saved->copy->operands[1].reg;
		const Operand *use = instr_find_use(instr, physical);

		if (use && is_kill(use))
			saved->kill = use;
		if (instr_modifies(instr, physical))
			vector_remove(&all->saved, i);
	}
}
