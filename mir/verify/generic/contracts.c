/* The generic instructions of GlobalISel, whose registers have types in place of classes. */
#include "mir/verify/generic/rules.h"

#include <inttypes.h>

typedef enum {
	ANY,
	SCALAR,
	POINTER,
	ANY_VECTOR,
	SCALABLE,
	ELEMENT,
	POINTERS,
	NUMBERS,
	NOT_POINTER,
	/* The rest are not registers. */
	IMMEDIATE,
	INTEGER,
	FLOAT,
	BLOCK,
	TABLE,
	POOL,
	MASK,
} Sort;

static const struct {
	char wanted[40];
	OperandKind kind;
} sorts[] = {
	[SCALAR] = { .wanted = "a scalar type" },
	[POINTER] = { .wanted = "a pointer type" },
	[ANY_VECTOR] = { .wanted = "a vector type" },
	[SCALABLE] = { .wanted = "a scalable vector type" },
	[ELEMENT] = { .wanted = "a scalar or pointer type" },
	[POINTERS] = { .wanted = "a pointer or a vector of them" },
	[NUMBERS] = { .wanted = "a scalar or a vector of them" },
	[NOT_POINTER] = { .wanted = "a type other than a pointer" },
	[IMMEDIATE] = { "an immediate", OPERAND_IMM },
	[INTEGER] = { "a typed integer such as i32 1", OPERAND_TYPED_INTEGER },
	[FLOAT] = { "a typed float such as float 1.0", OPERAND_TYPED_FLOAT },
	[BLOCK] = { "a block", OPERAND_BLOCK },
	[TABLE] = { "a jump table", OPERAND_JUMP_TABLE },
	[POOL] = { "a constant pool entry", OPERAND_CONSTANT_POOL },
	[MASK] = { "a shuffle mask", OPERAND_SHUFFLE_MASK },
};

enum { SORTED_OPERANDS = 4 };

typedef struct {
	uint8_t sorts[SORTED_OPERANDS];
	InstrCheck *rule;
} Contract;

/* What an opcode asks beyond the equal types that its description declares. */
static const Contract contracts[OP_G_UBFX + 1] = {
	[OP_G_ASSERT_SEXT] = { { ANY, ANY, IMMEDIATE }, asserts_extension },
	[OP_G_ASSERT_ZEXT] = { { ANY, ANY, IMMEDIATE }, asserts_extension },
	[OP_G_ASSERT_ALIGN] = { { ANY, ANY, IMMEDIATE }, asserts_alignment },
	[OP_G_CONSTANT] = { { ELEMENT, INTEGER }, holds_constant },
	[OP_G_FCONSTANT] = { { ELEMENT, FLOAT }, holds_constant },
	[OP_G_VSCALE] = { { ANY, INTEGER }, scales },
	[OP_G_STEP_VECTOR] = { { SCALABLE, INTEGER }, steps },
	[OP_G_PHI] = { { ANY }, joins_equal_types },

	[OP_G_BITCAST] = { { ANY }, changes_type_alone },
	[OP_G_INTTOPTR] = { { POINTERS, NUMBERS }, keeps_element_count },
	[OP_G_PTRTOINT] = { { NUMBERS, POINTERS }, keeps_element_count },
	[OP_G_ADDRSPACE_CAST] = { { POINTERS, POINTERS }, changes_address_space },
	[OP_G_SEXT] = { { NUMBERS, NUMBERS }, widens },
	[OP_G_ZEXT] = { { NUMBERS, NUMBERS }, widens },
	[OP_G_ANYEXT] = { { NUMBERS, NUMBERS }, widens },
	[OP_G_FPEXT] = { { NUMBERS, NUMBERS }, widens },
	[OP_G_TRUNC] = { { NUMBERS, NUMBERS }, narrows },
	[OP_G_TRUNC_SSAT_S] = { { NUMBERS, NUMBERS }, narrows },
	[OP_G_TRUNC_SSAT_U] = { { NUMBERS, NUMBERS }, narrows },
	[OP_G_TRUNC_USAT_U] = { { NUMBERS, NUMBERS }, narrows },
	[OP_G_FPTRUNC] = { { NUMBERS, NUMBERS }, narrows },
	[OP_G_LROUND] = { { NOT_POINTER, NOT_POINTER }, keeps_element_count },
	[OP_G_LLROUND] = { { NOT_POINTER, NOT_POINTER }, keeps_element_count },
	[OP_G_SEXT_INREG] = { { ANY, ANY, IMMEDIATE }, counts_bits_within },

	[OP_G_PTR_ADD] = { { POINTERS, POINTERS, NUMBERS }, offsets_pointer },
	[OP_G_PTRMASK] = { { POINTERS, ANY, NUMBERS }, keeps_element_count },
	[OP_G_SELECT] = { { ANY }, selects },
	[OP_G_ICMP] = { { ANY }, keeps_element_count },
	[OP_G_FCMP] = { { ANY }, keeps_element_count },
	[OP_G_SCMP] = { { NUMBERS, NUMBERS }, orders },
	[OP_G_UCMP] = { { NUMBERS, NUMBERS }, orders },
	[OP_G_IS_FPCLASS] = { { NUMBERS, NUMBERS, IMMEDIATE }, tests_class },
	[OP_G_SMIN] = { .sorts = { NUMBERS } },
	[OP_G_SMAX] = { .sorts = { NUMBERS } },
	[OP_G_UMIN] = { .sorts = { NUMBERS } },
	[OP_G_UMAX] = { .sorts = { NUMBERS } },
	[OP_G_BSWAP] = { { ANY }, swaps_bytes },
	[OP_G_SBFX] = { .sorts = { ELEMENT } },
	[OP_G_UBFX] = { .sorts = { ELEMENT } },
	[OP_G_SHL] = { { ANY }, shifts },
	[OP_G_LSHR] = { { ANY }, shifts },
	[OP_G_ASHR] = { { ANY }, shifts },
	[OP_G_ROTL] = { { ANY }, shifts },
	[OP_G_ROTR] = { { ANY }, shifts },

	[OP_G_MERGE_VALUES] = { { ELEMENT, ELEMENT }, merges },
	[OP_G_UNMERGE_VALUES] = { { ANY }, unmerges },
	[OP_G_BUILD_VECTOR] = { { ANY_VECTOR, ELEMENT }, builds_vector },
	[OP_G_BUILD_VECTOR_TRUNC] = { { ANY_VECTOR, ELEMENT }, builds_vector_narrowing },
	[OP_G_CONCAT_VECTORS] = { { ANY_VECTOR, ANY_VECTOR }, concatenates },
	[OP_G_EXTRACT] = { { ANY, ANY, IMMEDIATE }, extracts_bits },
	[OP_G_INSERT] = { { ANY, ANY, ANY, IMMEDIATE }, inserts_bits },
	[OP_G_EXTRACT_SUBVECTOR] = { { ANY_VECTOR, ANY_VECTOR, IMMEDIATE }, extracts_subvector },
	[OP_G_INSERT_SUBVECTOR] = { { ANY_VECTOR, ANY, ANY_VECTOR, IMMEDIATE }, inserts_subvector },
	[OP_G_EXTRACT_VECTOR_ELT] = { { ELEMENT, ANY_VECTOR }, indexes_element },
	[OP_G_INSERT_VECTOR_ELT] = { { ANY_VECTOR, ANY, ELEMENT }, indexes_element },
	[OP_G_SHUFFLE_VECTOR] = { { ANY_VECTOR, ANY_VECTOR, ANY, MASK }, shuffles },
	[OP_G_SPLAT_VECTOR] = { { SCALABLE, ELEMENT }, splats },
	[OP_G_VECREDUCE_SEQ_FADD] = { .sorts = { SCALAR, SCALAR, ANY_VECTOR } },
	[OP_G_VECREDUCE_SEQ_FMUL] = { .sorts = { SCALAR, SCALAR, ANY_VECTOR } },

	[OP_G_LOAD] = { { ANY, POINTER }, loads },
	[OP_G_SEXTLOAD] = { { ANY, POINTER }, loads_extending },
	[OP_G_ZEXTLOAD] = { { ANY, POINTER }, loads_extending },
	[OP_G_STORE] = { { ANY, POINTER }, stores },
	[OP_G_MEMCPY] = { { POINTER, POINTER }, copies_memory },
	[OP_G_MEMCPY_INLINE] = { { POINTER, POINTER }, copies_memory },
	[OP_G_MEMMOVE] = { { POINTER, POINTER }, copies_memory },
	[OP_G_MEMSET] = { { POINTER }, fills_memory },
	[OP_G_BZERO] = { { POINTER }, fills_memory },
	[OP_G_PREFETCH] = { { POINTER }, prefetches },
	[OP_G_DYN_STACKALLOC] = { .sorts = { POINTER, SCALAR, IMMEDIATE } },
	[OP_G_CONSTANT_POOL] = { .sorts = { POINTER, POOL } },
	[OP_G_PTRAUTH_GLOBAL_VALUE] = { .sorts = { ANY, POINTER } },

	[OP_G_BR] = { .sorts = { BLOCK } },
	[OP_G_BRCOND] = { .sorts = { ANY, BLOCK } },
	[OP_G_JUMP_TABLE] = { .sorts = { POINTER, TABLE } },
	[OP_G_BRJT] = { .sorts = { POINTER, TABLE, NOT_POINTER } },
	[OP_G_UBSANTRAP] = { { IMMEDIATE }, traps },
	[OP_G_INTRINSIC] = { { ANY }, calls_intrinsic },
	[OP_G_INTRINSIC_W_SIDE_EFFECTS] = { { ANY }, calls_intrinsic },
	[OP_G_INTRINSIC_CONVERGENT] = { { ANY }, calls_intrinsic },
	[OP_G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS] = { { ANY }, calls_intrinsic },
};

static const Contract *contract_of(Opcode opcode)
{
	static const Contract reduction = { .sorts = { SCALAR } };

	return opcode >= OP_G_VECREDUCE_FADD && opcode <= OP_G_VECREDUCE_UMIN ? &reduction
									      : &contracts[opcode];
}

bool expect_type(Verifier *verifier, const Operand *operand, ValueType wanted)
{
	if (type_equal(value_type_of(verifier, operand), wanted))
		return true;
	complain_of(verifier, operand, "the type %s", type_text(verifier, wanted));
	return false;
}

void expect_range(Verifier *verifier, const Operand *operand, int64_t lowest, int64_t highest)
{
	if (!is_imm(operand) || operand->imm < lowest || operand->imm > highest)
		complain_of(verifier, operand, "an immediate from %" PRId64 " to %" PRId64, lowest,
			    highest);
}

static bool type_is_of_sort(ValueType type, Sort sort)
{
	const bool points = type.kind == VALUE_POINTER;

	switch (sort) {
	case SCALAR:
		return !type.elements && !points;
	case POINTER:
		return !type.elements && points;
	case ANY_VECTOR:
		return type.elements;
	case SCALABLE:
		return type.scalable;
	case ELEMENT:
		return !type.elements;
	case POINTERS:
		return points;
	case NUMBERS:
		return !points;
	default:
		return type.elements || !points;
	}
}

static bool has_sorts(Verifier *verifier, const Instr *instr, const Contract *contract)
{
	bool all = true;

	for (unsigned i = 0; i < SORTED_OPERANDS; i++) {
		const Sort sort = contract->sorts[i];

		if (sort == ANY)
			continue;

		const Operand *operand = &instr->operands[i];

		if (operand->kind != sorts[sort].kind ||
		    (is_reg(operand) && !type_is_of_sort(value_type_of(verifier, operand), sort))) {
			complain_of(verifier, operand, "%s", sorts[sort].wanted);
			all = false;
		}
	}
	return all;
}

/* Operands that the opcode declares with the same type variable have the same type. */
static bool has_declared_types(Verifier *verifier, const Instr *instr)
{
	const Operand *examples[TYPE_VARIABLE_COUNT] = {};
	bool all = true;

	for_each_operand (operand, instr) {
		const int variable =
			type_variable(opcode_operand_type(instr->opcode, operand_index(operand)));
		const bool is_typed = variable != NO_TYPE_VARIABLE;

		if (is_physical(operand) ||
		    (is_typed && value_type_of(verifier, operand).kind == VALUE_NONE)) {
			complain_of(verifier, operand, "a virtual register with a type");
			all = false;
		} else if (is_typed && examples[variable]) {
			all &= expect_type(verifier, operand,
					   value_type_of(verifier, examples[variable]));
		} else if (is_typed) {
			examples[variable] = operand;
		}
	}
	return all;
}

void check_generic_instr(Verifier *verifier, const Instr *instr)
{
	const Contract *contract = contract_of(instr->opcode);

	if (has_property(verifier, PROPERTY_SELECTED))
		complain(verifier, instr->loc, "%s is generic, but the function is marked selected",
			 opcode_text(verifier, instr));
	if (has_declared_types(verifier, instr) && has_sorts(verifier, instr, contract) &&
	    contract->rule)
		contract->rule(verifier, instr);
}
