/* Register classes that have gone, and those that an instruction no longer accepts whole. */
#include "mir/edit.h"
#include "mir/text/upgrade/upgrade.h"

static RegClass allocatable_class(Str name)
{
	RegClass found = NO_CLASS;

	return class_find(name, &found) && class_is_allocatable(found) ? found : NO_CLASS;
}

/* LLVM's build derives classes such as "vreg_64_with_sub0_in_X", and each release has its own. */
static Str without_derivation(Str name)
{
	const char *with = str_find(name, STR("_with_"));

	name = with ? str_between(name.data, with) : name;

	const char *and = str_find(name, STR("_and_"));

	return and ? str_between(name.data, and) : name;
}

RegClass upgrade_class(Parser *parser, Str name, const char **reason)
{
	const Str base = parser->has_consent ? without_derivation(name) : name;
	const Rename *row = allocatable_class(base) ? nullptr : find_rename(renamed_classes, base);

	*reason = row ? row->reason : "this derived class has gone, so its base takes its place";
	return allocatable_class(row ? renamed(&parser->scratch, row, base) : base);
}

static void narrow_for(Function *fn, const Operand *operand, RegClass wanted)
{
	const RegClass whole = reg_class(fn, operand->reg);
	RegClass narrowed = whole;

	if (operand->subreg)
		narrowed = wanted ? class_with_part_in(whole, operand->subreg, wanted)
				  : class_with_part(whole, operand->subreg);
	else if (wanted)
		narrowed = class_common(whole, wanted);
	if (class_allocatable(narrowed))
		reg_set_class(fn, operand->reg, class_allocatable(narrowed));
}

static void narrow_classes(Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_virtual(operand) && !is_implicit(operand))
					narrow_for(fn, operand,
						   subtarget_operand_class(&fn->target,
									   instr->opcode,
									   operand_index(operand)));
}

void upgrade_class_mentions(Parser *parser)
{
	if (parser->has_consent)
		narrow_classes(parser->fn);
	for_each (mention, &parser->class_mentions) {
		const Str current = class_or_bank_name(reg_info(parser->fn, mention->reg));
		const char *reason = mention->reason;

		if (!reason)
			reason = "an instruction now needs a narrower class for this register";
		if (!str_equal(current, mention->name.text))
			revise(parser,
			       (Revision){ mention->name.loc, (uint32_t)mention->name.text.size,
					   current, reason });
	}
}
