/* The stack frame: the frameInfo, fixedStack and stack keys. */
#ifndef MIR_FRAME_H
#define MIR_FRAME_H

#include "mir/support/vector.h"

typedef struct {
	Str name;
	int64_t offset;
	uint64_t size;
	uint64_t alignment;
	bool is_spill_slot;
	bool is_variable_sized;
	bool is_immutable;
} FrameObject;

typedef struct {
	VECTOR(FrameObject) fixed_objects, objects;
	uint64_t stack_size;
	uint64_t max_alignment; /* of `maxAlignment` and the objects */
	bool has_calls, has_tail_call;
	bool adjusts_stack;
} Frame;

/* Fixed objects have the indices -1, -2 and so on. */
static inline const FrameObject *frame_object(const Frame *frame, int32_t index)
{
	return index < 0 ? &frame->fixed_objects.items[-1 - index] : &frame->objects.items[index];
}

#endif
