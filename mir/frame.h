/* The stack frame: the frameInfo, fixedStack and stack keys. */
#ifndef MIR_FRAME_H
#define MIR_FRAME_H

#include "mir/support/source.h"
#include "mir/support/vector.h"
#include "mir/target/register.h"

/* A key's value that is kept as the file has it, and where it stands. */
typedef struct {
	Str text;
	Loc loc;
} Scalar;

typedef VECTOR(Scalar) ScalarList;
typedef VECTOR(Reg) RegList;

typedef enum : uint8_t { OBJECT_PLAIN, OBJECT_SPILL_SLOT, OBJECT_VARIABLE_SIZED } FrameObjectKind;
typedef enum : uint8_t { STACK_MEMORY, STACK_SGPR_SPILL, STACK_UNALLOCATED } StackKind;

typedef struct {
	Scalar variable, expression, location;
} DebugVariable;

typedef struct {
	Loc loc;
	uint32_t id; /* as printed after "%stack." or "%fixed-stack." */
	Scalar name;
	int64_t offset, local_offset;
	uint64_t size;
	uint64_t alignment;
	Reg saved_register; /* the callee-saved register that it holds, or NO_REG */
	FrameObjectKind kind;
	StackKind stack;
	bool has_size, has_local_offset;
	bool is_restored;
	bool is_immutable, is_aliased;
	DebugVariable debug;
} FrameObject;

typedef VECTOR(FrameObject) FrameObjectList;

/* A block in which callee-saved registers are saved, or restored. */
typedef struct {
	Loc loc;
	Scalar block;
	RegList registers;
} SavePoint;

typedef VECTOR(SavePoint) SavePointList;

/* A key that names a frame object.  It is absent if the text is empty. */
typedef struct {
	Scalar name;
	int32_t index;
} FrameReference;

/* In bytes.  A function that needs more must realign its frame. */
constexpr uint32_t STACK_ALIGNMENT = 16;

constexpr uint32_t CALL_FRAME_SIZE_UNKNOWN = UINT32_MAX;

typedef struct {
	FrameObjectList fixed_objects, objects;
	SavePointList save_points, restore_points;
	RegList saved_registers; /* if `lists_saved_registers`, instead of the convention's */
	FrameReference stack_protector, function_context;
	uint64_t stack_size;
	uint64_t max_alignment; /* of `maxAlignment` and the objects */
	int32_t offset_adjustment;
	uint32_t max_call_frame_size, local_size, saved_register_bytes;
	bool has_calls, has_tail_call;
	bool adjusts_stack;
	bool lists_saved_registers;
	bool saved_registers_known; /* the prologue has been laid out */
	bool frame_address_taken, return_address_taken;
	bool has_stack_map, has_patch_point, has_opaque_adjustment;
	bool has_va_start, has_variadic_tail_call;
} Frame;

/* Fixed objects have the indices -1, -2 and so on. */
static inline const FrameObject *frame_object(const Frame *frame, int32_t index)
{
	return index < 0 ? &frame->fixed_objects.items[-1 - index] : &frame->objects.items[index];
}

#endif
