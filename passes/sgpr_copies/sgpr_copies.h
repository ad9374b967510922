/* What the files of this folder share. */
#ifndef PASSES_SGPR_COPIES_SGPR_COPIES_H
#define PASSES_SGPR_COPIES_SGPR_COPIES_H

#include "passes/sgpr_copies/score/score.h"
#include "passes/shared/legalize.h"
#include "passes/shared/moves.h"
#include "passes/shared/transfer.h"
#include "passes/shared/valu.h"

#define FIX_PASS "si-fix-sgpr-copies"

/* An instruction as it was when a copy's value first reached it. */
typedef struct {
	Instr *instr;
	Reg result;
	uint32_t work; /* the vertex that counts for it, if it has one in several eras; else 0 */
	uint8_t era;
	bool is_explored;
} Sighting;

/* The copies from the vector bank to the scalar one that have yet to be resolved. */
typedef struct {
	Pass *pass;
	ValuMove *move;
	FlowGraph graph;
	Entries entries;
	InstrList copies;	    /* by entry */
	VECTOR(Sighting) sightings; /* by vertex */
	Numbers vertex_of;	    /* by instruction id: the vertex plus one */
	Numbers unexplored;	    /* a stack of vertices */
	uint8_t era;		    /* a new one begins when code moves ahead of the scoring */
} Crossings;

static inline bool copies_to_scalar(const Function *fn, const Instr *instr)
{
	return instr_is_copy(instr) && is_scalar(fn, &instr->operands[0]) &&
	       is_vector(fn, &instr->operands[1]);
}

static inline bool copies_to_vector(const Function *fn, const Instr *instr)
{
	return instr_is_copy(instr) && is_vector(fn, &instr->operands[0]) &&
	       is_scalar(fn, &instr->operands[1]);
}

/* The one use of a virtual register, counting debug ones as llc does; else nullptr. */
static inline const Operand *only_use(const Function *fn, Reg reg)
{
	const Operand *use = skip_mentions(reg_first_mention(fn, reg), FLAG_DEF);

	return use && !use->next_mention ? use : nullptr;
}

/* ---- crossings.c ---- */

/* Notes the scalar work that `copy` feeds as it is now, unless it was noted before. */
void crossings_add(Crossings *all, Instr *copy);

/* Takes `copy` and all that it feeds to the vector unit at once, with no score. */
void crossings_move_now(Crossings *all, Instr *copy);

/* Ends each noted copy in a lane read or a move to the vector unit. */
void crossings_resolve(Crossings *all);

/* ---- to_scalar.c ---- */

/* A copy from the vector bank.  It may be replaced, and true says that it was. */
bool fix_copy_to_scalar(Crossings *crossings, Instr *copy);

/* Gives a PHI, REG_SEQUENCE or the like that has a scalar result only scalar inputs. */
void fix_scalar_join(Crossings *crossings, Instr *join);

/* ---- to_vector.c ---- */

/* True if `copy` went to the vector bank and no longer does. */
bool try_keeping_scalar(Pass *pass, Instr *copy);
void try_building_in_vector_bank(Pass *pass, Instr *sequence);

/* ---- phis.c ---- */

/* Settles the bank of each PHI, and of its inputs. */
void fix_phis(Pass *pass, const InstrList *phis);

/* ---- special_registers.c ---- */

void fix_scc_copies(Pass *pass);
void fix_lane_write(Pass *pass, Instr *write);

/* ---- m0/ ---- */

void merge_m0_constants(Pass *pass);

#endif
