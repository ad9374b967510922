#include "mir/interpret/layout.h"

#include "mir/interpret/constants.h"

static bool is_null(Reg reg)
{
	return reg == NO_REG || regs_overlap(reg, REG_SGPR_NULL64);
}

static bool physical_is_vector(Reg reg)
{
	return class_has_vector_registers(physical_class(reg));
}

enum { WORD_UNUSED, WORD_SCALAR, WORD_VECTOR };

static void mark_words(uint16_t *marks, Reg reg)
{
	const unsigned first = physical_first_half(reg), end = first + physical_half_count(reg);

	for (unsigned word = first / 2; 2 * word < end; word++)
		marks[word] = physical_is_vector(reg) ? WORD_VECTOR : WORD_SCALAR;
}

/* In the order of the words, so that each tuple's cells are adjacent. */
static void lay_out_physical(Layout *layout, Arena *arena)
{
	uint16_t *words = ARENA_ARRAY(arena, uint16_t, PHYSICAL_WORD_COUNT);

	mark_words(words, REG_EXEC);
	mark_words(words, REG_VCC);
	mark_words(words, REG_SCC);
	mark_words(words, REG_M0);
	for_each_block (block, layout->fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_physical(operand))
					mark_words(words, operand->reg);
	for (unsigned word = 0; word < PHYSICAL_WORD_COUNT; word++)
		if (words[word] != WORD_UNUSED) {
			vector_push(arena, &layout->physical_cells,
				    (PhysicalCell){ (uint16_t)word, words[word] == WORD_VECTOR });
			words[word] = (uint16_t)layout->cell_count++;
		}
	layout->cell_of_word = words;
}

void layout_init(Layout *layout, Arena *arena, const Function *fn)
{
	*layout = (Layout){ .fn = fn,
			    .cell_of_virtual = ARENA_ARRAY(arena, uint32_t, fn->regs.count) };
	lay_out_physical(layout, arena);
	for (uint32_t number = 0; number < fn->regs.count; number++) {
		const VirtualReg *reg = &fn->regs.items[number];

		layout->cell_of_virtual[number] = layout->cell_count;
		if (reg->mentions)
			layout->cell_count += divide_up(class_bits(reg->reg_class), 32);
	}
	layout->exec = layout_place(layout, subtarget_exec(&fn->target), NO_SUBREG);
	layout->vcc = layout_place(layout, subtarget_vcc(&fn->target), NO_SUBREG);
	layout->scc = layout_place(layout, REG_SCC, NO_SUBREG);
}

Place layout_add(Layout *layout, Place model)
{
	model.half = 2 * layout->cell_count;
	layout->cell_count += divide_up(model.bits, 32);
	return model;
}

static Place virtual_place(const Layout *layout, Reg reg)
{
	const RegClass class = reg_class(layout->fn, reg);
	Place place = { 2 * layout->cell_of_virtual[reg_number(reg)], (uint16_t)class_bits(class),
			class_has_vector_registers(class) ? STORAGE_VECTOR : STORAGE_SCALAR };

	if (class == CLASS_VReg_1)
		place.storage = STORAGE_BOOLEAN;
	return place;
}

static Place physical_place(const Layout *layout, Reg reg)
{
	const unsigned half = physical_first_half(reg);
	const uint16_t bits = reg == REG_SCC ? 1 : (uint16_t)(16 * physical_half_count(reg));

	if (is_null(reg))
		return (Place){ 0, 64, STORAGE_NONE };
	return (Place){ 2 * layout->cell_of_word[half / 2] + half % 2, bits,
			physical_is_vector(reg) ? STORAGE_VECTOR : STORAGE_SCALAR };
}

Place layout_place(const Layout *layout, Reg reg, Subreg subreg)
{
	const Place whole =
		reg_is_virtual(reg) ? virtual_place(layout, reg) : physical_place(layout, reg);

	return subreg ? place_part(whole, subreg_offset(subreg), subreg_bits(subreg)) : whole;
}

/* An opcode that the processor lacks may have no class for it. */
static RegClass declared_class(const Subtarget *target, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(operand->parent->opcode, operand_index(operand));

	if (!info)
		return NO_CLASS;
	return info->classes[info->classes[target->hardware_mode] ? target->hardware_mode : 0];
}

Origin operand_origin(const Layout *layout, const Operand *operand)
{
	if (!is_reg(operand)) {
		const RegClass declared = declared_class(&layout->fn->target, operand);
		const unsigned bits = declared ? MAX(class_bits(declared), 32) : 64;

		return (Origin){ .constant = constant_value(operand, bits), .place.bits = bits };
	}

	Origin origin = place_origin(operand_place(layout, operand));

	/* EXEC is never without a value, whatever a flag says. */
	if (is_undef(operand) && !regs_overlap(operand->reg, REG_EXEC))
		origin.kind = ORIGIN_UNDEFINED;
	return origin;
}

bool operand_is_lane_mask(const Operand *operand)
{
	const OperandInfo *info = opcode_operand(operand->parent->opcode, operand_index(operand));

	if (!info)
		return is_physical(operand) && regs_overlap(operand->reg, REG_VCC) &&
		       instr_is(operand->parent, TRAIT_valu);
	for (unsigned mode = 1; mode < HARDWARE_MODE_COUNT; mode++)
		if (class_is_sgpr(info->classes[mode]) &&
		    class_bits(info->classes[mode]) != class_bits(info->classes[0]))
			return true;
	return false;
}
