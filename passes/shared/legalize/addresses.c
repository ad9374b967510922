/*
 * Addresses, descriptors and callees that have ended up in VGPRs.  A scalar address is known to be
 * uniform.  A descriptor or a callee may really differ from lane to lane, and needs a loop unless
 * the instruction has a form that takes the address from VGPRs.
 */
#include "mir/encoding.h"
#include "passes/shared/lane_mask.h"
#include "passes/shared/legalize/encodings.h"
#include "passes/shared/moves.h"
#include "passes/shared/waterfall.h"

/* ---- Global and scratch memory ---- */

static void erase_if_unused(const Function *fn, Reg reg)
{
	if (!reg_first_real_use(fn, reg))
		instr_erase(reg_definition(fn, reg));
}

RULE(BANK_PASSES, use_vector_address,
     "switch a global or scratch access to the form whose whole address is in VGPRs");
static Verdict use_vector_address(Pass *pass, Instr *instr)
{
	const Operand *base = instr_named(instr, NAME_saddr),
		      *offset = instr_named(instr, NAME_vaddr);
	const Opcode global = opcode_related(instr->opcode, RELATION_global_vaddr);
	const Opcode opcode =
		global ? global : opcode_related(instr->opcode, RELATION_scratch_sv_from_ss);
	int64_t value;

	if (!opcode || !opcode_has_operand(opcode, NAME_vaddr))
		return DECLINE(pass, "%s has no such form", describe_opcode(pass, instr->opcode));
	if (offset && (!is_reg(offset) || !operand_constant(pass->fn, offset, &value) || value))
		return DECLINE(pass, "the vector offset %s is not known to be zero",
			       describe_operand(pass, offset));

	instr_set_opcode(instr, opcode);
	if (!offset)
		return APPLIED;

	const Reg zero = offset->reg;

	if (offset == instr_named(instr, NAME_vaddr)) {
		operand_replace(offset, *base);
		instr_remove_operand(instr, operand_index(base));
	} else {
		instr_remove_operand(instr, operand_index(offset));
	}
	if (instr_named_imm(instr, NAME_cpol) & CACHE_POLICY_SCALE_OFFSET)
		operand_set_imm(instr_named(instr, NAME_cpol),
				instr_named_imm(instr, NAME_cpol) & ~CACHE_POLICY_SCALE_OFFSET);
	erase_if_unused(pass->fn, zero);
	return APPLIED;
}

void legalize_flat_address(Pass *pass, Instr *instr)
{
	if (needs_scalar(instr_named(instr, NAME_saddr)))
		TRY(pass, use_vector_address, instr);
}

/* ---- Buffers on gfx6 and gfx7, which can add a 64-bit address from VGPRs ---- */

/* The last dword of a descriptor for plain memory. */
static int64_t plain_descriptor_format(const Subtarget *target)
{
	enum { OLD_FORMAT = 0xf << 12, TRANSLATED = 1 << 24, UNCACHED = 2 << 27 };
	enum { FORMAT_32_FLOAT = 22 << 12, RESOURCE_LEVEL = 1 << 24, RAW_BOUNDS = 3 << 28 };

	if (target->generation >= GFX10)
		return FORMAT_32_FLOAT | RESOURCE_LEVEL | RAW_BOUNDS;
	if (target->os != OS_AMDHSA || target->generation == GFX9)
		return OLD_FORMAT;
	return OLD_FORMAT | TRANSLATED | (target->generation == GFX8 ? UNCACHED : 0);
}

static Reg build_scalar_constant(Cursor cursor, RegClass reg_class, int64_t value)
{
	const Reg reg = reg_create(cursor.block->function, reg_class);

	BUILD(cursor, move_opcode_for(reg_class), def_operand(reg), imm_operand(value));
	return reg;
}

/* Leaves a descriptor based at zero in its place, and gives the base that it had. */
static Operand take_descriptor_base(Pass *pass, const Operand *descriptor)
{
	const Cursor cursor = cursor_before(descriptor->parent);
	const int64_t format = plain_descriptor_format(pass->target);
	const Operand base = extract_part(cursor, descriptor, SUB_sub0_sub1, CLASS_VReg_64);
	const Reg zero = build_scalar_constant(cursor, CLASS_SReg_64, 0);
	const Reg size = build_scalar_constant(cursor, CLASS_SGPR_32, 0);
	const Reg flags = build_scalar_constant(cursor, CLASS_SGPR_32, format);
	const Reg plain = reg_create(pass->fn, CLASS_SGPR_128);

	BUILD(cursor, OP_REG_SEQUENCE, def_operand(plain), use_operand(zero),
	      imm_operand(SUB_sub0_sub1), use_operand(size), imm_operand(SUB_sub2),
	      use_operand(flags), imm_operand(SUB_sub3));
	operand_set_reg(descriptor, plain);
	operand_set_subreg(descriptor, NO_SUBREG);
	return base;
}

static void add_base_to_address(Pass *pass, Instr *instr)
{
	Function *fn = pass->fn;
	const Cursor cursor = cursor_before(instr);
	const Operand *address = instr_named(instr, NAME_vaddr);
	const Reg low = reg_create(fn, CLASS_VGPR_32), high = reg_create(fn, CLASS_VGPR_32);
	const Reg sum = reg_create(fn, CLASS_VReg_64);
	const Reg carry = reg_create(fn, lane_mask_class(pass->target));
	const Reg overflow = reg_create(fn, lane_mask_class(pass->target));
	const Operand base = take_descriptor_base(pass, instr_named(instr, NAME_srsrc));

	BUILD_PLAIN(cursor, OP_V_ADD_CO_U32_e64, def_operand(low), def_operand(carry),
		    read_part(fn, &base, SUB_sub0), read_part(fn, address, SUB_sub0));
	BUILD_PLAIN(cursor, OP_V_ADDC_U32_e64, def_operand(high),
		    reg_operand(overflow, NO_SUBREG, FLAG_DEF | FLAG_DEAD),
		    read_part(fn, &base, SUB_sub1), read_part(fn, address, SUB_sub1),
		    killed_operand(carry));
	build_pair(cursor, sum, use_operand(low), use_operand(high), 32);
	operand_set_reg(address, sum);
	operand_set_subreg(address, NO_SUBREG);
}

static void make_base_the_address(Pass *pass, Instr *instr, Opcode addr64)
{
	Function *fn = pass->fn;
	const Operand base = take_descriptor_base(pass, instr_named(instr, NAME_srsrc));
	const Reg address = reg_create(fn, CLASS_VReg_64);

	build_pair(cursor_before(instr), address, read_part(fn, &base, SUB_sub0),
		   read_part(fn, &base, SUB_sub1), 32);
	operand_set_flags(instr_named(instr, NAME_srsrc), FLAG_KILL | FLAG_UNDEF, false);
	instr_insert_operand(instr, (unsigned)opcode_operand_index(addr64, NAME_vaddr),
			     use_operand(address));
	instr_set_opcode(instr, addr64);
	instr_reinsert(instr, instr->block, instr);
}

RULE(BANK_PASSES, use_addr64,
     "take a buffer's base from VGPRs with ADDR64, to spare a waterfall loop");
static Verdict use_addr64(Pass *pass, Instr *instr)
{
	const CallingConvention convention = pass->fn->ir.convention;
	const Opcode addr64 = opcode_related(instr->opcode, RELATION_addr64);
	const bool has_address = opcode_has_operand(instr->opcode, NAME_vaddr);

	if (convention != CONVENTION_C && convention != CONVENTION_KERNEL)
		return DECLINE(pass, "a shader's descriptor holds more than a base address");
	if (has_address && !opcode_related(instr->opcode, RELATION_if_addr64))
		return DECLINE(pass, "vaddr is taken by an index or an offset");
	if (!has_address && pass->target->generation >= GFX8)
		return DECLINE(pass, "only gfx6 and gfx7 have ADDR64");
	if (!has_address && !addr64)
		return DECLINE(pass, "%s has no ADDR64 form", describe_opcode(pass, instr->opcode));

	if (has_address)
		add_base_to_address(pass, instr);
	else
		make_base_the_address(pass, instr, addr64);
	return APPLIED;
}

/* ---- Loops ---- */

static void loop_over_operands(Pass *pass, Instr *instr, OperandName one, OperandName other)
{
	const Operand *candidates[] = { instr_named(instr, one), instr_named(instr, other) };
	Waterfall loop = { .first = instr, .instr = instr, .last = instr };

	for (size_t i = 0; i < COUNT_OF(candidates); i++)
		if (needs_scalar(candidates[i]))
			loop.operands[loop.operand_count++] = candidates[i];
	if (loop.operand_count)
		build_waterfall(pass, &loop);
}

static void loop_over_operand(Pass *pass, Instr *first, const Operand *operand, Instr *last)
{
	if (needs_scalar(operand))
		build_waterfall(pass, &(Waterfall){ first, operand->parent, last, { operand }, 1 });
}

void legalize_descriptors(Pass *pass, Instr *instr)
{
	static const OperandName image_descriptors[] = { NAME_srsrc, NAME_rsrc, NAME_ssamp,
							 NAME_samp };

	if (instr_is(instr, TRAIT_mubuf) || instr_is(instr, TRAIT_mtbuf)) {
		if (needs_scalar(instr_named(instr, NAME_srsrc)))
			TRY(pass, use_addr64, instr);
		loop_over_operands(pass, instr, NAME_srsrc, NAME_soffset);
	} else if (instr_is(instr, TRAIT_mimg) || instr_is(instr, TRAIT_vimage) ||
		   instr_is(instr, TRAIT_vsample)) {
		for (size_t i = 0; i < COUNT_OF(image_descriptors); i++)
			loop_over_operand(pass, instr, instr_named(instr, image_descriptors[i]),
					  instr);
	}
}

static bool copies_result_of(const Instr *copy, const Instr *call)
{
	return copy && instr_is_copy(copy) && instr_find_def(call, copy->operands[1].reg);
}

/* Arguments and results are in physical registers, so their copies go round the loop as well. */
void legalize_callee(Pass *pass, Instr *call)
{
	Instr *first = call->previous, *last = call->next;

	while (first && first->opcode != OP_ADJCALLSTACKUP)
		first = first->previous;
	while (last && last->opcode != OP_ADJCALLSTACKDOWN)
		last = last->next;
	if (!first || !last)
		first = last = call;
	while (copies_result_of(last->next, call))
		last = last->next;
	loop_over_operand(pass, first, &call->operands[0], last);
}
