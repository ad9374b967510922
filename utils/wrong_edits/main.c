/*
 * Measures how much -validate sees.  Makes one seeded wrong edit of each kind to a live instruction
 * of each function, and prints a line for each: caught or missed, the kind, where, and the result.
 * Some edits change nothing that the function does, so some misses are right.
 *
 * usage: wrong-edits SEED TRIPLE PROCESSOR FEATURES FILE
 */
#include <stdio.h>

#include "mir/edit.h"
#include "mir/encoding.h"
#include "mir/interpret/compare.h"
#include "mir/interpret/value.h"
#include "mir/text/print.h"
#include "mir/verify/verify.h"
#include "passes/shared/commute.h"

typedef enum { EDIT_CONSTANT, EDIT_SWAP, EDIT_MODIFIER, EDIT_SUBREGISTER, EDIT_COUNT } Edit;

static const char edit_names[][12] = { "constant", "swap", "modifier", "subregister" };

static bool is_root(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_def(operand) && is_physical(operand) && !is_dead(operand) &&
		    (!is_implicit(operand) || !instr_explicit_def_count(instr)))
			return true;
	return !instr_is_pure(instr) && !instr_is_phi(instr) && !instr_is_debug(instr);
}

/* Those whose results reach an effect or a physical register. */
static InstrList live_instrs(Arena *arena, const Function *fn)
{
	uint64_t *seen = bitset_new(arena, fn->instr_count);
	InstrList live = {};

	for_each_block (block, fn)
		for_each_instr (instr, block)
			if (is_root(instr)) {
				bitset_add(seen, instr->id);
				vector_push(arena, &live, instr);
			}
	for (uint32_t i = 0; i < live.count; i++)
		for_each_operand (operand, live.items[i])
			for_each_def (def, fn, is_use(operand) ? operand->reg : NO_REG)
				if (!bitset_has(seen, def->parent->id)) {
					bitset_add(seen, def->parent->id);
					vector_push(arena, &live, def->parent);
				}
	return live;
}

static bool is_ordered_source(const Operand *operand)
{
	const Instr *instr = operand->parent;
	const Operand *second = instr_named(instr, NAME_src1);

	/* Terminators are never marked commutable. */
	if (instr_is(instr, TRAIT_terminator) &&
	    !str_find(opcode_name(instr->opcode), STR("ANDN2")))
		return false;
	return operand == instr_named(instr, NAME_src0) && second &&
	       !operand_equal(operand, second) &&
	       (!instr_is(instr, TRAIT_commutable) ||
		commuted_opcode(instr_target(instr), instr->opcode) != instr->opcode);
}

static bool is_set_modifier(const Operand *operand)
{
	return is_imm(operand) && operand->imm &&
	       (operand_type(operand) == TYPE_modifiers ||
		operand == instr_named(operand->parent, NAME_clamp) ||
		operand == instr_named(operand->parent, NAME_omod));
}

static bool suits(Edit edit, const Operand *operand)
{
	switch (edit) {
	case EDIT_CONSTANT:
		return is_imm(operand) && (type_is_source(operand_type(operand)) ||
					   instr_is(operand->parent, TRAIT_move_immediate) ||
					   operand == instr_named(operand->parent, NAME_offset));
	case EDIT_SWAP:
		return is_ordered_source(operand);
	case EDIT_MODIFIER:
		return is_set_modifier(operand);
	default:
		return is_use(operand) && operand->subreg && subreg_offset(operand->subreg) &&
		       !is_undef(operand);
	}
}

static void apply(Edit edit, const Operand *operand, uint64_t chance)
{
	const Operand *second = instr_named(operand->parent, NAME_src1);
	const Operand first = *operand;

	if (edit == EDIT_CONSTANT) {
		operand_set_imm(operand,
				chance % 2 ? operand->imm + 1 : operand->imm ^ 1 << chance / 2 % 4);
	} else if (edit == EDIT_SWAP) {
		operand_replace(operand, *second);
		operand_replace(second, first);
	} else if (edit == EDIT_MODIFIER) {
		operand_set_imm(operand, 0);
	} else { /* Without its index, the operand would read the lowest part. */
		operand_set_subreg(operand, subreg_at(0, subreg_bits(operand->subreg)));
	}
}

/* nullptr if the function has no place for such an edit. */
static const Instr *make_edit(Arena *arena, Function *fn, Edit edit, uint64_t chance)
{
	const InstrList live = live_instrs(arena, fn);
	OperandList places = {};

	for_each (instr, &live)
		for_each_operand (operand, *instr)
			if (suits(edit, operand))
				vector_push(arena, &places, operand);
	if (!places.count)
		return nullptr;

	const Operand *place = places.items[chance % places.count];

	apply(edit, place, chance >> 32);
	return place->parent;
}

static void try_edit(const Function *original, Function *fn, Edit edit, uint64_t chance,
		     const Source *source)
{
	Arena arena = {};
	Diagnostics unheard = { .source = source };
	const Instr *edited = make_edit(&arena, fn, edit, chance);
	Buffer text = {};

	/* An edit that the verifier refuses is no test of the interpreter. */
	if (edited && verify_function(fn, (VerifyOptions){}, &unheard)) {
		const Agreement agreement = compare_functions(&arena, original, fn, 0).agreement;

		print_instr(&text, edited);
		printf("%s %s %s:%u %.*s\n", agreement == AGREEMENT_DIFFERED ? "caught" : "missed",
		       edit_names[edit], source->name, source_position(source, edited->loc).line,
		       STR_ARG(buffer_text(&text)));
	}
	buffer_release(&text);
	buffer_release(&unheard.text);
	arena_release(&arena);
	function_destroy(fn);
}

int main(int count, char **arguments)
{
	Source source;
	uint64_t seed;

	if (count != 6 || !str_to_unsigned(str_of(arguments[1]), &seed) ||
	    !source_read(&source, arguments[5])) {
		fputs("usage: wrong-edits SEED TRIPLE PROCESSOR FEATURES FILE\n", stderr);
		return 1;
	}

	const LoadOptions options = { .target = { .triple = str_of(arguments[2]),
						  .processor = str_of(arguments[3]),
						  .features = str_of(arguments[4]) } };
	Diagnostics diagnostics = { .source = &source };
	MirFile *file = mir_file_open(&options, &diagnostics);

	for (size_t i = 0; file && i < mir_file_function_count(file); i++) {
		Function *original = mir_file_parse_function(file, i, &diagnostics);

		if (!original)
			break;
		for (Edit edit = 0; edit < EDIT_COUNT; edit++)
			try_edit(original, mir_file_parse_function(file, i, &diagnostics), edit,
				 mix(mix(seed, str_hash(original->name)), edit), &source);
		function_destroy(original);
	}
	diagnostics_flush(&diagnostics);
	return diagnostics.error_count != 0;
}
