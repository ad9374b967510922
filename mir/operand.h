/* An operand of an instruction.  Read it freely; change it only through mir/edit.h. */
#ifndef MIR_OPERAND_H
#define MIR_OPERAND_H

#include "mir/support/buffer.h"
#include "mir/support/source.h"
#include "mir/symbol.h"
#include "mir/target/register.h"

typedef struct Operand Operand;
typedef struct Instr Instr;
typedef struct Block Block;
typedef struct Function Function;

typedef enum : uint8_t {
	OPERAND_REG,
	OPERAND_IMM,
	OPERAND_BLOCK,
	/* These use `index`, and `imm` for an offset. */
	OPERAND_FRAME_INDEX,
	OPERAND_CONSTANT_POOL,
	OPERAND_TARGET_INDEX,
	OPERAND_JUMP_TABLE,
	OPERAND_REG_MASK, /* `index` is a RegMask, unless `symbol` holds a custom one */
	/* These use `symbol`, and `imm` for an offset or a constant's low 64 bits. */
	OPERAND_GLOBAL,
	OPERAND_EXTERNAL_SYMBOL,
	OPERAND_BLOCK_ADDRESS,
	OPERAND_MC_SYMBOL,
	OPERAND_TYPED_INTEGER,
	OPERAND_TYPED_FLOAT,
	OPERAND_LIVE_OUT,
	OPERAND_METADATA,
	OPERAND_CFI,
	OPERAND_INTRINSIC,
	OPERAND_INTEGER_PREDICATE,
	OPERAND_FLOAT_PREDICATE,
	OPERAND_SHUFFLE_MASK,
	OPERAND_INSTR_REFERENCE,
	OPERAND_LANE_MASK,
} OperandKind;

/* Only register operands have flags. */
typedef enum {
	FLAG_DEF = 1 << 0,
	FLAG_IMPLICIT = 1 << 1,
	FLAG_KILL = 1 << 2,
	FLAG_DEAD = 1 << 3,
	FLAG_UNDEF = 1 << 4,
	FLAG_INTERNAL = 1 << 5, /* reads a value defined within the same bundle */
	FLAG_EARLY_CLOBBER = 1 << 6,
	FLAG_DEBUG = 1 << 7,
	FLAG_RENAMABLE = 1 << 8,
} OperandFlag;

typedef uint16_t OperandFlags;

struct Operand {
	OperandKind kind;
	uint8_t target_flags;
	OperandFlags flags;
	Subreg subreg;
	uint16_t tie; /* the index of the operand that shares its register, plus one */
	union {
		Reg reg;
		int32_t index;
	};
	Loc loc;
	Instr *parent;
	/* Both alternatives fill the union, since an initializer clears only the one it names. */
	union {
		struct {
			union {
				int64_t imm;
				Block *block;
			};
			const Symbol *symbol;
		};
		/* Among a virtual register's mentions.  The first's `previous` is the last. */
		struct {
			Operand *previous_mention, *next_mention;
		};
	};
};

static inline Operand reg_operand(Reg reg, Subreg subreg, OperandFlags flags)
{
	return (Operand){ .kind = OPERAND_REG, .reg = reg, .subreg = subreg, .flags = flags };
}

static inline Operand use_operand(Reg reg)
{
	return reg_operand(reg, NO_SUBREG, 0);
}

static inline Operand def_operand(Reg reg)
{
	return reg_operand(reg, NO_SUBREG, FLAG_DEF);
}

static inline Operand imm_operand(int64_t value)
{
	return (Operand){ .kind = OPERAND_IMM, .imm = value };
}

static inline Operand block_operand(Block *block)
{
	return (Operand){ .kind = OPERAND_BLOCK, .block = block };
}

static inline bool is_reg(const Operand *operand)
{
	return operand->kind == OPERAND_REG;
}

static inline bool is_imm(const Operand *operand)
{
	return operand->kind == OPERAND_IMM;
}

static inline bool is_frame_index(const Operand *operand)
{
	return operand->kind == OPERAND_FRAME_INDEX;
}

static inline bool is_global(const Operand *operand)
{
	return operand->kind == OPERAND_GLOBAL;
}

static inline bool is_virtual(const Operand *operand)
{
	return is_reg(operand) && reg_is_virtual(operand->reg);
}

static inline bool is_physical(const Operand *operand)
{
	return is_reg(operand) && reg_is_physical(operand->reg);
}

static inline bool is_def(const Operand *operand)
{
	return operand->flags & FLAG_DEF;
}

static inline bool is_use(const Operand *operand)
{
	return is_reg(operand) && !is_def(operand);
}

static inline bool is_implicit(const Operand *operand)
{
	return operand->flags & FLAG_IMPLICIT;
}

static inline bool is_kill(const Operand *operand)
{
	return operand->flags & FLAG_KILL;
}

static inline bool is_dead(const Operand *operand)
{
	return operand->flags & FLAG_DEAD;
}

static inline bool is_undef(const Operand *operand)
{
	return operand->flags & FLAG_UNDEF;
}

static inline bool is_tied(const Operand *operand)
{
	return operand->tie;
}

/* Writing part of a register reads it too, since the other lanes live on. */
static inline bool operand_reads(const Operand *operand)
{
	return is_reg(operand) && !(operand->flags & (FLAG_UNDEF | FLAG_INTERNAL)) &&
	       (!is_def(operand) || operand->subreg);
}

/* "$vgpr0", or "$noreg". */
static inline void put_physical(Buffer *out, Reg reg)
{
	put_char(out, '$');
	put_str(out, reg ? physical_name(reg) : STR("noreg"));
}

/* The same value in the same role: flags other than FLAG_DEF do not count. */
bool operand_equal(const Operand *a, const Operand *b);

/* Whether a register mask operand lets the call overwrite `physical`. */
bool mask_operand_clobbers(const Operand *mask, Reg physical);

#endif
