#include "mir/text/syntax/spelling.h"

#include "mir/support/nearest.h"

const Spelling instr_flag_spellings[] = {
	SPELL("frame-setup", INSTR_FRAME_SETUP),
	SPELL("frame-destroy", INSTR_FRAME_DESTROY),
	SPELL("nnan", INSTR_NO_NANS),
	SPELL("ninf", INSTR_NO_INFINITIES),
	SPELL("nsz", INSTR_NO_SIGNED_ZEROS),
	SPELL("arcp", INSTR_ALLOW_RECIPROCAL),
	SPELL("contract", INSTR_CONTRACT),
	SPELL("afn", INSTR_APPROXIMATE),
	SPELL("reassoc", INSTR_REASSOCIATE),
	SPELL("nuw", INSTR_NO_UNSIGNED_WRAP),
	SPELL("nsw", INSTR_NO_SIGNED_WRAP),
	SPELL("exact", INSTR_EXACT),
	SPELL("nofpexcept", INSTR_NO_FP_EXCEPTION),
	SPELL("nomerge", INSTR_NO_MERGE),
	SPELL("unpredictable", INSTR_UNPREDICTABLE),
	SPELL("noconvergent", INSTR_NOT_CONVERGENT),
	SPELL("nneg", INSTR_NON_NEGATIVE),
	SPELL("disjoint", INSTR_DISJOINT),
	SPELL("nusw", INSTR_NO_UNSIGNED_SIGNED_WRAP),
	SPELL("samesign", INSTR_SAME_SIGN),
	SPELL("inbounds", INSTR_IN_BOUNDS),
	SPELL("lr-split", INSTR_LIVE_RANGE_SPLIT),
	SPELLINGS_END,
};

const Spelling operand_flag_spellings[] = {
	SPELL("implicit-def", FLAG_IMPLICIT | FLAG_DEF),
	SPELL("implicit", FLAG_IMPLICIT),
	SPELL("def", FLAG_DEF),
	SPELL("internal", FLAG_INTERNAL),
	SPELL("dead", FLAG_DEAD),
	SPELL("killed", FLAG_KILL),
	SPELL("undef", FLAG_UNDEF),
	SPELL("early-clobber", FLAG_EARLY_CLOBBER),
	SPELL("renamable", FLAG_RENAMABLE),
	SPELL("debug-use", FLAG_DEBUG),
	SPELLINGS_END,
};

const Spelling target_flag_spellings[] = {
	SPELL("amdgpu-gotprel", 1),
	SPELL("amdgpu-gotprel32-lo", 2),
	SPELL("amdgpu-gotprel32-hi", 3),
	SPELL("amdgpu-gotprel64", 4),
	SPELL("amdgpu-rel32-lo", 5),
	SPELL("amdgpu-rel32-hi", 6),
	SPELL("amdgpu-rel64", 7),
	SPELL("amdgpu-abs32-lo", 9),
	SPELL("amdgpu-abs32-hi", 10),
	SPELL("amdgpu-abs64", 11),
	SPELLINGS_END,
};

const Spelling memory_flag_spellings[] = {
	SPELL("volatile", MEMORY_VOLATILE),
	SPELL("non-temporal", MEMORY_NON_TEMPORAL),
	SPELL("dereferenceable", MEMORY_DEREFERENCEABLE),
	SPELL("invariant", MEMORY_INVARIANT),
	SPELL("\"amdgpu-noclobber\"", MEMORY_NO_CLOBBER),
	SPELL("\"amdgpu-last-use\"", MEMORY_LAST_USE),
	SPELL("\"amdgpu-cooperative\"", MEMORY_COOPERATIVE),
	SPELL("load", MEMORY_LOAD),
	SPELL("store", MEMORY_STORE),
	SPELLINGS_END,
};

const Spelling ordering_spellings[] = {
	SPELL("unordered", ORDERING_UNORDERED),
	SPELL("monotonic", ORDERING_MONOTONIC),
	SPELL("acquire", ORDERING_ACQUIRE),
	SPELL("release", ORDERING_RELEASE),
	SPELL("acq_rel", ORDERING_ACQUIRE_RELEASE),
	SPELL("seq_cst", ORDERING_SEQUENTIAL),
	SPELLINGS_END,
};

const Spelling bank_spellings[] = {
	SPELL("_", REGISTER_BANK_NONE),	   SPELL("sgpr", REGISTER_BANK_SGPR),
	SPELL("vgpr", REGISTER_BANK_VGPR), SPELL("agpr", REGISTER_BANK_AGPR),
	SPELL("vcc", REGISTER_BANK_VCC),   SPELLINGS_END,
};

const Spelling target_index_spellings[] = {
	SPELL("amdgpu-constdata-start", 0),	SPELL("amdgpu-scratch-rsrc-dword0", 1),
	SPELL("amdgpu-scratch-rsrc-dword1", 2), SPELL("amdgpu-scratch-rsrc-dword2", 3),
	SPELL("amdgpu-scratch-rsrc-dword3", 4), SPELLINGS_END,
};

/* Predicates have the numbers that LLVM IR gives them. */
const Spelling integer_predicate_spellings[] = {
	SPELL("eq", 32),  SPELL("ne", 33),  SPELL("ugt", 34), SPELL("uge", 35),
	SPELL("ult", 36), SPELL("ule", 37), SPELL("sgt", 38), SPELL("sge", 39),
	SPELL("slt", 40), SPELL("sle", 41), SPELLINGS_END,
};

const Spelling float_predicate_spellings[] = {
	SPELL("false", 0), SPELL("oeq", 1),  SPELL("ogt", 2),  SPELL("oge", 3),	 SPELL("olt", 4),
	SPELL("ole", 5),   SPELL("one", 6),  SPELL("ord", 7),  SPELL("uno", 8),	 SPELL("ueq", 9),
	SPELL("ugt", 10),  SPELL("uge", 11), SPELL("ult", 12), SPELL("ule", 13), SPELL("une", 14),
	SPELL("true", 15), SPELLINGS_END,
};

Str spelling_of(const Spelling *table, uint32_t value)
{
	for_each_spelling (entry, table)
		if (entry->value == value)
			return entry->name;
	return STR("");
}

Str spelling_nearest(const Spelling *table, Str name)
{
	Nearest nearest = { .wanted = name };

	for_each_spelling (entry, table)
		nearest_offer(&nearest, entry->name);
	return nearest.best;
}

void put_spelled_flags(Buffer *out, const Spelling *table, uint32_t flags)
{
	for (const Spelling *flag = table; flags && flag->name.size; flag++) {
		if ((flags & flag->value) != flag->value)
			continue;
		put_str(out, flag->name);
		put_char(out, ' ');
		flags &= ~flag->value;
	}
}
