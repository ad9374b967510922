/* The intrinsics that generic instructions name: amdgcn's own, and those of every target. */
#ifndef MIR_TARGET_INTRINSIC_H
#define MIR_TARGET_INTRINSIC_H

#include "mir/target/tables.h"

typedef uint16_t Intrinsic;

/* Names are without the `@`.  An overloaded one may have types after it, as in llvm.sin.f32. */
bool intrinsic_find(Str name, Intrinsic *found);

/* Without types, as MIR prints it. */
static inline Str intrinsic_name(Intrinsic intrinsic)
{
	return name_str(intrinsic_names[intrinsic]);
}

static inline Str intrinsic_nearest(Str name)
{
	return name_nearest(intrinsic_names, INTRINSIC_COUNT, name);
}

/* Or has any other effect besides its results. */
static inline bool intrinsic_reaches_memory(Intrinsic intrinsic)
{
	return intrinsic_info[intrinsic].memory;
}

static inline bool intrinsic_is_convergent(Intrinsic intrinsic)
{
	return intrinsic_info[intrinsic].convergent;
}

#endif
