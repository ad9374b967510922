#include "mir/analysis/numbering.h"

static void add_point(Numbering *numbering, Instr *instr)
{
	numbering->instrs[numbering->count] = instr;
	numbering->span_at[numbering->count++] = numbering->block_count;
}

static void number_block(Numbering *numbering, Block *block)
{
	const Point first = numbering->count;
	bool bundle_is_placed = false;

	for_each_instr (instr, block) {
		if (!(instr->flags & INSTR_BUNDLED_WITH_PREVIOUS))
			bundle_is_placed = false;
		numbering->points[instr->id] = numbering->count - bundle_is_placed;
		if (!bundle_is_placed && !instr_is_debug(instr)) {
			add_point(numbering, instr);
			bundle_is_placed = true;
		}
	}
	numbering->spans[numbering->block_count] =
		(BlockSpan){ .block = block, .first = first, .end = numbering->count };
	add_point(numbering, nullptr);
	numbering->span_of[block->number] = numbering->block_count++;
}

static void copy_edges(Arena *arena, const Numbering *numbering, uint32_t index)
{
	BlockSpan *span = &numbering->spans[index];

	for_each (edge, &span->block->successors) {
		const uint32_t target = numbering->span_of[edge->block->number];

		vector_push(arena, &span->successors, target);
		vector_push(arena, &numbering->spans[target].predecessors, index);
	}
}

Numbering number_instructions(Arena *arena, const Function *fn)
{
	const size_t most = (size_t)fn->instr_count + fn->block_count;
	Numbering numbering = {
		.instrs = ARENA_ARRAY(arena, Instr *, most),
		.spans = ARENA_ARRAY(arena, BlockSpan, fn->block_count),
		.span_at = ARENA_ARRAY(arena, uint32_t, most),
		.span_of = ARENA_ARRAY(arena, uint32_t, fn->block_count),
		.points = ARENA_ARRAY(arena, Point, fn->instr_count),
	};

	for_each_block (block, fn)
		number_block(&numbering, block);
	for (uint32_t index = 0; index < numbering.block_count; index++)
		copy_edges(arena, &numbering, index);
	return numbering;
}
