/*
 * A PHI becomes copies in its predecessors, so its inputs belong in the bank of its result.  Here
 * is that step of si-fix-sgpr-copies, and si-legalize-phis, which runs it alone.
 */
#include "passes/sgpr_copies/sgpr_copies.h"

RULE(BANK_PASSES, copy_phi_inputs,
     "copy the inputs of a vector PHI to the class of its result, at the end of their "
     "predecessors");
static Verdict copy_phi_inputs(Pass *pass, Instr *phi)
{
	const Reg result = phi->operands[0].reg;

	if (!class_has_vector_registers(reg_class(pass->fn, result)))
		return UNRELATED;
	if (!legalize_phi_inputs(pass, phi))
		return DECLINE(pass, "every input is in the bank of %s already",
			       describe_reg(pass, result));
	return APPLIED_AS(pass, "%s is a %.*s", describe_reg(pass, result),
			  STR_ARG(class_name(reg_class(pass->fn, result))));
}

typedef struct {
	Pass *pass;
	InstrList pending;
	uint32_t *visited_in; /* by instruction id; copies made later are never met twice */
	uint32_t id_count, search;
} AgprSearch;

static bool is_first_visit(AgprSearch *search, const Instr *instr)
{
	if (instr->id >= search->id_count)
		return true;
	if (search->visited_in[instr->id] == search->search)
		return false;
	search->visited_in[instr->id] = search->search;
	return true;
}

/* Follows the value through copies and sequences, to an instruction that wants it outside AGPRs. */
static const Instr *reader_outside_agprs(AgprSearch *search, Instr *phi)
{
	const Function *fn = search->pass->fn;

	search->search++;
	search->pending.count = 0;
	vector_push(search->pass->scratch, &search->pending, phi);
	while (search->pending.count) {
		const Instr *writer = vector_pop(&search->pending);
		const Reg reg = writer->operands[0].reg;

		if (!reg_is_virtual(reg) && !reg_is_agpr(fn, reg))
			return writer;
		for_each_use (use, fn, reg) {
			Instr *reader = use->parent;
			const bool is_copy = instr_is_copy(reader);

			if (!reg_is_agpr(fn, is_copy && !reg_is_agpr(fn, reg)
						     ? reader->operands[0].reg
						     : reg))
				return reader;
			if ((is_copy || reader->opcode == OP_REG_SEQUENCE) &&
			    is_first_visit(search, reader))
				vector_push(search->pass->scratch, &search->pending, reader);
		}
	}
	return nullptr;
}

RULE(FIX_PASS, move_phi_to_agprs, "put a PHI in AGPRs when all that reads it wants it there");
static Verdict move_phi_to_agprs(AgprSearch *search, Instr *phi)
{
	Pass *pass = search->pass;
	const Reg result = phi->operands[0].reg;
	const RegClass own = reg_class(pass->fn, result);
	const RegClass agprs = class_in_bank(pass->target, own, BANK_AGPR);

	if (!class_is_agpr(agprs) || class_is_agpr(own) || !reg_first_real_use(pass->fn, result))
		return UNRELATED;

	const Instr *reader = reader_outside_agprs(search, phi);

	if (reader)
		return DECLINE(pass, "%s needs the value in another bank",
			       describe_opcode(pass, reader->opcode));
	reg_set_class(pass->fn, result, agprs);
	return APPLIED;
}

/* They now feed a copy to AGPRs, and may follow.  llc takes them by first mention, last first. */
static void push_feeding_phis(AgprSearch *search, InstrList *stack, const Instr *phi)
{
	search->search++;
	for_each_input (input, phi) {
		Instr *definition = reg_definition(search->pass->fn, input->reg);

		if (definition && definition->opcode == OP_PHI &&
		    is_first_visit(search, definition))
			vector_push(search->pass->scratch, stack, definition);
	}
}

void fix_phis(Pass *pass, const InstrList *phis)
{
	AgprSearch search = { .pass = pass,
			      .visited_in =
				      ARENA_ARRAY(pass->scratch, uint32_t, pass->fn->instr_count),
			      .id_count = pass->fn->instr_count };
	InstrList stack = {};

	for_each (first, phis) {
		vector_push(pass->scratch, &stack, *first);
		while (stack.count) {
			Instr *phi = vector_pop(&stack);

			if (TRY_WITH(pass, move_phi_to_agprs, phi, &search, phi))
				push_feeding_phis(&search, &stack, phi);
			TRY(pass, copy_phi_inputs, phi);
		}
	}
}

void legalize_phis(Pass *pass, Function *fn)
{
	Crossings crossings = { .pass = pass, .move = valu_begin(pass) };
	InstrList phis = {};

	for_each_block (block, fn)
		for_each_phi (phi, block)
			if (phi->opcode == OP_PHI)
				vector_push(pass->scratch, &phis, phi);
	for_each (phi, &phis)
		fix_scalar_join(&crossings, *phi);
	crossings_resolve(&crossings);
	for_each (phi, &phis)
		TRY(pass, copy_phi_inputs, *phi);
}
