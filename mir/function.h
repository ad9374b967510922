/* A machine function: its blocks and virtual registers.  One arena owns everything in it. */
#ifndef MIR_FUNCTION_H
#define MIR_FUNCTION_H

#include "mir/frame.h"
#include "mir/function_info.h"
#include "mir/instr.h"
#include "mir/target/subtarget.h"

/* Branch probabilities are fractions of PROBABILITY_ONE. */
constexpr uint32_t PROBABILITY_ONE = 1U << 31;
constexpr uint32_t PROBABILITY_UNKNOWN = UINT32_MAX;

typedef struct {
	Block *block;
	uint32_t probability;
} Successor;

typedef struct {
	Reg reg;
	Loc loc;
	LaneMask lanes;
} BlockLiveIn;

typedef VECTOR(Block *) BlockList;
typedef VECTOR(Instr *) InstrList;
typedef VECTOR(const Operand *) OperandList;

typedef enum {
	BLOCK_ADDRESS_TAKEN = 1 << 0,
	BLOCK_LANDING_PAD = 1 << 1,
	BLOCK_ASM_BRANCH_TARGET = 1 << 2,
} BlockFlag;

struct Block {
	Block *previous, *next; /* in layout order */
	Function *function;
	Instr *first, *last;
	VECTOR(Successor) successors;
	BlockList predecessors;
	VECTOR(BlockLiveIn) live_ins;
	Str ir_name;	 /* what is printed after "bb.N.", if anything */
	Str ir_number;	 /* an unnamed IR block, as printed in the parentheses */
	Str attributes;	 /* the rest of the parentheses, as printed */
	uint32_t number; /* dense and never reused; blocks that a pass adds are out of order */
	uint32_t flags;	 /* BlockFlag */
	uint32_t call_frame_size;
	Loc loc;
};

typedef enum : uint8_t {
	REGISTER_BANK_NONE,
	REGISTER_BANK_SGPR,
	REGISTER_BANK_VGPR,
	REGISTER_BANK_AGPR,
	REGISTER_BANK_VCC
} RegisterBank;

typedef struct {
	/* Definitions, newest first, then uses as they were added.  llc's output shows it. */
	Operand *mentions;
	Str name;
	uint32_t written_number; /* in the input, plus one; 0 if it has a name or a pass made it */
	ValueType type;		 /* of a generic register */
	Reg preferred;
	Loc loc;	    /* where it was first mentioned */
	RegClass reg_class; /* NO_CLASS for a generic register */
	RegisterBank bank;  /* of a generic register */
	bool is_wwm;
	bool may_have_kills; /* false spares reg_clear_kills the walk */
} VirtualReg;

typedef struct {
	Reg physical, virtual;
} FunctionLiveIn;

typedef enum {
	PROPERTY_SSA = 1 << 0,
	PROPERTY_NO_PHIS = 1 << 1,
	PROPERTY_NO_VIRTUAL_REGS = 1 << 2,
	PROPERTY_TRACKS_LIVENESS = 1 << 3,
	PROPERTY_LEGALIZED = 1 << 4,
	PROPERTY_BANKS_SELECTED = 1 << 5,
	PROPERTY_SELECTED = 1 << 6,
	PROPERTY_FAILED_SELECTION = 1 << 7,
	PROPERTY_FAILS_VERIFICATION = 1 << 8,
	PROPERTY_TRACKS_DEBUG_VALUES = 1 << 9,
} Property;

/* The keys that no pass reads.  mir/text defines it. */
typedef struct FunctionText FunctionText;

struct Function {
	Arena arena;
	Str name;
	Loc loc;
	uint32_t properties; /* Property */
	Subtarget target;
	Block *first_block, *last_block;
	uint32_t block_count, instr_count; /* one more than the highest block number and id */
	VECTOR(VirtualReg) regs;
	VECTOR(FunctionLiveIn) live_ins;
	IrFunction ir;
	Frame frame;
	FunctionInfo info;
	FunctionText *text;
};

Function *function_create(void);
void function_destroy(Function *fn);

#define for_each_block(block, fn) for (Block *block = (fn)->first_block; block; block = block->next)
#define for_each_block_reverse(block, fn)                                                          \
	for (Block *block = (fn)->last_block; block; block = block->previous)

/* These visit the members of a bundle one by one. */
#define for_each_instr(instr, block) for (Instr *instr = (block)->first; instr; instr = instr->next)
#define for_each_instr_reverse(instr, block)                                                       \
	for (Instr *instr = (block)->last; instr; instr = instr->previous)

#define for_each_phi(phi, block)                                                                   \
	for (Instr *phi = (block)->first; phi && instr_is_phi(phi); phi = phi->next)

/* The body may erase or move `instr`.  What it inserts after `instr` is not visited. */
#define for_each_instr_safe(instr, block)                                                          \
	for (Instr *instr = (block)->first, *instr##_following;                                    \
	     instr && (instr##_following = instr->next, true); instr = instr##_following)

static inline Function *instr_function(const Instr *instr)
{
	return instr->block->function;
}

static inline const Subtarget *instr_target(const Instr *instr)
{
	return &instr->block->function->target;
}

/* Each is nullptr if the block has no such instruction. */
Instr *block_first_non_phi(const Block *block);
Instr *block_first_terminator(const Block *block);

bool block_has_successor(const Block *block, const Block *successor);

/* ---- Virtual registers ---- */

/* Valid until the next register is created. */
static inline VirtualReg *reg_info(const Function *fn, Reg virtual)
{
	return &fn->regs.items[reg_number(virtual)];
}

/* Of a virtual or a physical register.  NO_CLASS for a generic one. */
static inline RegClass reg_class(const Function *fn, Reg reg)
{
	return reg_is_virtual(reg) ? reg_info(fn, reg)->reg_class : physical_class(reg);
}

static inline bool reg_is_sgpr(const Function *fn, Reg reg)
{
	return class_is_sgpr(reg_class(fn, reg));
}

static inline bool reg_is_vgpr(const Function *fn, Reg reg)
{
	return class_is_vgpr(reg_class(fn, reg));
}

static inline bool reg_is_agpr(const Function *fn, Reg reg)
{
	return class_is_agpr(reg_class(fn, reg));
}

/* The class of the part that a register operand names. */
static inline RegClass operand_class(const Function *fn, const Operand *operand)
{
	return class_of_part(reg_class(fn, operand->reg), operand->subreg);
}

/* Physical registers have no list of mentions: to these loops they look unmentioned. */
static inline const Operand *reg_first_mention(const Function *fn, Reg reg)
{
	return reg_is_virtual(reg) ? reg_info(fn, reg)->mentions : nullptr;
}

/* `mention`, or the first after it, that has none of `flags`. */
static inline const Operand *skip_mentions(const Operand *mention, OperandFlags flags)
{
	while (mention && mention->flags & flags)
		mention = mention->next_mention;
	return mention;
}

/* The body must not change the list.  Take a copy with reg_real_uses for that. */
#define for_each_mention(operand, fn, reg)                                                         \
	for (const Operand *operand = reg_first_mention(fn, reg); operand;                         \
	     operand = operand->next_mention)
#define for_each_def(operand, fn, reg)                                                             \
	for (const Operand *operand = reg_first_mention(fn, reg); operand && is_def(operand);      \
	     operand = operand->next_mention)
#define for_each_use(operand, fn, reg)                                                             \
	for (const Operand *operand = skip_mentions(reg_first_mention(fn, reg), FLAG_DEF);         \
	     operand; operand = operand->next_mention)
/* A real use is one outside debug instructions. */
#define for_each_real_use(operand, fn, reg)                                                        \
	for (const Operand *operand = reg_first_real_use(fn, reg); operand;                        \
	     operand = skip_mentions(operand->next_mention, FLAG_DEBUG))

static inline const Operand *reg_first_real_use(const Function *fn, Reg reg)
{
	return skip_mentions(reg_first_mention(fn, reg), FLAG_DEF | FLAG_DEBUG);
}

/* nullptr unless there is exactly one. */
const Operand *reg_only_real_use(const Function *fn, Reg reg);
/* The one instruction that really uses `reg`, however many times; else nullptr. */
Instr *reg_only_real_user(const Function *fn, Reg reg);
OperandList reg_real_uses(Arena *arena, const Function *fn, Reg reg);

/* In SSA form, the definition.  nullptr for a physical register, or one only read as undef. */
static inline Instr *reg_definition(const Function *fn, Reg reg)
{
	const Operand *first = reg_first_mention(fn, reg);

	return first && is_def(first) ? first->parent : nullptr;
}

/* As reg_definition, but nullptr if several instructions define the register. */
Instr *reg_only_definition(const Function *fn, Reg reg);

#endif
