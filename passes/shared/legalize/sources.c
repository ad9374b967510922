/*
 * The sources of arithmetic.  A vector instruction takes VGPRs nearly everywhere, and scalar values
 * only as far as the constant bus goes.  Where only a scalar can stand, instruction selection has
 * found the value uniform, so any active lane holds it.
 */
#include "passes/shared/commute.h"
#include "passes/shared/legality.h"
#include "passes/shared/legalize/encodings.h"
#include "passes/shared/moves.h"

/* ---- A vector where a scalar must be ---- */

/* Reads every dword of the register, so that the operand can keep its subregister index. */
static void read_whole_from_first_lane(Function *fn, const Operand *operand)
{
	const Cursor cursor = cursor_before(operand->parent);
	const RegClass own = reg_class(fn, operand->reg);
	const unsigned dwords = class_bits(own) / 32;
	const Reg result = reg_create(fn, class_in_bank(&fn->target, own, BANK_SGPR));
	const Operand source = readable_by_lane(cursor, read_whole(fn, operand));

	if (dwords <= 1) {
		BUILD(cursor, OP_V_READFIRSTLANE_B32, def_operand(result), source);
	} else {
		Instr *sequence = BUILD(cursor, OP_REG_SEQUENCE, def_operand(result));

		for (unsigned i = 0; i < dwords; i++) {
			const Reg part = reg_create(fn, CLASS_SGPR_32);

			BUILD(cursor_before(sequence), OP_V_READFIRSTLANE_B32, def_operand(part),
			      read_part(fn, &source, dword_subreg(i)));
			instr_append(sequence, use_operand(part));
			instr_append(sequence, imm_operand(dword_subreg(i)));
		}
	}
	operand_set_reg(operand, result);
}

/* The lane reads after `earlier` run for the same lanes as `instr`, so they take its token. */
static void share_convergence_token(const Instr *instr, const Instr *earlier)
{
	for_each_operand (operand, instr) {
		const Instr *maker = is_use(operand)
					     ? reg_definition(instr_function(instr), operand->reg)
					     : nullptr;

		if (!maker || !instr_is(maker, TRAIT_convergence_token))
			continue;
		for (Instr *read = instr->previous; read != earlier; read = read->previous)
			if (instr_is_convergent(read))
				instr_append(read,
					     reg_operand(operand->reg, NO_SUBREG, FLAG_IMPLICIT));
	}
}

UNAVOIDABLE_RULE(BANK_PASSES, read_operand_from_first_lane,
		 "read a vector value from its first lane where only a scalar can stand");
static Verdict read_operand_from_first_lane(Pass *pass, const Operand *operand)
{
	Instr *instr = operand->parent;
	const Instr *earlier = instr->previous;
	const Reg vector = operand->reg;

	if (instr_is(instr, TRAIT_reads_lane_operands)) {
		const Reg scalar = reg_create(pass->fn, CLASS_SReg_32_XM0);

		build_first_lane(cursor_before(instr), scalar, operand);
		operand_replace(operand, use_operand(scalar));
	} else {
		read_whole_from_first_lane(pass->fn, operand);
		operand_constrain(pass->fn, operand, declared_class(operand));
	}
	share_convergence_token(instr, earlier);
	return APPLIED_AS(pass, "%s must be scalar, and %s is a vector",
			  describe_place(pass, instr, operand_index(operand)),
			  describe_reg(pass, vector));
}

static void legalize_scalar_operands(Pass *pass, Instr *instr)
{
	for_each_operand (operand, instr)
		if (needs_scalar(operand))
			TRY_WITH(pass, read_operand_from_first_lane, instr, pass, operand);
}

/* ---- Anything else where a VGPR must be ---- */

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

/* ---- VOP3: scalars in any source, first come, first served ---- */

enum { SOURCE_LIMIT = 3 };

typedef struct {
	const Operand *items[SOURCE_LIMIT];
	unsigned count;
} Sources;

static Sources sources_of(const Instr *instr)
{
	static const OperandName names[SOURCE_LIMIT] = { NAME_src0, NAME_src1, NAME_src2 };
	Sources sources = {};

	for (unsigned i = 0; i < SOURCE_LIMIT; i++) {
		const Operand *source = instr_named(instr, names[i]);

		if (source)
			sources.items[sources.count++] = source;
	}
	return sources;
}

/* The scalar that is served before the others: one that cannot move, or that is read twice. */
static Reg favoured_scalar(const Instr *instr, const Sources *sources)
{
	const Reg implicit = implicit_scalar_source(instr);

	if (implicit)
		return implicit;
	for (unsigned i = 0; i < sources->count; i++)
		if (is_reg(sources->items[i]) && class_is_sgpr(declared_class(sources->items[i])))
			return sources->items[i]->reg;
	for (unsigned i = 0; i < sources->count; i++)
		if (is_scalar(instr_function(instr), sources->items[i]) &&
		    is_read_elsewhere_in_instr(sources->items[i]))
			return sources->items[i]->reg;
	return NO_REG;
}

static bool repeats_earlier(const Sources *sources, unsigned index)
{
	for (unsigned i = 0; i < index; i++)
		if (operand_equal(sources->items[i], sources->items[index]))
			return true;
	return false;
}

static void legalize_long_encoding(Pass *pass, Instr *instr)
{
	const Sources sources = sources_of(instr);
	const Reg favoured = favoured_scalar(instr, &sources);
	int room = (int)subtarget_constant_bus_limit(pass->target, instr->opcode) - !!favoured;
	bool takes_literal = subtarget_has(pass->target, FEATURE_vop3_literal);

	for (unsigned i = 0; i < sources.count; i++) {
		const Operand *source = sources.items[i];

		if (is_scalar(pass->fn, source) && source->reg != favoured &&
		    !repeats_earlier(&sources, i)) {
			if (room-- <= 0 && !class_is_sgpr(declared_class(source)))
				move_to_vgpr(pass, source, bus_is_full);
		} else if (!is_reg(source) && !operand_is_inline_in_place(source)) {
			/* As in llc, a literal uses up its turn even if it has to move. */
			if (room-- <= 0 || !takes_literal)
				move_to_vgpr(pass, source, no_literal);
			takes_literal = false;
		}
	}
	if (instr->opcode == OP_V_FMAC_F32_e64 && sources.count == SOURCE_LIMIT &&
	    !is_vector(pass->fn, sources.items[2]))
		move_to_vgpr(pass, sources.items[2], needs_vgpr);
}

void legalize_operands(Pass *pass, Instr *instr)
{
	if (instr_is(instr, TRAIT_flat))
		legalize_flat_address(pass, instr);
	else if (instr->opcode == OP_SI_CALL_ISEL)
		legalize_callee(pass, instr);
	else if (instr_is(instr, TRAIT_bank_neutral))
		legalize_join(pass, instr);
	else
		legalize_descriptors(pass, instr);
	legalize_scalar_operands(pass, instr);
	if (instr_is(instr, TRAIT_vop2) || instr_is(instr, TRAIT_vopc))
		legalize_short_encoding(pass, instr);
	else if (instr_is(instr, TRAIT_vop3))
		legalize_long_encoding(pass, instr);
}

/* ---- Register halves: a 16-bit value fills a whole SGPR, but half a VGPR ---- */

void legalize_operand_width(Instr *instr, unsigned index)
{
	Function *fn = instr_function(instr);
	const Operand *operand = &instr->operands[index];

	if (!subtarget_uses_true16(&fn->target) || !is_use(operand) || !is_virtual(operand) ||
	    !reg_is_vgpr(fn, operand->reg) || !class_is_vector(declared_class(operand)))
		return;

	const unsigned has = class_bits(operand_class(fn, operand));
	const unsigned takes = class_bits(declared_class(operand));

	if (takes == 16 && has > 16) {
		operand_set_subreg(operand, subreg_compose(operand->subreg, SUB_lo16));
	} else if (takes == 32 && has == 16) {
		operand_set_reg(operand, widen_half(cursor_before(instr), read_again(fn, operand)));
		operand_set_subreg(operand, NO_SUBREG);
	}
}

void legalize_operand_widths(Instr *instr)
{
	for (unsigned i = 1; i < instr->operand_count; i++)
		legalize_operand_width(instr, i);
}

/* ---- The last word ---- */

static const char *crowding(const Instr *instr, const Operand *source)
{
	const Objection objection = operand_objection(instr, operand_index(source), source);

	if (objection == OBJECTION_CONSTANT_BUS)
		return bus_is_full;
	return objection == OBJECTION_NO_LITERAL || objection == OBJECTION_SECOND_LITERAL ||
			       (objection == OBJECTION_WIDE_LITERAL &&
				operand_type(source) != TYPE_literal_f64)
		       ? no_literal
		       : nullptr;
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

	const Sources sources = instr_is(instr, TRAIT_valu) ? sources_of(instr) : (Sources){};

	for (unsigned i = sources.count; i--;) {
		const Operand *source = sources.items[i];
		const char *reason =
			class_is_vector(declared_class(source)) && !is_vector(pass->fn, source)
				? crowding(instr, source)
				: nullptr;

		if (reason)
			move_to_vgpr(pass, source, reason);
	}
}
