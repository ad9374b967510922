/* The instructions that carry a value between banks and widths. */
#ifndef PASSES_SHARED_TRANSFER_H
#define PASSES_SHARED_TRANSFER_H

#include "mir/build.h"

/* A vreg_1 is a lane mask that has no bank yet, so it does not count. */
static inline bool class_is_vector(RegClass reg_class)
{
	return reg_class != CLASS_VReg_1 && class_has_vector_registers(reg_class);
}

static inline bool is_vector(const Function *fn, const Operand *operand)
{
	return is_reg(operand) && class_is_vector(reg_class(fn, operand->reg));
}

static inline bool is_scalar(const Function *fn, const Operand *operand)
{
	return is_reg(operand) && reg_is_sgpr(fn, operand->reg);
}

static inline Subreg dword_subreg(unsigned dword)
{
	return subreg_at(32 * dword, 32);
}

static inline Operand killed_operand(Reg reg)
{
	return reg_operand(reg, NO_SUBREG, FLAG_KILL);
}

/* Another read of the same value.  It keeps no flag but an `undef` that it cannot do without. */
Operand read_again(const Function *fn, const Operand *operand);
/* As read_again, of part `subreg` of a register's or an immediate's value. */
Operand read_part(const Function *fn, const Operand *operand, Subreg subreg);
/* As read_again, of the whole register whichever part `operand` names. */
Operand read_whole(const Function *fn, const Operand *operand);

/* Whether another operand of its instruction reads the same register. */
bool is_read_elsewhere_in_instr(const Operand *operand);
/* For a new instruction that reads in `operand`'s stead.  The kill stays if no read follows. */
Operand read_ahead(const Operand *operand);

/* As read_part, through a copy to a register of `part_class` if `operand` is virtual. */
Operand extract_part(Cursor cursor, const Operand *operand, Subreg subreg, RegClass part_class);

/*
 * BUILD for a vector instruction, given only the operands that can be registers.  Modifiers, clamp
 * and the like are zero.
 */
#define BUILD_PLAIN(cursor, opcode, ...)                                                           \
	build_plain(cursor, opcode, (const Operand[]){ __VA_ARGS__ })
Instr *build_plain(Cursor cursor, Opcode opcode, const Operand *values);

/* Defines `result` from its two halves of `half_bits` each. */
Instr *build_pair(Cursor cursor, Reg result, Operand low, Operand high, unsigned half_bits);

/* Gives a REG_SEQUENCE one more input. */
void append_dword(Instr *sequence, Reg value, unsigned dword);

/* A new 32-bit VGPR with `half` in its low bits and nothing defined in the rest. */
Reg widen_half(Cursor cursor, Operand half);

/* `source` as V_READFIRSTLANE_B32 can read it: not in an AGPR, and at least 32 bits wide. */
Operand readable_by_lane(Cursor cursor, Operand source);

/* Defines the scalar `result` as what the first active lane holds in `source`, of any width. */
void build_first_lane(Cursor cursor, Reg result, const Operand *source);

/* Narrows a virtual register until the part that `operand` names lies in `wanted`. */
bool operand_constrain(Function *fn, const Operand *operand, RegClass wanted);

#endif
