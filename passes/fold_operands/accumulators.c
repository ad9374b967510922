/*
 * Matrix instructions work in AGPRs, and moving a tuple between the banks costs an instruction for
 * each word.  These rules build, load and store tuples in the bank where they are wanted.
 */
#include "passes/fold_operands/fold.h"

FOLD_RULE(build_in_agprs, "build a tuple in AGPRs instead of copying it there");
FOLD_RULE(store_from_agprs, "give a store AGPRs instead of a VGPR tuple made of their copies");
FOLD_RULE(load_into_agprs, "load into AGPRs a value that is only copied to AGPRs");

/* ---- A copy of a REG_SEQUENCE to AGPRs ---- */

/* V_ACCVGPR_WRITE_B32 takes an inline constant but no literal. */
static const Operand *writable_constant(const Function *fn, RegClass tuple, const Operand *input)
{
	const Operand *origin = input_origin(fn, input);

	return operand_is_inline(&fn->target, origin, TYPE_inline_i32) &&
			       class_with_part_in(tuple, input_part(input), CLASS_AGPR_32)
		       ? origin
		       : nullptr;
}

static bool comes_from_elsewhere(const Function *fn, RegClass tuple, const Operand *input)
{
	const Operand *origin = input_origin(fn, input);
	const Reg reg = is_reg(origin) ? origin->reg : input->reg;

	return !input->subreg &&
	       (writable_constant(fn, tuple, input) ||
		!class_with_part_in(tuple, input_part(input), reg_class(fn, reg)));
}

static Operand written_constant(Instr *tuple, const Operand *constant)
{
	const Reg word = reg_create(instr_function(tuple), CLASS_AGPR_32);

	BUILD(cursor_before(tuple), OP_V_ACCVGPR_WRITE_B32_e64, def_operand(word), *constant);
	return use_operand(word);
}

/*
 * gfx908 reaches an AGPR only from a VGPR, so an input from outside the old tuple's bank is copied
 * into that bank, once.  `tuple` has the inputs before this one.
 */
static Operand staged_input(Folder *folder, Instr *tuple, const Operand *input)
{
	Function *fn = folder->fn;
	const Instr *sequence = input->parent;
	const RegClass stage =
		class_of_part(reg_class(fn, sequence->operands[0].reg), input_part(input));

	operand_set_flags(input, FLAG_KILL, false);
	keep_alive_until(folder, input->reg, tuple->block, tuple);
	for (unsigned i = 1; i < operand_index(input); i += 2) {
		const Instr *made = reg_definition(fn, tuple->operands[i].reg);

		if (operand_equal(&sequence->operands[i], input) &&
		    tuple->operands[i].reg != input->reg && instr_is_copy(made))
			return use_operand(tuple->operands[i].reg);
	}
	if (class_includes(stage, operand_class(fn, input)))
		return *input;

	const Reg staged = reg_create(fn, stage);

	build_copy(cursor_before(tuple), staged, *input);
	return use_operand(staged);
}

static Verdict build_in_agprs(Folder *folder, Instr *copy, const Instr *sequence)
{
	Pass *pass = folder->pass;
	const RegClass tuple = reg_class(folder->fn, copy->operands[0].reg);
	bool gains = false;

	for_each_input (input, sequence) {
		if (!is_virtual(input))
			return DECLINE(pass, "%s may have changed", describe_operand(pass, input));
		if (!reg_is_sgpr(folder->fn, sequence->operands[0].reg) &&
		    lanes_see_different_rounds(&folder->graph, input->reg, sequence->block,
					       copy->block))
			return DECLINE(pass, "lanes left the loop with different values of %s",
				       describe_operand(pass, input));
		gains |= comes_from_elsewhere(folder->fn, tuple, input);
	}
	if (!gains)
		return DECLINE(pass, "no input is an inline constant or comes from another bank");
	instr_truncate_operands(copy, 1);
	instr_set_opcode(copy, OP_REG_SEQUENCE);
	for_each_input (input, sequence) {
		const Operand *constant = writable_constant(folder->fn, tuple, input);

		instr_append(copy, constant ? written_constant(copy, constant)
					    : staged_input(folder, copy, input));
		instr_append(copy, input[1]);
	}
	return APPLIED;
}

bool try_build_in_agprs(Folder *folder, Instr *copy)
{
	const Instr *sequence = reg_definition(folder->fn, copy->operands[1].reg);

	return sequence && sequence->opcode == OP_REG_SEQUENCE && !copy->operands[1].subreg &&
	       reg_is_agpr(folder->fn, copy->operands[0].reg) &&
	       TRY_WITH(folder->pass, build_in_agprs, copy, folder, copy, sequence);
}

/* ---- A VGPR tuple made of AGPRs ---- */

/* The operand that names the AGPR behind an input, or nullptr. */
static const Operand *agpr_behind(const Function *fn, const Operand *origin)
{
	if (!is_virtual(origin) || reg_is_agpr(fn, origin->reg))
		return is_virtual(origin) ? origin : nullptr;

	const Instr *copy = reg_definition(fn, origin->reg);
	const Operand *source = copy && instr_is_copy(copy) ? &copy->operands[1] : nullptr;

	return source && !source->subreg && reg_is_agpr(fn, source->reg) ? source : nullptr;
}

/* The one use of a VGPR tuple, after any whole copies to other VGPRs; or nullptr. */
static const Operand *final_use(const Function *fn, Reg reg)
{
	const Operand *use = reg_only_real_use(fn, reg);

	while (use && use->parent->opcode == OP_COPY && operand_index(use) == 1 && !use->subreg) {
		reg = use->parent->operands[0].reg;
		use = reg_is_vgpr(fn, reg) ? reg_only_real_use(fn, reg) : nullptr;
	}
	return use;
}

static void release_agprs(const Function *fn, const Instr *sequence)
{
	for_each_input (input, sequence) {
		const Operand *origin = input_origin(fn, input);

		operand_set_flags(origin, FLAG_KILL, false);
		operand_set_flags(agpr_behind(fn, origin), FLAG_KILL, false);
	}
}

static void build_agpr_twin(Folder *folder, Instr *sequence, Reg result)
{
	Instr *twin = BUILD(cursor_before(sequence), OP_REG_SEQUENCE, def_operand(result));

	for_each_input (input, sequence) {
		const Operand *origin = input_origin(folder->fn, input);
		const Operand *agpr = agpr_behind(folder->fn, origin);

		instr_append(twin, reg_operand(agpr->reg, NO_SUBREG, agpr->flags & FLAG_UNDEF));
		operand_substitute(&twin->operands[twin->operand_count - 1], agpr->reg,
				   origin->subreg);
		instr_append(twin, input[1]);
		keep_alive_until(folder, agpr->reg, twin->block, twin);
	}
}

static Verdict store_from_agprs(Folder *folder, Instr *sequence)
{
	Pass *pass = folder->pass;
	Function *fn = folder->fn;
	const Reg result = sequence->operands[0].reg;
	const Operand *use = final_use(fn, result);

	if (!use || use->subreg)
		return DECLINE(pass, "%s has not just one use, of the whole tuple",
			       describe_reg(pass, result));
	if (!inputs_share_class(fn, sequence))
		return DECLINE(pass, "its inputs are of different classes");

	const unsigned index = operand_index(use);

	if ((class_banks(subtarget_operand_class(folder->target, use->parent->opcode, index)) &
	     BANK_AV) != BANK_AV)
		return DECLINE(pass, "%s is not known to take AGPRs as well as VGPRs",
			       describe_place(pass, use->parent, index));

	/* llc uses up this number and drops these kill flags even if it then declines. */
	const Operand twin = use_operand(
		reg_create(fn, class_in_bank(folder->target, reg_class(fn, use->reg), BANK_AGPR)));

	release_agprs(fn, sequence);
	if (!operand_is_legal(use->parent, index, &twin))
		return DECLINE(pass, "%s", describe_objection(pass, use->parent, index, &twin));
	build_agpr_twin(folder, sequence, twin.reg);
	operand_set_reg(use, twin.reg);
	if (!reg_first_real_use(fn, result))
		instr_erase(sequence);
	return APPLIED;
}

/* Memory instructions have AGPR forms from gfx90a. */
static bool is_vgpr_with_agpr_memory(const Folder *folder, const Operand *result)
{
	return subtarget_has(folder->target, FEATURE_gfx90a_insts) && is_virtual(result) &&
	       is_def(result) && reg_is_vgpr(folder->fn, result->reg);
}

void try_store_from_agprs(Folder *folder, Instr *sequence)
{
	if (!is_vgpr_with_agpr_memory(folder, &sequence->operands[0]))
		return;
	for_each_input (input, sequence)
		if (!agpr_behind(folder->fn, input_origin(folder->fn, input)))
			return;
	TRY_WITH(folder->pass, store_from_agprs, sequence, folder, sequence);
}

/* ---- Loads ---- */

static bool mark_once(Folder *folder, Reg reg)
{
	while (folder->marks.count <= reg_number(reg))
		vector_push(folder->pass->scratch, &folder->marks, 0);

	const bool is_new = folder->marks.items[reg_number(reg)] != folder->search;

	folder->marks.items[reg_number(reg)] = folder->search;
	return is_new;
}

/*
 * Lists in folder->users the load, and the copies and sequences that carry its value to AGPRs.
 * Gives the first use that does anything else, or nullptr.
 */
static const Operand *trace_to_agprs(Folder *folder, Instr *load, bool *meets_agprs)
{
	folder->search++;
	folder->users.count = 0;
	vector_push(folder->pass->scratch, &folder->users, load);
	for (uint32_t i = 0; i < folder->users.count; i++)
		for_each_real_use (use, folder->fn, folder->users.items[i]->operands[0].reg) {
			Instr *user = use->parent;

			if ((!instr_is_copy(user) && user->opcode != OP_REG_SEQUENCE) ||
			    !is_virtual(&user->operands[0]))
				return use;

			const RegClass carrier = reg_class(folder->fn, user->operands[0].reg);

			if (!class_in_bank(folder->target, carrier, BANK_AGPR))
				return use;
			if (class_is_agpr(carrier))
				*meets_agprs = true;
			else if (mark_once(folder, user->operands[0].reg))
				vector_push(folder->pass->scratch, &folder->users, user);
		}
	return nullptr;
}

static void move_to_agprs(Function *fn, const Instr *definition)
{
	const Reg reg = definition->operands[0].reg;

	reg_set_class(fn, reg, class_in_bank(&fn->target, reg_class(fn, reg), BANK_AGPR));
}

static Verdict load_into_agprs(Folder *folder, Instr *load)
{
	Pass *pass = folder->pass;
	const Operand *result = &load->operands[0];
	const RegClass original = reg_class(folder->fn, result->reg);
	bool meets_agprs = false;
	const Operand *other = trace_to_agprs(folder, load, &meets_agprs);

	if (other && !meets_agprs)
		return UNRELATED;
	if (other)
		return DECLINE(pass, "%s reads %s too",
			       describe_opcode(pass, other->parent->opcode),
			       describe_reg(pass, other->reg));
	move_to_agprs(folder->fn, load);

	const bool is_legal =
		reg_class(folder->fn, result->reg) && operand_is_legal(load, 0, result);

	reg_set_class(folder->fn, result->reg, original);
	if (!is_legal)
		return DECLINE(pass, "%s cannot be an AGPR beside the other operands",
			       describe_place(pass, load, 0));
	for_each (carrier, &folder->users)
		move_to_agprs(folder->fn, *carrier);
	return APPLIED;
}

void try_load_into_agprs(Folder *folder, Instr *load)
{
	if (load->operand_count && is_vgpr_with_agpr_memory(folder, &load->operands[0]) &&
	    instr_explicit_def_count(load) == 1 &&
	    reg_first_real_use(folder->fn, load->operands[0].reg))
		TRY_WITH(folder->pass, load_into_agprs, load, folder, load);
}
