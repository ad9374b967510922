/* The scalar instructions that take a fixed sequence on the vector unit.  See expansion.h. */
#include "passes/shared/valu/expansion.h"

/* clang-format off */

/* |x| = max(x, -x) */
#define MAGNITUDES(condition, subtract)                                                            \
	{ OP_S_ABS_I32, condition, "as the larger of the value and its negation", .steps = {       \
		{ T(0), VGPR, subtract,         { 0, X | SHARED } },                               \
		{ T(1), VGPR, OP_V_MAX_I32_e64, { X | SHARED, T(0) } } } },                        \
	{ OP_S_ABSDIFF_I32, condition, "as the larger of the value and its negation", .steps = {   \
		{ T(0), VGPR, subtract,         { X | SHARED, Y | SHARED } },                      \
		{ T(1), VGPR, subtract,         { 0, T(0) } },                                     \
		{ T(2), VGPR, OP_V_MAX_I32_e64, { T(0), T(1) } } } }

#define SHIFTED_SUM(amount)                                                                        \
	{ OP_S_LSHL##amount##_ADD_U32, ALWAYS, "as V_LSHL_ADD_U32_e64", .steps = {                 \
		{ T(0), VGPR, OP_V_LSHL_ADD_U32_e64, { X, amount, Y } } },                         \
	  .mends_at_once = true }

#define INVERTED_RESULT(scalar, plain)                                                             \
	{ OP_##scalar, ALWAYS, "as " #plain " and S_NOT_B32", .steps = {                           \
		{ T(1), SGPR, OP_##plain,   { X, Y } },                                            \
		{ T(0), SGPR, OP_S_NOT_B32, { T(1) } } },                                          \
	  .moves_next = { T(1), T(0) } }

#define INVERTED_SOURCE(scalar, plain)                                                             \
	{ OP_##scalar, ALWAYS, "as S_NOT_B32 and " #plain, .steps = {                              \
		{ T(1), SGPR_BUT_M0, OP_S_NOT_B32, { Y | EARLY } },                                \
		{ T(0), SGPR_BUT_M0, OP_##plain,   { X, T(1) } } },                                \
	  .moves_next = { T(1), T(0) } }

/* The high dwords of the sources only extend the low ones. */
#define WIDENING_PRODUCT(scalar, multiply_high)                                                    \
	{ scalar, ALWAYS, "as the two halves of one 32-bit product", .steps = {                    \
		{ T(3), VGPR, OP_EXTRACT_SUBREG,   { X, SUB_sub0 } },                              \
		{ T(4), VGPR, OP_EXTRACT_SUBREG,   { Y, SUB_sub0 } },                              \
		{ T(2), VGPR, multiply_high,       { T(4), T(3) } },                               \
		{ T(1), VGPR, OP_V_MUL_LO_U32_e64, { T(4), T(3) } },                               \
		{ T(0), UNALIGNED_PAIR, OP_REG_SEQUENCE, { T(1), T(2) } } } }

/*
 * A dword without a set bit answers all ones, so the smaller unsigned answer is the right one.
 * `add` puts 32 on the answer for the `far` dword, and must leave all ones as they are.
 */
#define BIT_SEARCH(scalar, condition, search, near, far, add, ...)                                 \
	{ scalar, condition, "as the nearer of the answers for both halves", .steps = {            \
		{ T(0), SAME_BANK, OP_EXTRACT_SUBREG, { X, SUB_sub0 } },                           \
		{ T(1), SAME_BANK, OP_EXTRACT_SUBREG, { X, SUB_sub1 } },                           \
		{ T(2), VGPR, search,           { T(0) } },                                        \
		{ T(3), VGPR, search,           { T(1) } },                                        \
		{ T(4), VGPR, add,              { far, 32, __VA_ARGS__ } },                        \
		{ T(5), VGPR, OP_V_MIN_U32_e64, { T(4), near } } } }

#define BIT_SEARCHES(condition, ...)                                                               \
	BIT_SEARCH(OP_S_FF1_I32_B64, condition, OP_V_FFBL_B32_e32, T(2), T(3), __VA_ARGS__),       \
	BIT_SEARCH(OP_S_FLBIT_I32_B64, condition, OP_V_FFBH_U32_e32, T(3), T(2), __VA_ARGS__)

const Expansion expansions[] = {
	MAGNITUDES(IF_CARRYLESS_SUMS, OP_V_SUB_U32_e32),
	MAGNITUDES(ALWAYS, OP_V_SUB_CO_U32_e32),

	SHIFTED_SUM(1), SHIFTED_SUM(2), SHIFTED_SUM(3), SHIFTED_SUM(4),

	INVERTED_RESULT(S_NAND_B32, S_AND_B32),
	INVERTED_RESULT(S_NOR_B32, S_OR_B32),
	INVERTED_SOURCE(S_ANDN2_B32, S_AND_B32),
	INVERTED_SOURCE(S_ORN2_B32, S_OR_B32),

	/* ~(x ^ y) = ~x ^ y, so a scalar source can be inverted where it is. */
	{ OP_S_XNOR_B32, IF_X_IS_SCALAR, "as S_XOR_B32 and S_NOT_B32", .steps = {
		{ T(0), SGPR, OP_S_NOT_B32, { X } },
		{ T(1), SGPR, OP_S_XOR_B32, { T(0), Y } } },
	  .moves_next = { T(1) } },
	{ OP_S_XNOR_B32, IF_Y_IS_SCALAR, "as S_XOR_B32 and S_NOT_B32", .steps = {
		{ T(0), SGPR, OP_S_NOT_B32, { Y } },
		{ T(1), SGPR, OP_S_XOR_B32, { X, T(0) } } },
	  .moves_next = { T(1) } },
	{ OP_S_XNOR_B32, ALWAYS, "as S_XOR_B32 and S_NOT_B32", .steps = {
		{ T(0), SGPR, OP_S_XOR_B32, { X, Y } },
		{ T(1), SGPR, OP_S_NOT_B32, { T(0) } } },
	  .moves_next = { T(1), T(0) } },

	{ OP_S_CVT_HI_F32_F16, IF_TRUE16, "as V_CVT_F32_F16_t16_e64 of the high half", .steps = {
		{ T(0), VGPR, OP_COPY,                  { X } },
		{ T(1), VGPR, OP_V_CVT_F32_F16_t16_e64, { T(0) | HI16 } } } },
	{ OP_S_CVT_HI_F32_F16, ALWAYS, "as V_CVT_F32_F16_fake16_e64 of the high half", .steps = {
		{ T(0), VGPR, OP_V_LSHRREV_B32_e64,        { 16, X } },
		{ T(1), VGPR, OP_V_CVT_F32_F16_fake16_e64, { T(0) } } } },

	/* The letters say which half of X, then of Y, goes into the result. */
	{ OP_S_PACK_LL_B32_B16, ALWAYS, "half by half", .steps = {
		{ T(1), VGPR, OP_V_MOV_B32_e32,     { 0xffff } },
		{ T(2), VGPR, OP_V_AND_B32_e64,     { T(1) | KILLED, X | EARLY } },
		{ T(0), VGPR, OP_V_LSHL_OR_B32_e64, { Y, 16, T(2) | KILLED } } } },
	{ OP_S_PACK_LH_B32_B16, ALWAYS, "half by half", .steps = {
		{ T(1), VGPR, OP_V_MOV_B32_e32,     { 0xffff } },
		{ T(0), VGPR, OP_V_BFI_B32_e64,     { T(1) | KILLED, X, Y } } } },
	{ OP_S_PACK_HL_B32_B16, ALWAYS, "half by half", .steps = {
		{ T(1), VGPR, OP_V_LSHRREV_B32_e64, { 16, X | EARLY } },
		{ T(0), VGPR, OP_V_LSHL_OR_B32_e64, { Y, 16, T(1) | KILLED } } } },
	{ OP_S_PACK_HH_B32_B16, ALWAYS, "half by half", .steps = {
		{ T(2), VGPR, OP_V_LSHRREV_B32_e64, { 16, X | EARLY } },
		{ T(1), VGPR, OP_V_MOV_B32_e32,     { 0xffff0000 } },
		{ T(0), VGPR, OP_V_AND_OR_B32_e64,  { Y, T(1) | KILLED, T(2) | KILLED } } } },

	/* The product of the two high dwords lies wholly beyond 64 bits. */
	{ OP_S_MUL_U64, IF_NO_WIDE_PRODUCT, "as four 32-bit products", .steps = {
		{ T(3),  VGPR, OP_EXTRACT_SUBREG,   { X, SUB_sub0 } },
		{ T(4),  VGPR, OP_EXTRACT_SUBREG,   { Y, SUB_sub0 } },
		{ T(5),  VGPR, OP_EXTRACT_SUBREG,   { X, SUB_sub1 } },
		{ T(6),  VGPR, OP_EXTRACT_SUBREG,   { Y, SUB_sub1 } },
		{ T(7),  VGPR, OP_V_MUL_LO_U32_e64, { T(4), T(5) } },
		{ T(8),  VGPR, OP_V_MUL_LO_U32_e64, { T(6), T(3) } },
		{ T(9),  VGPR, OP_V_MUL_HI_U32_e64, { T(4), T(3) } },
		{ T(1),  VGPR, OP_V_MUL_LO_U32_e64, { T(4), T(3) } },
		{ T(10), VGPR, OP_V_ADD_U32_e32,    { T(7), T(8) } },
		{ T(2),  VGPR, OP_V_ADD_U32_e32,    { T(10), T(9) } },
		{ T(0),  PAIR, OP_REG_SEQUENCE,     { T(1), T(2) } } } },
	WIDENING_PRODUCT(OP_S_MUL_U64_U32_PSEUDO, OP_V_MUL_HI_U32_e64),
	WIDENING_PRODUCT(OP_S_MUL_I64_I32_PSEUDO, OP_V_MUL_HI_I32_e64),

	/* V_BCNT adds the count to its second source. */
	{ OP_S_BCNT1_I32_B64, ALWAYS, "as the sum of the counts of both halves", .steps = {
		{ T(2), SAME_BANK, OP_EXTRACT_SUBREG, { X, SUB_sub0 } },
		{ T(3), SAME_BANK, OP_EXTRACT_SUBREG, { X, SUB_sub1 } },
		{ T(0), VGPR, OP_V_BCNT_U32_B32_e64,  { T(2), 0 } },
		{ T(1), VGPR, OP_V_BCNT_U32_B32_e64,  { T(3), T(0) } } } },

	BIT_SEARCHES(IF_CARRYLESS_SUMS, OP_V_ADD_U32_e64, CLAMP),
	BIT_SEARCHES(ALWAYS, OP_V_OR_B32_e64),
};

/* clang-format on */

const size_t expansion_count = COUNT_OF(expansions);
