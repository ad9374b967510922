#include "mir/edit.h"

/* The one place where the const that passes see is cast away. */
static Operand *writable(const Operand *operand)
{
	return (Operand *)operand;
}

static VirtualReg *owner(const Operand *operand)
{
	return reg_info(instr_function(operand->parent), operand->reg);
}

static inline void link_mention(Operand *operand)
{
	if (!is_virtual(operand))
		return;

	VirtualReg *reg = owner(operand);
	Operand *first = reg->mentions;

	reg->may_have_kills |= is_kill(operand);
	operand->previous_mention = first ? first->previous_mention : operand;
	operand->next_mention = is_def(operand) ? first : nullptr;
	if (first && !is_def(operand))
		first->previous_mention->next_mention = operand;
	else
		reg->mentions = operand;
	if (first)
		first->previous_mention = operand;
}

static void unlink_mention(const Operand *operand)
{
	if (!is_virtual(operand))
		return;

	VirtualReg *reg = owner(operand);
	Operand *after = operand->next_mention ? operand->next_mention : reg->mentions;

	after->previous_mention = operand->previous_mention;
	if (reg->mentions == operand)
		reg->mentions = operand->next_mention;
	else
		operand->previous_mention->next_mention = operand->next_mention;
}

/* Moves an operand to a new address; it keeps its place among the mentions. */
static void relocate(Operand *to, const Operand *from)
{
	*to = *from;
	if (!is_virtual(to))
		return;

	VirtualReg *reg = owner(to);

	if (reg->mentions == from)
		reg->mentions = to;
	else
		to->previous_mention->next_mention = to;
	(to->next_mention ? to->next_mention : reg->mentions)->previous_mention = to;
}

void operand_set_reg(const Operand *operand, Reg reg)
{
	if (operand->reg == reg)
		return;
	unlink_mention(operand);
	writable(operand)->reg = reg;
	writable(operand)->flags &= ~FLAG_RENAMABLE;
	link_mention(writable(operand));
}

void operand_set_subreg(const Operand *operand, Subreg subreg)
{
	writable(operand)->subreg = subreg;
}

void operand_set_flags(const Operand *operand, OperandFlags flags, bool on)
{
	assert(!(flags & FLAG_DEF) && "definitions and uses are listed apart");
	if (!is_reg(operand))
		return;
	writable(operand)->flags = on ? operand->flags | flags : operand->flags & ~flags;
	if (is_kill(operand) && is_virtual(operand))
		owner(operand)->may_have_kills = true;
}

void operand_substitute(const Operand *operand, Reg reg, Subreg subreg)
{
	subreg = subreg_compose(subreg, operand->subreg);
	if (reg_is_physical(reg) && subreg) {
		reg = physical_part(reg, subreg);
		subreg = NO_SUBREG;
		/* On a definition, undef speaks of the lanes outside the index. */
		if (is_def(operand))
			operand_set_flags(operand, FLAG_UNDEF, false);
	}
	operand_set_reg(operand, reg);
	operand_set_subreg(operand, subreg);
}

/* Puts `value` in a slot of `instr` that holds no linked operand. */
static inline void fill(Instr *instr, Operand *slot, Operand value)
{
	*slot = value;
	slot->parent = instr;
	slot->tie = 0;
	if (!slot->loc)
		slot->loc = instr->loc;
	if (is_use(slot) && instr_is_debug(instr))
		slot->flags |= FLAG_DEBUG;
	link_mention(slot);
}

void operand_replace(const Operand *operand, Operand value)
{
	if (!is_reg(&value))
		operand_untie(operand);

	const uint16_t tie = operand->tie;

	value.loc = operand->loc;
	unlink_mention(operand);
	fill(operand->parent, writable(operand), value);
	writable(operand)->tie = tie;
}

void operands_tie(const Operand *def, const Operand *use)
{
	writable(def)->tie = (uint16_t)(operand_index(use) + 1);
	writable(use)->tie = (uint16_t)(operand_index(def) + 1);
}

void operand_untie(const Operand *operand)
{
	if (!is_tied(operand))
		return;
	writable(operand_tied_to(operand))->tie = 0;
	writable(operand)->tie = 0;
}

static void place(Instr *instr, Block *block, Instr *before)
{
	instr->block = block;
	instr->next = before;
	instr->previous = before ? before->previous : block->last;
	*(instr->previous ? &instr->previous->next : &block->first) = instr;
	*(before ? &before->previous : &block->last) = instr;
	if (before && before->flags & INSTR_BUNDLED_WITH_PREVIOUS)
		instr->flags |= INSTR_BUNDLED;
}

static void take_out(Instr *instr)
{
	const uint32_t bundled = instr->flags & INSTR_BUNDLED;

	if (bundled == INSTR_BUNDLED_WITH_PREVIOUS)
		instr->previous->flags &= ~(uint32_t)INSTR_BUNDLED_WITH_NEXT;
	if (bundled == INSTR_BUNDLED_WITH_NEXT)
		instr->next->flags &= ~(uint32_t)INSTR_BUNDLED_WITH_PREVIOUS;
	instr->flags &= ~(uint32_t)INSTR_BUNDLED;
	*(instr->previous ? &instr->previous->next : &instr->block->first) = instr->next;
	*(instr->next ? &instr->next->previous : &instr->block->last) = instr->previous;
}

Instr *instr_create(Cursor cursor, Opcode opcode, unsigned capacity)
{
	Function *fn = cursor.block->function;
	Instr *instr = arena_allocate(&fn->arena, sizeof *instr + capacity * sizeof(Operand));

	instr->operands = (Operand *)(instr + 1);
	instr->operand_capacity = (uint16_t)capacity;
	instr->opcode = opcode;
	instr->id = fn->instr_count++;
	instr->loc = cursor.loc;
	instr->debug_location = cursor.debug_location;
	place(instr, cursor.block, cursor.before);
	return instr;
}

static void grow_operands(Instr *instr)
{
	const unsigned capacity = MIN(2 * instr->operand_capacity + 2, OPERAND_LIMIT);
	Operand *grown = ARENA_ARRAY(&instr_function(instr)->arena, Operand, capacity);

	assert(capacity > instr->operand_count && "too many operands");
	for (unsigned i = 0; i < instr->operand_count; i++)
		relocate(&grown[i], &instr->operands[i]);
	instr->operands = grown;
	instr->operand_capacity = (uint16_t)capacity;
}

/* Follows the operands from `first` on, which have moved by `distance`. */
static void shift_ties(Instr *instr, unsigned first, int distance)
{
	for_each_operand (operand, instr)
		if (operand->tie > first)
			writable(operand)->tie = (uint16_t)(operand->tie + distance);
}

void instr_insert_operand(Instr *instr, unsigned index, Operand operand)
{
	if (instr->operand_count == instr->operand_capacity)
		grow_operands(instr);

	Operand *operands = writable(instr->operands);

	if (index < instr->operand_count)
		shift_ties(instr, index, 1);
	for (unsigned i = instr->operand_count++; i > index; i--)
		relocate(&operands[i], &operands[i - 1]);
	fill(instr, &operands[index], operand);
}

void instr_append(Instr *instr, Operand operand)
{
	unsigned index = instr->operand_count;

	/* Inline assembly mixes its clobbers, which are implicit, with its other operands. */
	if (!is_implicit(&operand) && !instr_is_inline_asm(instr))
		while (index && is_implicit(&instr->operands[index - 1]))
			index--;
	if (index == instr->operand_count && index < instr->operand_capacity)
		fill(instr, writable(&instr->operands[instr->operand_count++]), operand);
	else
		instr_insert_operand(instr, index, operand);
	if (!is_reg(&operand) || is_implicit(&operand))
		return;

	const OperandInfo *info = opcode_operand(instr->opcode, index);

	if (info && info->tied_to >= 0 && !is_def(&operand) &&
	    is_def(&instr->operands[info->tied_to]))
		operands_tie(&instr->operands[info->tied_to], &instr->operands[index]);
	if (info && info->early_clobber)
		operand_set_flags(&instr->operands[index], FLAG_EARLY_CLOBBER, true);
}

void instr_remove_operand(Instr *instr, unsigned index)
{
	Operand *operands = writable(instr->operands);

	operand_untie(&operands[index]);
	unlink_mention(&operands[index]);
	instr->operand_count--;
	for (unsigned i = index; i < instr->operand_count; i++)
		relocate(&operands[i], &operands[i + 1]);
	if (index < instr->operand_count)
		shift_ties(instr, index, -1);
}

void instr_append_implicit_operands(Instr *instr)
{
	const ImplicitRegisters defs = opcode_implicit_defs(instr->opcode);
	const ImplicitRegisters uses = opcode_implicit_uses(instr->opcode);

	for (unsigned i = 0; i < defs.count; i++)
		instr_append(instr,
			     reg_operand(defs.items[i], NO_SUBREG, FLAG_IMPLICIT | FLAG_DEF));
	for (unsigned i = 0; i < uses.count; i++)
		instr_append(instr, reg_operand(uses.items[i], NO_SUBREG, FLAG_IMPLICIT));
}

void instr_truncate_operands(Instr *instr, unsigned count)
{
	while (instr->operand_count > count)
		instr_remove_operand(instr, instr->operand_count - 1U);
}

void instr_narrow_to(Instr *instr, Opcode opcode)
{
	instr_set_opcode(instr, opcode);
	instr_truncate_operands(instr, opcode_full_operand_count(opcode));
}

void instr_fit_implicit_vcc(Instr *instr)
{
	if (instr_target(instr)->wave_size != 32 || instr_is_inline_asm(instr))
		return;
	for (unsigned i = instr_explicit_count(instr); i < instr->operand_count; i++)
		if (is_reg(&instr->operands[i]) && instr->operands[i].reg == REG_VCC)
			operand_set_reg(&instr->operands[i], REG_VCC_LO);
}

void instr_erase(Instr *instr)
{
	assert(instr->block && "instruction erased twice");
	for_each_operand (operand, instr)
		unlink_mention(operand);
	take_out(instr);
	instr->block = nullptr;
}

void bundle_erase(Instr *first)
{
	while (first->flags & INSTR_BUNDLED_WITH_NEXT)
		instr_erase(first->next);
	instr_erase(first);
}

void instr_move(Instr *instr, Block *block, Instr *before)
{
	if (before == instr)
		return;
	take_out(instr);
	place(instr, block, before);
}

void instr_reinsert(Instr *instr, Block *block, Instr *before)
{
	instr_move(instr, block, before);
	for_each_operand (operand, instr) {
		unlink_mention(operand);
		link_mention(writable(operand));
	}
}

Reg reg_create(Function *fn, RegClass reg_class)
{
	vector_push(&fn->arena, &fn->regs, (VirtualReg){ .reg_class = reg_class, .loc = fn->loc });
	return virtual_reg(fn->regs.count - 1);
}

Reg reg_clone(Function *fn, Reg original)
{
	const Reg clone = reg_create(fn, reg_class(fn, original));

	reg_info(fn, clone)->type = reg_info(fn, original)->type;
	reg_info(fn, clone)->bank = reg_info(fn, original)->bank;
	reg_info(fn, clone)->is_wwm = reg_info(fn, original)->is_wwm;
	return clone;
}

RegClass reg_constrain(Function *fn, Reg virtual, RegClass bound)
{
	const RegClass common = class_common(reg_class(fn, virtual), bound);

	if (common)
		reg_set_class(fn, virtual, common);
	return common;
}

void reg_clear_kills(Function *fn, Reg reg)
{
	if (!reg_is_virtual(reg) || !reg_info(fn, reg)->may_have_kills)
		return;
	for_each_use (use, fn, reg)
		operand_set_flags(use, FLAG_KILL, false);
	reg_info(fn, reg)->may_have_kills = false;
}

void reg_replace(Function *fn, Reg from, Reg to)
{
	while (from != to && reg_first_mention(fn, from))
		operand_substitute(reg_first_mention(fn, from), to, NO_SUBREG);
}
