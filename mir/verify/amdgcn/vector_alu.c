/* What the encodings of vector arithmetic can express: the constant bus, and special cases. */
#include "mir/verify/amdgcn/checks.h"

enum { MOST_SOURCES = 4 };

/* What one instruction reads over the constant bus. */
typedef struct {
	const Operand *scalars[MOST_SOURCES + 1];
	unsigned scalar_count;
	const Operand *literal;
} BusReads;

static void read_scalar(BusReads *reads, const Operand *scalar)
{
	for (unsigned i = 0; i < reads->scalar_count; i++)
		if (is_implicit(scalar) ? regs_overlap(reads->scalars[i]->reg, scalar->reg)
					: reads->scalars[i]->reg == scalar->reg)
			return;
	reads->scalars[reads->scalar_count++] = scalar;
}

static void read_source(Verifier *verifier, BusReads *reads, const Operand *source)
{
	if (is_reg(source)) {
		if (register_uses_constant_bus(verifier->fn, source))
			read_scalar(reads, source);
	} else if (is_literal(source)) {
		if (!reads->literal)
			reads->literal = source;
		else if (!operand_equal(source, reads->literal))
			complain_of(verifier, source,
				    "an inline constant, as the one literal is %s",
				    operand_text(verifier, reads->literal));
	}
}

static const Operand *first_implicit_scalar(const Instr *instr)
{
	for (unsigned i = opcode_operand_count(instr->opcode); i < instr->operand_count; i++) {
		const Operand *operand = &instr->operands[i];
		const Reg reg = is_use(operand) ? operand->reg : NO_REG;

		if (reg == REG_VCC || reg == REG_VCC_LO || reg == REG_VCC_HI || reg == REG_M0 ||
		    reg == REG_FLAT_SCR)
			return operand;
	}
	return nullptr;
}

static void report_crowded_bus(Verifier *verifier, const Instr *instr, const BusReads *reads,
			       unsigned limit)
{
	Buffer list = {};

	for (unsigned i = 0; i < reads->scalar_count; i++)
		put_format(&list, "%s%s", i ? ", " : "", operand_text(verifier, reads->scalars[i]));
	if (reads->literal)
		put_format(&list, ", %s", operand_text(verifier, reads->literal));

	/* Selection leaves these to si-fix-sgpr-copies. */
	const bool is_unmended =
		has_property(verifier, PROPERTY_SSA) &&
		(instr->opcode == OP_V_WRITELANE_B32 || first_implicit_scalar(instr));

	(is_unmended ? forgive : complain)(
		verifier, instr->loc, "%s reads the constant bus %u times (%.*s); %s allows %u",
		opcode_text(verifier, instr), reads->scalar_count + (reads->literal != nullptr),
		STR_ARG(list), processor_text(verifier), limit);
	buffer_release(&list);
}

static void check_constant_bus(Verifier *verifier, const Instr *instr)
{
	static const OperandName names[][MOST_SOURCES] = {
		{ NAME_src0, NAME_src1, NAME_src2 },
		{ NAME_src0X, NAME_vsrc1X, NAME_src0Y, NAME_vsrc1Y },
	};
	const bool is_dual = !opcode_has_operand(instr->opcode, NAME_src0);
	const unsigned limit = subtarget_constant_bus_limit(verifier->target, instr->opcode);
	const Operand *implicit = first_implicit_scalar(instr);
	BusReads reads = { .literal = instr_named(instr, NAME_imm) };

	for (unsigned i = 0; i < (is_dual ? 4U : 3U); i++) {
		const Operand *source = instr_named(instr, names[is_dual][i]);

		if (source)
			read_source(verifier, &reads, source);
	}
	if (implicit)
		read_scalar(&reads, implicit);
	if (reads.scalar_count + (reads.literal != nullptr) > limit)
		report_crowded_bus(verifier, instr, &reads, limit);
	else if (reads.literal && instr_is(instr, TRAIT_vop3) &&
		 !subtarget_has(verifier->target, FEATURE_vop3_literal))
		complain_of(verifier, reads.literal,
			    "an inline constant: VOP3 has no literal on %s",
			    processor_text(verifier));
}

/* V_WRITELANE_B32 gets $m0 and constants for free. */
static void check_lane_write(Verifier *verifier, const Instr *instr)
{
	const unsigned limit = subtarget_constant_bus_limit(verifier->target, instr->opcode);
	BusReads reads = {};

	for (unsigned i = 0; i < 2; i++) {
		const Operand *source = instr_named(instr, i ? NAME_src1 : NAME_src0);

		if (is_reg(source) && source->reg != REG_M0 &&
		    register_uses_constant_bus(verifier->fn, source))
			read_scalar(&reads, source);
	}
	if (reads.scalar_count > limit)
		report_crowded_bus(verifier, instr, &reads, limit);
}

static void check_division_scale(Verifier *verifier, const Instr *instr)
{
	const Operand *scaled = instr_named(instr, NAME_src0);
	const Operand *divisor = instr_named(instr, NAME_src1);
	const Operand *dividend = instr_named(instr, NAME_src2);

	if (is_reg(scaled) && is_reg(divisor) && is_reg(dividend) && scaled->reg != divisor->reg &&
	    scaled->reg != dividend->reg)
		complain_of(verifier, scaled, "the same register as src1 or src2");
	/* The scalar result takes the bits in which other instructions keep abs. */
	for_each_operand (operand, instr)
		if (operand_type(operand) == TYPE_modifiers && operand->imm & MODIFIER_ABS)
			complain_of(verifier, operand, "no abs (2), which this encoding lacks");
}

/* The register that $m0 indexes is an extra implicit operand; a written one is read as well. */
static void check_indexed_move(Verifier *verifier, const Instr *instr)
{
	const bool writes = opcode_def_count(instr->opcode) == 0;
	const unsigned extra = opcode_full_operand_count(instr->opcode);
	const Operand *base = instr_named(instr, writes ? NAME_vdst : NAME_src0);

	if (instr->operand_count <= extra + writes) {
		complain(verifier, instr->loc,
			 "%s does not name the tuple that it indexes; expected %s",
			 opcode_text(verifier, instr),
			 writes ? "a tied implicit-def and implicit use" : "an implicit use");
		return;
	}

	const Operand *tuple = &instr->operands[extra + writes];

	if (writes && (!is_def(tuple - 1) || tuple->tie != extra + 1))
		complain_of(verifier, tuple, "a use tied to an implicit-def just before it");
	else if (!is_use(tuple) || !is_reg(base) ||
		 (is_physical(base) ? !is_physical(tuple) || tuple->reg == base->reg ||
					      !physical_contains(tuple->reg, base->reg)
				    : !base->subreg || tuple->reg != base->reg))
		complain_of(verifier, tuple, "a use of a tuple that holds %s",
			    operand_text(verifier, base));
}

/* From gfx12 a packed 32-bit operation gets only the low half of a scalar pair. */
static void check_packed_scalars(Verifier *verifier, const Instr *instr)
{
	for_each_operand (source, instr) {
		const Operand *modifiers = source_modifiers(instr, operand_index(source));

		if (modifiers && is_reg(source) && reg_is_sgpr(verifier->fn, source->reg) &&
		    modifiers->imm & (MODIFIER_OP_SEL | MODIFIER_OP_SEL_HI))
			complain_of(verifier, modifiers, "no op_sel bit (4, 8) for a scalar on %s",
				    processor_text(verifier));
	}
}

static void check_accumulator_write(Verifier *verifier, const Instr *instr)
{
	const Operand *source = instr_named(instr, NAME_src0);

	if (is_reg(source) && reg_is_sgpr(verifier->fn, source->reg) &&
	    !subtarget_has(verifier->target, FEATURE_gfx90a_insts))
		complain_of(verifier, source, "a VGPR or a constant before gfx90a");
}

void check_vector_instr(Verifier *verifier, const Instr *instr)
{
	const Opcode opcode = instr->opcode;

	if (opcode == OP_V_WRITELANE_B32)
		check_lane_write(verifier, instr);
	else
		check_constant_bus(verifier, instr);
	if (instr_is(instr, TRAIT_sdwa))
		check_sdwa(verifier, instr);
	if (opcode_has_operand(opcode, NAME_dpp_ctrl))
		check_dpp_control(verifier, instr);
	if (opcode == OP_V_DIV_SCALE_F32_e64 || opcode == OP_V_DIV_SCALE_F64_e64)
		check_division_scale(verifier, instr);
	if (instr_is(instr, TRAIT_indexed_move))
		check_indexed_move(verifier, instr);
	if (instr_is(instr, TRAIT_packed_f32) && verifier->target->generation >= GFX12)
		check_packed_scalars(verifier, instr);
	if (opcode == OP_V_ACCVGPR_WRITE_B32_e64)
		check_accumulator_write(verifier, instr);
}
