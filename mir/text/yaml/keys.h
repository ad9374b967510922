/* Everything that a machine function's document says outside its body. */
#ifndef MIR_TEXT_YAML_KEYS_H
#define MIR_TEXT_YAML_KEYS_H

#include "mir/text/ir/metadata_nodes.h"
#include "mir/text/yaml/schema.h"

enum { REGISTER_FLAG_WHOLE_WAVE = 1 };

typedef struct {
	Loc loc;
	uint32_t id;
	Scalar class_name, preferred;
	VECTOR(uint8_t) flags;
} RegisterEntry;

typedef VECTOR(RegisterEntry) RegisterEntries;

typedef struct {
	Scalar physical, virtual;
} LiveInEntry;

typedef struct {
	Reg reg;
	DebugVariable debug;
} EntryValue;

typedef struct {
	Loc loc;
	uint32_t block, offset, flags;
	Scalar callee;
	const Instr *call; /* what `block` and `offset` named on load */
} CalledGlobal;

typedef VECTOR(CalledGlobal) CalledGlobals;

typedef struct {
	uint32_t from_instr, from_operand, to_instr, to_operand, subreg;
} DebugSubstitution;

typedef struct {
	Loc loc;
	uint32_t id;
	Scalar value;
	uint64_t alignment;
	bool is_target_specific;
} PoolConstant;

typedef struct {
	Loc loc;
	uint32_t id;
	ScalarList blocks;
} JumpTable;

typedef struct {
	uint8_t kind;
	VECTOR(JumpTable) entries;
} JumpTables;

/* Function has its own properties, frame and info; those here serve reading and printing. */
struct FunctionText {
	Loc loc;
	Scalar name;
	uint64_t alignment;
	uint32_t properties;
	bool states_no_phis, states_ssa, states_no_virtual_regs, states_fake_uses;
	bool has_fake_uses;
	bool exposes_returns_twice, has_windows_cfi, is_outlined, uses_instr_references;
	bool calls_eh_return, calls_unwind_init, has_eh_target, has_eh_scopes, has_eh_funclets;
	bool has_jump_tables;
	RegisterEntries registers;
	VECTOR(LiveInEntry) live_ins;
	Frame frame;
	VECTOR(EntryValue) entry_values;
	AnyVector call_sites; /* always empty */
	VECTOR(DebugSubstitution) substitutions;
	VECTOR(PoolConstant) constants;
	FunctionInfo info;
	Scalar scavenge_slot;
	JumpTables jump_tables;
	ScalarList metadata_nodes;
	MetadataNodes metadata;
	CalledGlobals called_globals;
	Scalar body; /* only if it was not written as a block of lines */
};

/* Describes FunctionText. */
extern const Field function_schema;

#endif
