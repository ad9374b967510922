/*
 * Every change to instructions, operands and virtual registers.  Going through these keeps the
 * lists of mentions current, and in the order that llc's would have.
 */
#ifndef MIR_EDIT_H
#define MIR_EDIT_H

#include "mir/function.h"

/* ---- Operands ---- */

/* Moves it to the end of `reg`'s uses, unless it names `reg` already.  Other fields stay. */
void operand_set_reg(const Operand *operand, Reg reg);
void operand_set_subreg(const Operand *operand, Subreg subreg);
/* Any flags but FLAG_DEF. */
void operand_set_flags(const Operand *operand, OperandFlags flags, bool on);
/* Names part `subreg` of `reg` instead, composing with the operand's own index. */
void operand_substitute(const Operand *operand, Reg reg, Subreg subreg);
/* Takes the kind, value and flags of `value`.  A tie survives only from register to register. */
void operand_replace(const Operand *operand, Operand value);

static inline void operand_set_imm(const Operand *operand, int64_t value)
{
	operand_replace(operand, imm_operand(value));
}

void operands_tie(const Operand *def, const Operand *use);
void operand_untie(const Operand *operand);

/* ---- Instructions ---- */

/* Where new instructions go, and the origin that they inherit. */
typedef struct {
	Block *block;
	Instr *before; /* nullptr for the end of the block */
	const Symbol *debug_location;
	Loc loc;
} Cursor;

static inline Cursor cursor_before(Instr *instr)
{
	return (Cursor){ instr->block, instr, instr->debug_location, instr->loc };
}

static inline Cursor cursor_after(const Instr *instr)
{
	return (Cursor){ instr->block, bundle_next(instr), instr->debug_location, instr->loc };
}

/* Any place, with the origin of `origin`. */
static inline Cursor cursor_at(Block *block, Instr *before, const Instr *origin)
{
	return (Cursor){ block, before, origin->debug_location, origin->loc };
}

static inline Cursor cursor_without_debug_location(Cursor cursor)
{
	cursor.debug_location = nullptr;
	return cursor;
}

/* An instruction with no operands at all, and room for `capacity`.  Passes want mir/build.h. */
Instr *instr_create(Cursor cursor, Opcode opcode, unsigned capacity);

/*
 * Adds an operand, an explicit one ahead of the implicit registers, and ties it or marks it early
 * clobber as the opcode says.  This and the next three move operands: pointers to them go stale.
 */
void instr_append(Instr *instr, Operand operand);
/* Adds an operand at `index`, with no regard to the opcode. */
void instr_insert_operand(Instr *instr, unsigned index, Operand operand);
void instr_remove_operand(Instr *instr, unsigned index);
/* Adds the opcode's implicit definitions and uses. */
void instr_append_implicit_operands(Instr *instr);
void instr_truncate_operands(Instr *instr, unsigned count);

/* The operands stay as they are. */
static inline void instr_set_opcode(Instr *instr, Opcode opcode)
{
	instr->opcode = opcode;
}

/* Changes the opcode and drops the trailing operands that it has no place for. */
void instr_narrow_to(Instr *instr, Opcode opcode);

/* In wave32, rewrites an implicit $vcc as $vcc_lo. */
void instr_fit_implicit_vcc(Instr *instr);

/* Unlinks it.  Its memory, `previous` and `next` stay readable. */
void instr_erase(Instr *instr);
/* Erases the bundle that starts at `first`, or just `first` if it is in none. */
void bundle_erase(Instr *first);

/* Its operands keep their places among their registers' mentions. */
void instr_move(Instr *instr, Block *block, Instr *before);
/* As instr_move, but its operands become their registers' newest mentions. */
void instr_reinsert(Instr *instr, Block *block, Instr *before);

/* ---- Virtual registers ---- */

Reg reg_create(Function *fn, RegClass reg_class);
/* A new register of the same class, bank and type. */
Reg reg_clone(Function *fn, Reg original);

static inline void reg_set_class(Function *fn, Reg virtual, RegClass new_class)
{
	reg_info(fn, virtual)->reg_class = new_class;
}

/* Narrows the class to lie within `bound`.  NO_CLASS, and no change, if they share no subclass. */
RegClass reg_constrain(Function *fn, Reg virtual, RegClass bound);

void reg_clear_kills(Function *fn, Reg reg);

/* Rewrites every mention of the virtual register `from`, definitions included. */
void reg_replace(Function *fn, Reg from, Reg to);

#endif
