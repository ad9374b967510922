/*
 * The sources of vector arithmetic.  VGPRs can stand nearly everywhere, and scalar values only as
 * far as the constant bus goes.  What does not fit moves to a VGPR.
 */
#include "passes/shared/commute.h"
#include "passes/shared/legality.h"
#include "passes/shared/legalize/operands.h"
#include "passes/shared/moves.h"

UNAVOIDABLE_RULE(
	SOURCE_PASSES, move_operand_to_vgpr,
	"put a source in a VGPR where the encoding or the constant bus has no room for it");
static Verdict move_operand_to_vgpr(Pass *pass, const Operand *operand, const char *reason)
{
	const Cursor cursor = cursor_before(operand->parent);
	const RegClass wanted = declared_class(operand);
	const Bank bank = class_is_agpr(wanted) ? BANK_AGPR : BANK_VGPR;
	const RegClass general = class_in_bank(pass->target, wanted, bank);
	const Reg moved = reg_create(pass->fn, general);
	const Verdict verdict =
		APPLIED_AS(pass, "%s in %s: %s", describe_operand(pass, operand),
			   describe_place(pass, operand->parent, operand_index(operand)), reason);

	if (!is_reg(operand))
		BUILD_PLAIN(cursor, move_opcode_for(general), def_operand(moved), *operand);
	else
		build_copy(cursor, moved, read_ahead(operand));
	operand_replace(operand, use_operand(moved));
	reg_constrain(pass->fn, moved, wanted);
	return verdict;
}

static const char bus_is_full[] = "the constant bus is full";
static const char needs_vgpr[] = "the encoding takes only a VGPR there";
static const char no_literal[] = "there is no room for the literal";

static void move_to_vgpr(Pass *pass, const Operand *operand, const char *reason)
{
	TRY_WITH(pass, move_operand_to_vgpr, operand->parent, pass, operand, reason);
}

static Reg implicit_scalar_source(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_use(operand) && is_implicit(operand) &&
		    (regs_overlap(operand->reg, REG_VCC) || operand->reg == REG_M0 ||
		     operand->reg == REG_FLAT_SCR))
			return operand->reg;
	return NO_REG;
}

/* ---- VOP2 and VOPC: anything in src0, and a VGPR in src1 ---- */

static Operand read_moved(const Function *fn, const Operand *operand)
{
	Operand moved = read_again(fn, operand);

	moved.flags |= operand->flags & FLAG_KILL;
	return moved;
}

RULE(SOURCE_PASSES, swap_scalar_into_src0,
     "swap the sources of a 32-bit encoding, whose src1 must be a VGPR, to spare a move");
static Verdict swap_scalar_into_src0(Pass *pass, Instr *instr)
{
	const Operand *first = instr_named(instr, NAME_src0),
		      *second = instr_named(instr, NAME_src1);
	const Opcode swapped = commuted_opcode(pass->target, instr->opcode);

	if (implicit_scalar_source(instr))
		return DECLINE(pass, "the carry is on the constant bus already");
	if (!instr_is(instr, TRAIT_commutable) || !swapped)
		return DECLINE(pass, "%s has no form with its sources swapped",
			       describe_opcode(pass, instr->opcode));
	if (!is_reg(second) && !is_imm(second))
		return DECLINE(pass, "src1 is an address that is not known yet");
	if (!is_reg(first) || !register_fits_class(pass->fn, first, declared_class(second)))
		return DECLINE(pass, "src0 is not a VGPR either");

	const Operand old_first = read_moved(pass->fn, first);

	instr_set_opcode(instr, swapped);
	operand_replace(first, read_moved(pass->fn, second));
	operand_replace(second, old_first);
	return APPLIED;
}

static void legalize_short_encoding(Pass *pass, Instr *instr)
{
	const Operand *first = instr_named(instr, NAME_src0),
		      *second = instr_named(instr, NAME_src1);

	if (!first || !second || instr_is(instr, TRAIT_reads_lane_operands))
		return;
	if (implicit_scalar_source(instr) && is_scalar(pass->fn, first) &&
	    subtarget_constant_bus_limit(pass->target, instr->opcode) == 1)
		move_to_vgpr(pass, first, bus_is_full);
	if (is_reg(second) && register_fits_class(pass->fn, second, declared_class(second)))
		return;
	if (!TRY(pass, swap_scalar_into_src0, instr))
		move_to_vgpr(pass, second, needs_vgpr);
}

/* ---- VOP3: scalars in any source, while the constant bus has seats ---- */

static const OperandName source_names[] = { NAME_src0, NAME_src1, NAME_src2 };

/* How much it would cost to turn a scalar source away. */
typedef enum { CLAIM_ORDINARY, CLAIM_READ_TWICE, CLAIM_CANNOT_MOVE } Claim;

static Claim claim_of(const Operand *source)
{
	if (is_reg(source) && class_is_sgpr(declared_class(source)))
		return CLAIM_CANNOT_MOVE;
	return is_scalar(instr_function(source->parent), source) &&
			       is_read_elsewhere_in_instr(source)
		       ? CLAIM_READ_TWICE
		       : CLAIM_ORDINARY;
}

/* One seat goes to the strongest claim.  The rest are first come, first served. */
typedef struct {
	Reg reserved_for;
	int seats;
	bool takes_literal;
} Bus;

static Bus empty_bus(const Instr *instr)
{
	const Subtarget *target = instr_target(instr);
	Reg holder = implicit_scalar_source(instr);
	Claim strongest = holder ? CLAIM_CANNOT_MOVE : CLAIM_ORDINARY;

	for (size_t i = 0; i < COUNT_OF(source_names); i++) {
		const Operand *source = instr_named(instr, source_names[i]);

		if (source && claim_of(source) > strongest) {
			strongest = claim_of(source);
			holder = source->reg;
		}
	}
	return (Bus){ holder,
		      (int)subtarget_constant_bus_limit(target, instr->opcode) - (holder != NO_REG),
		      subtarget_has(target, FEATURE_vop3_literal) };
}

static bool repeats_earlier_source(const Operand *source)
{
	for (size_t i = 0; i < COUNT_OF(source_names); i++) {
		const Operand *other = instr_named(source->parent, source_names[i]);

		if (other == source)
			break;
		if (other && operand_equal(other, source))
			return true;
	}
	return false;
}

/* Why `source` cannot stay, or nullptr.  As in llc, one turned away still uses up a seat. */
static const char *board(Bus *bus, const Operand *source)
{
	if (is_reg(source)) {
		if (!is_scalar(instr_function(source->parent), source) ||
		    source->reg == bus->reserved_for || repeats_earlier_source(source))
			return nullptr;
		return bus->seats-- > 0 || claim_of(source) == CLAIM_CANNOT_MOVE ? nullptr
										 : bus_is_full;
	}
	if (operand_is_inline_in_place(source))
		return nullptr;

	const bool fits = bus->seats-- > 0 && bus->takes_literal;

	bus->takes_literal = false;
	return fits ? nullptr : no_literal;
}

static void legalize_long_encoding(Pass *pass, Instr *instr)
{
	const Operand *addend =
		instr->opcode == OP_V_FMAC_F32_e64 ? instr_named(instr, NAME_src2) : nullptr;
	Bus bus = empty_bus(instr);

	for (size_t i = 0; i < COUNT_OF(source_names); i++) {
		const Operand *source = instr_named(instr, source_names[i]);
		const char *reason = source ? board(&bus, source) : nullptr;

		if (reason)
			move_to_vgpr(pass, source, reason);
	}
	/* It is tied to the result. */
	if (addend && !is_vector(pass->fn, addend))
		move_to_vgpr(pass, addend, needs_vgpr);
}

void legalize_sources(Pass *pass, Instr *instr)
{
	if (instr_is(instr, TRAIT_vop2) || instr_is(instr, TRAIT_vopc))
		legalize_short_encoding(pass, instr);
	else if (instr_is(instr, TRAIT_vop3))
		legalize_long_encoding(pass, instr);
}

/* ---- What is still wrong once all banks are final ---- */

static const char *crowding(const Operand *source)
{
	if (!class_is_vector(declared_class(source)) ||
	    is_vector(instr_function(source->parent), source))
		return nullptr;
	switch (operand_objection(source->parent, operand_index(source), source)) {
	case OBJECTION_CONSTANT_BUS:
		return bus_is_full;
	case OBJECTION_NO_LITERAL:
	case OBJECTION_SECOND_LITERAL:
		return no_literal;
	case OBJECTION_WIDE_LITERAL:
		return operand_type(source) == TYPE_literal_f64 ? nullptr : no_literal;
	default:
		return nullptr;
	}
}

void settle_operands(Pass *pass, Instr *instr)
{
	legalize_operand_widths(instr);
	for_each_operand (operand, instr) {
		const RegClass wanted = declared_class(operand);

		if (is_def(operand) || !class_is_vector(wanted))
			continue;
		if (is_reg(operand) ? !operand_constrain(pass->fn, operand, wanted)
				    : is_imm(operand) && !type_is_source(operand_type(operand)))
			move_to_vgpr(pass, operand, needs_vgpr);
	}
	for (size_t i = COUNT_OF(source_names); instr_is(instr, TRAIT_valu) && i--;) {
		const Operand *source = instr_named(instr, source_names[i]);
		const char *reason = source ? crowding(source) : nullptr;

		if (reason)
			move_to_vgpr(pass, source, reason);
	}
}
