/* Buffers on gfx6 and gfx7, which can add a 64-bit address from VGPRs to a descriptor's base. */
#include "passes/shared/lane_mask.h"
#include "passes/shared/legalize/operands.h"
#include "passes/shared/moves.h"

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

void legalize_buffer_base(Pass *pass, Instr *instr)
{
	if (needs_scalar(instr_named(instr, NAME_srsrc)))
		TRY(pass, use_addr64, instr);
}
