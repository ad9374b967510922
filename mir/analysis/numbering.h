/*
 * A number for each point in a function, rising in layout order.  A bundle is one point, a debug
 * instruction is none, and each block has one more point at its end.  Edits are not followed.
 */
#ifndef MIR_ANALYSIS_NUMBERING_H
#define MIR_ANALYSIS_NUMBERING_H

#include "mir/function.h"

typedef uint32_t Point;

/* Indices of a numbering's `spans`. */
typedef VECTOR(uint32_t) SpanList;

typedef struct {
	Block *block;
	Point first, end; /* the same in an empty block */
	/* The block's edges again, close together in memory for those who follow them often. */
	SpanList predecessors, successors;
} BlockSpan;

typedef struct {
	Point count;
	uint32_t block_count;
	Instr **instrs;	   /* by point: the first of a bundle; nullptr at a block's end */
	BlockSpan *spans;  /* in layout order */
	uint32_t *span_at; /* by point: an index of `spans` */
	uint32_t *span_of; /* by block number: an index of `spans` */
	Point *points;	   /* by instruction id */
} Numbering;

Numbering number_instructions(Arena *arena, const Function *fn);

/* A debug instruction has the point of what follows it. */
static inline Point instr_point(const Numbering *numbering, const Instr *instr)
{
	return numbering->points[instr->id];
}

static inline const BlockSpan *block_span(const Numbering *numbering, const Block *block)
{
	return &numbering->spans[numbering->span_of[block->number]];
}

/* Where an operand takes effect.  A PHI reads each input at the end of its predecessor. */
static inline Point operand_point(const Numbering *numbering, const Operand *operand)
{
	if (instr_is_phi(operand->parent) && !is_def(operand) && !is_implicit(operand))
		return block_span(numbering, operand[1].block)->end;
	return instr_point(numbering, operand->parent);
}

#endif
