/*
 * si-fold-operands: put the source of each move where its result is used, so that the move can go.
 *
 * walk.c visits the instructions.  For a move, spread.c offers its value to every use, and the
 * other files say what each kind of use makes of it.  Relies on SSA: a register has one value.
 */
#ifndef PASSES_FOLD_OPERANDS_FOLD_H
#define PASSES_FOLD_OPERANDS_FOLD_H

#include "mir/analysis/graph.h"
#include "passes/shared/legality.h"
#include "passes/shared/moves.h"

#define FOLD_RULE(name, description) RULE("si-fold-operands", name, description)

/* How many instructions a rule looks through to learn that $vcc is free. */
enum { VCC_SEARCH_DISTANCE = 16 };

/* An operand by position, which outlives edits that move the operands in memory. */
typedef struct {
	Instr *instr;
	unsigned index;
} Place;

static inline Place place_of(const Operand *operand)
{
	return (Place){ operand->parent, operand_index(operand) };
}

static inline const Operand *operand_at(Place place)
{
	return &place.instr->operands[place.index];
}

/* What a use would read if the move were not there. */
typedef struct {
	Operand operand; /* an immediate, frame index, global or register */
	Instr *move;
	bool is_partial; /* the use reads a part of it that no operand can spell */
} Value;

typedef struct {
	Value value;
	Place place;
} Offer;

/* An offer that a source operand has accepted.  All are made together, once each has answered. */
typedef struct {
	Offer offer;
	Reg reg; /* what the operand named when it accepted */
	Subreg subreg;
	bool commuted, needs_short_form, is_splat;
} Fold;

typedef struct {
	Pass *pass;
	Function *fn;
	const Subtarget *target;
	Graph graph;
	/* These serve one move at a time, and are kept only for their memory. */
	VECTOR(Offer) offers;
	VECTOR(Fold) folds;
	VECTOR(Place) readers;
	InstrList users;
	bool some_source_accepted;
	/* By register number: the search that last came by. */
	VECTOR(uint32_t) marks;
	uint32_t search;
} Folder;

static inline bool value_is_legal(const Value *value, Place place)
{
	return !value->is_partial && operand_is_legal(place.instr, place.index, &value->operand);
}

/* ---- spread.c ---- */

void spread_move(Folder *folder, Instr *move);
/* The rule under which an offer of this value is reported. */
const Rule *rule_for(const Value *value);

/* ---- sources.c, packed.c, short_carry.c ---- */

/* UNRELATED if the fold is now among folder->folds. */
Verdict offer_to_source(Folder *folder, const Offer *offer);
Verdict accept_fold(Folder *folder, Fold fold);
void make_folds(Folder *folder);
/* Says why value_is_legal answered no. */
Verdict decline_illegal(Pass *pass, const Offer *offer);

/* Whether op_sel may help the operand to this packed constant. */
bool can_select_halves(Place place, int64_t constant);
/* False, and no change, if no choice of halves makes the constant inline. */
bool place_inline_halves(Place place, int64_t constant);

bool try_short_carry(Folder *folder, Instr *instr);

/* ---- copies.c ---- */

/* Leaves the move that it makes of the copy in `offer`. */
bool try_fold_through_copy(Folder *folder, Offer *offer);
void try_forward_copy(Folder *folder, const Offer *offer);
bool reads_a_lane(Place place);
void try_read_uniform_lane(Folder *folder, const Offer *offer);
void try_widen_half_copy(Folder *folder, Instr *copy);

/* ---- sequences.c ---- */

EXTERN_RULE(fold_splat);

/* Adds offers for the uses that read this input of a REG_SEQUENCE from its result. */
void offer_through_sequence(Folder *folder, const Offer *offer);
/* What an input comes from, looking through moves: an immediate or a register operand. */
const Operand *input_origin(const Function *fn, const Operand *input);
bool inputs_share_class(const Function *fn, const Instr *sequence);

static inline Subreg input_part(const Operand *input)
{
	return (Subreg)input[1].imm;
}

/* ---- stack.c ---- */

/* Whether frame lowering can resolve a frame index in this place. */
bool resolves_frame_index(const Function *fn, Place place);
void try_fold_stack_address(Folder *folder, const Offer *offer);
void try_vectorize_frame_offset(Folder *folder, Instr *move);

/* ---- evaluate.c, output_modifiers.c ---- */

void try_evaluate(Folder *folder, Instr *instr);
void try_collapse_select(Folder *folder, Instr *instr);
bool try_drop_zero_extension(Folder *folder, Instr *instr);
void try_output_modifiers(Folder *folder, Instr *instr);

/* ---- accumulators.c, accumulator_phis.c, shared_reads.c ---- */

bool try_build_in_agprs(Folder *folder, Instr *copy);
void try_store_from_agprs(Folder *folder, Instr *sequence);
void try_load_into_agprs(Folder *folder, Instr *load);
void try_keep_phi_in_agprs(Folder *folder, Instr *phi);
void try_share_agpr_reads(Folder *folder, Block *block);

/* ---- graph.c ---- */

/* Declines a scalar that would replace a vector copy of it past the exit of a loop. */
Verdict check_loop_exit(Folder *folder, const Offer *offer);
/* Whether `inner` is in a loop that does not hold `outer`. */
bool repeats_without(Folder *folder, const Block *inner, const Block *outer);
/* Clears the kill flags that a new use makes wrong: one in `user`, or at the end of `block`. */
void keep_alive_until(Folder *folder, Reg reg, const Block *block, const Instr *user);

/* ---- rewrites.c ---- */

/* Turns `instr` into a move or copy of its operand `kept`. */
void reduce_to_move(Instr *instr, Opcode opcode, const Operand *kept);
/* Erases `instr`, whose result the virtual register `reg` already holds. */
void erase_in_favour_of(Folder *folder, Instr *instr, Reg reg);
/* Turns a MAC or FMAC into `opcode`, whose src2 is free of the result. */
void free_accumulator(Instr *instr, Opcode opcode);

#endif
