/*
 * A VGPR PHI of copies from AGPRs becomes an AGPR PHI followed by one copy.  An accumulator then
 * stays in AGPRs around a loop, and past the loop's exit, where a store may take it as it is.
 */
#include "mir/analysis/opening.h"
#include "passes/fold_operands/fold.h"

FOLD_RULE(keep_phi_in_agprs, "turn a VGPR PHI of copies from AGPRs into an AGPR PHI");

static const Operand *copied_register(const Function *fn, Reg reg)
{
	const Instr *copy = reg_definition(fn, reg);

	return copy && instr_is_copy(copy) && is_virtual(&copy->operands[1]) ? &copy->operands[1]
									     : nullptr;
}

/* Finds the AGPRs that an input copies: at once, or through a VGPR copy of their whole tuple. */
static bool find_agpr_source(const Function *fn, const Operand *input, Operand *found)
{
	const Operand *near = copied_register(fn, input->reg), *source = near;

	if (near && !reg_is_agpr(fn, near->reg)) {
		source = copied_register(fn, near->reg);
		if (source && source->subreg)
			return false;
	}
	if (!source || !reg_is_agpr(fn, source->reg))
		return false;
	*found = reg_operand(source->reg, subreg_compose(near->subreg, input->subreg),
			     source->flags & FLAG_UNDEF);
	return true;
}

static Instr *first_place_after(const Instr *definition)
{
	Instr *place = skip_opening(bundle_next(definition));

	while (place && instr_is_debug(place))
		place = skip_opening(place->next);
	return place;
}

/* A COPY would be forwarded to the SGPR, which gfx908 then moves through a VGPR of its own. */
static bool needs_explicit_write(const Function *fn, const Operand *input, RegClass accumulator)
{
	const Instr *copy = reg_definition(fn, input->reg);

	return accumulator == CLASS_AGPR_32 && !subtarget_has(&fn->target, FEATURE_gfx90a_insts) &&
	       copy && instr_is_copy(copy) && reg_is_sgpr(fn, copy->operands[1].reg) &&
	       !reg_only_real_use(fn, input->reg) && reg_is_vgpr(fn, input->reg);
}

static Operand copy_to_agprs(Function *fn, const Operand *input, RegClass accumulator)
{
	const Instr *definition = reg_definition(fn, input->reg);
	Block *block = definition ? definition->block : input[1].block;
	Instr *before = definition ? first_place_after(definition) : block_first_terminator(block);
	const Opcode opcode =
		needs_explicit_write(fn, input, accumulator) ? OP_V_ACCVGPR_WRITE_B32_e64 : OP_COPY;
	const Reg copy = reg_create(fn, accumulator);

	BUILD(cursor_at(block, before, input->parent), opcode, def_operand(copy),
	      reg_operand(input->reg, input->subreg, definition ? 0 : FLAG_UNDEF));
	return use_operand(copy);
}

static void take_from_agprs(Folder *folder, const Operand *input, RegClass accumulator)
{
	Operand source;

	if (!find_agpr_source(folder->fn, input, &source))
		source = copy_to_agprs(folder->fn, input, accumulator);
	operand_set_reg(input, source.reg);
	operand_set_subreg(input, source.subreg);
	if (!reg_definition(folder->fn, source.reg))
		operand_set_flags(input, FLAG_UNDEF, true);
}

static Verdict keep_phi_in_agprs(Folder *folder, Instr *phi)
{
	Function *fn = folder->fn;
	const Reg result = phi->operands[0].reg;
	RegClass accumulator = NO_CLASS;
	Operand source;

	for_each_input (input, phi) {
		if (!find_agpr_source(fn, input, &source))
			continue;
		if (accumulator && !class_includes(accumulator, operand_class(fn, &source)))
			return DECLINE(folder->pass,
				       "%s is outside %.*s, the class of an earlier input",
				       describe_operand(folder->pass, &source),
				       STR_ARG(class_name(accumulator)));
		accumulator = operand_class(fn, &source);
	}
	if (!accumulator)
		return UNRELATED;
	for_each_input (input, phi)
		take_from_agprs(folder, input, accumulator);
	operand_set_reg(&phi->operands[0], reg_create(fn, accumulator));
	build_copy(cursor_at(phi->block, block_first_non_phi(phi->block), phi), result,
		   use_operand(phi->operands[0].reg));
	return APPLIED;
}

void try_keep_phi_in_agprs(Folder *folder, Instr *phi)
{
	if (reg_is_vgpr(folder->fn, phi->operands[0].reg))
		TRY_WITH(folder->pass, keep_phi_in_agprs, phi, folder, phi);
}
