/* The stack: call frames open and close in pairs on every path, and the protector lies first. */
#include <inttypes.h>

#include "mir/verify/verifier.h"

typedef struct {
	uint32_t size;
	bool open;
} CallFrame;

static const char *frame_text(Verifier *verifier, CallFrame frame)
{
	if (!frame.open && !frame.size)
		return "no call frame";
	return arena_format(&verifier->arena, "a call frame of %" PRId32 " bytes",
			    (int32_t)frame.size)
		.data;
}

static CallFrame follow_marker(Verifier *verifier, const Instr *marker, CallFrame frame)
{
	const uint32_t size = (uint32_t)marker->operands[0].imm;

	if (!has_property(verifier, PROPERTY_SSA) && !verifier->fn->frame.adjusts_stack)
		complain(verifier, marker->loc, "%s needs 'adjustsStack: true' in frameInfo",
			 opcode_text(verifier, marker));
	if (marker->opcode == OP_ADJCALLSTACKUP) {
		if (frame.open)
			complain(verifier, marker->loc, "this opens a call frame within another");
		return (CallFrame){ frame.size + size + (uint32_t)marker->operands[1].imm, true };
	}
	if (!frame.open || frame.size != size)
		complain(verifier, marker->loc, "this closes %s, but %s is open",
			 frame_text(verifier, (CallFrame){ size, true }),
			 frame_text(verifier, frame));
	return (CallFrame){};
}

static CallFrame follow_block(Verifier *verifier, const Block *block, CallFrame frame)
{
	const Instr *last = bundle_first(block->last);

	if (block->call_frame_size != frame.size)
		complain(verifier, block->loc,
			 "the call-frame-size of %s is %u, but it starts with %s",
			 block_text(verifier, block), block->call_frame_size,
			 frame_text(verifier, frame));
	for (const Instr *instr = block->first; instr; instr = bundle_next(instr))
		if (instr_is(instr, TRAIT_call_frame_marker))
			frame = follow_marker(verifier, instr, frame);
	if (frame.open && last && bundle_has(last, TRAIT_return))
		complain(verifier, last->loc, "this returns with %s still open",
			 frame_text(verifier, frame));
	return frame;
}

void check_call_frames(Verifier *verifier)
{
	CallFrame *entries = ARENA_ARRAY(&verifier->arena, CallFrame, verifier->fn->block_count);
	const uint32_t entered = ++verifier->mark;

	verifier->block_marks[verifier->fn->first_block->number] = entered;
	for_each (block, &verifier->orders.preorder) {
		const CallFrame exit = follow_block(verifier, *block, entries[(*block)->number]);

		for_each (edge, &(*block)->successors) {
			CallFrame *entry = &entries[edge->block->number];

			if (verifier->block_marks[edge->block->number] != entered)
				*entry = exit;
			else if (entry->size != exit.size || entry->open != exit.open)
				complain(verifier, edge->block->loc,
					 "%s arrives here with %s, and another path with %s",
					 block_text(verifier, *block), frame_text(verifier, exit),
					 frame_text(verifier, *entry));
			verifier->block_marks[edge->block->number] = entered;
		}
	}
}

/* The stack grows upwards, and the protector stands between the caller's data and the locals. */
void check_stack_protector(Verifier *verifier)
{
	const Frame *frame = &verifier->fn->frame;

	/* Until the stack has a size, its objects have no offsets. */
	if (!frame->stack_protector.name.text.size || !frame->stack_size)
		return;

	const FrameObject *protector = frame_object(frame, frame->stack_protector.index);

	for_each (object, &frame->objects)
		if (object != protector && object->kind == OBJECT_PLAIN &&
		    object->stack == STACK_MEMORY &&
		    (object->offset < protector->offset ||
		     (uint64_t)object->offset - (uint64_t)protector->offset < protector->size))
			complain(verifier, object->loc,
				 "%%stack.%u is at offset %" PRId64
				 "; expected it past the stack protector's %" PRIu64
				 " bytes at %" PRId64,
				 object->id, object->offset, protector->size, protector->offset);
}
