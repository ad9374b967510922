/*
 * Three moves that exchange two VGPRs through a temporary:
 *
 *	saved = x		save
 *	x = y			overwrite	=>	saved = x, if anything still reads it
 *	y = saved		restore			x, y = V_SWAP_B32 y, x
 *
 * The swap takes the place of the second move, so y gets its new value early.
 */
#include "passes/shared/short_form.h"
#include "passes/shrink/shrink.h"

/* How many instructions past the save llc looks for the restore. */
enum { SEARCH_DISTANCE = 16 };

typedef struct {
	Instr *save, *overwrite, *restore;
	const Operand *x, *y, *saved;
	unsigned bits;
} Exchange;

static bool same_place(const Operand *a, const Operand *b)
{
	return is_reg(a) && is_reg(b) && a->reg == b->reg && a->subreg == b->subreg;
}

static bool overlaps(const Operand *operand, const Operand *place)
{
	return is_reg(operand) && regs_overlap(operand->reg, place->reg) &&
	       subreg_lanes(operand->subreg) & subreg_lanes(place->subreg);
}

typedef enum { READS = 1, WRITES = 2 } Access;

static unsigned access_to(const Instr *instr, const Operand *place)
{
	unsigned access = is_physical(place) && instr_modifies(instr, place->reg) ? WRITES : 0;

	for_each_operand (operand, instr)
		if (overlaps(operand, place))
			access |= is_def(operand) ? WRITES : READS;
	return access;
}

static bool kills(const Instr *instr, Reg reg)
{
	for_each_operand (operand, instr)
		if (is_kill(operand) && regs_overlap(operand->reg, reg))
			return true;
	return false;
}

static Instr *next_real(const Instr *instr)
{
	Instr *next = instr->next;

	while (next && instr_is_debug(next))
		next = next->next;
	return next;
}

static bool moves_from(const Instr *instr, const Operand *source)
{
	return instr_is(instr, TRAIT_swappable_move) && same_place(&instr->operands[1], source);
}

/* ---- Asking ---- */

static Instr *find_overwrite(const Exchange *exchange)
{
	for (Instr *instr = exchange->save->next; instr != exchange->restore; instr = instr->next)
		if (moves_from(instr, exchange->y) && same_place(instr->operands, exchange->x))
			return instr;
	return nullptr;
}

/* The register that `instr`, which stands between the moves, should have left alone; or nullptr. */
static const Operand *disturbed_place(const Exchange *exchange, const Instr *instr)
{
	const bool is_overwrite = instr == exchange->overwrite;
	const struct {
		const Operand *place;
		unsigned allowed;
	} limits[] = {
		{ exchange->x, is_overwrite ? WRITES : 0 },
		{ exchange->y, is_overwrite ? READS : 0 },
		{ exchange->saved, READS },
	};

	for (size_t i = 0; i < COUNT_OF(limits); i++)
		if (access_to(instr, limits[i].place) & ~limits[i].allowed)
			return limits[i].place;
	return nullptr;
}

static bool can_swap_halves(const Pass *pass, const Exchange *exchange)
{
	return subtarget_encodes(pass->target, OP_V_SWAP_B16) && is_physical(exchange->x) &&
	       is_physical(exchange->y) && !beyond_true16_reach(exchange->overwrite);
}

/* ---- Rewriting ---- */

static Operand word_of(const Function *fn, const Operand *place, unsigned word, OperandFlags flags)
{
	const Subreg part = class_bits(reg_class(fn, place->reg)) > 32
				    ? subreg_at(subreg_offset(place->subreg) + 32 * word, 32)
				    : place->subreg;

	return is_physical(place) ? reg_operand(physical_part(place->reg, part), NO_SUBREG, flags)
				  : reg_operand(place->reg, part, flags);
}

static void build_swap(const Function *fn, const Exchange *exchange, unsigned word)
{
	const Instr *overwrite = exchange->overwrite;
	const unsigned implicit = instr_explicit_count(overwrite);
	Instr *swap = BUILD(cursor_at(overwrite->block, exchange->overwrite, exchange->save),
			    exchange->bits == 16 ? OP_V_SWAP_B16 : OP_V_SWAP_B32,
			    word_of(fn, exchange->x, word, FLAG_DEF),
			    word_of(fn, exchange->y, word, FLAG_DEF),
			    word_of(fn, exchange->y, word, 0), word_of(fn, exchange->x, word, 0));

	if (!instr_find_use(overwrite, REG_EXEC))
		return;
	instr_truncate_operands(swap, instr_explicit_count(swap));
	for (unsigned i = implicit; i < overwrite->operand_count; i++)
		instr_append(swap, overwrite->operands[i]);
}

/* A move of one part of a tuple may be where the whole tuple comes to life. */
static void erase_keeping_definitions(Instr *move)
{
	for (unsigned i = opcode_full_operand_count(move->opcode); i < move->operand_count; i++)
		if (is_def(&move->operands[i]))
			BUILD(cursor_before(move), OP_IMPLICIT_DEF,
			      def_operand(move->operands[i].reg));
	instr_erase(move);
}

/* The swap reads x after the save does. */
static void keep_source_alive(Instr *save)
{
	operand_set_flags(&save->operands[1], FLAG_KILL, false);
	for (unsigned i = save->operand_count; i-- > instr_explicit_count(save);)
		if (is_kill(&save->operands[i]) &&
		    regs_overlap(save->operands[i].reg, save->operands[1].reg))
			instr_remove_operand(save, i);
}

static void rewrite(Function *fn, const Exchange *exchange)
{
	for (unsigned word = 0; word < divide_up(exchange->bits, 32); word++)
		build_swap(fn, exchange, word);
	instr_erase(exchange->overwrite);
	erase_keeping_definitions(exchange->restore);
	if (is_virtual(exchange->saved) && !reg_first_real_use(fn, exchange->saved->reg))
		erase_keeping_definitions(exchange->save);
	else
		keep_source_alive(exchange->save);
}

SHRINK_RULE(form_swap, "turn three moves that exchange two VGPRs into V_SWAP");
static Verdict form_swap(Pass *pass, const Exchange *exchange)
{
	for (const Instr *instr = next_real(exchange->save); instr != exchange->restore;
	     instr = next_real(instr)) {
		const Operand *place = disturbed_place(exchange, instr);

		if (place)
			return DECLINE(pass, "%s, between the moves, touches %s",
				       describe_opcode(pass, instr->opcode),
				       describe_operand(pass, place));
		if (instr_modifies(instr, REG_EXEC))
			return DECLINE(pass, "%s changes $exec between the moves",
				       describe_opcode(pass, instr->opcode));
	}
	if (exchange->bits == 16 && !can_swap_halves(pass, exchange))
		return DECLINE(pass,
			       "V_SWAP_B16 needs gfx11 and physical registers up to $vgpr127");
	if (exchange->bits > 32 && instr_has_extra_implicit_operands(exchange->overwrite))
		return DECLINE(pass, "the second move's implicit operands cannot be shared out "
				     "among several swaps");
	rewrite(pass->fn, exchange);
	return APPLIED;
}

static unsigned moved_bits(const Instr *move)
{
	const Operand *result = move->operands;

	if (result->subreg)
		return subreg_bits(result->subreg);
	return class_bits(reg_class(instr_function(move), result->reg));
}

void shrink_exchange(Pass *pass, Instr *move)
{
	Exchange exchange = { .save = move, .saved = move->operands, .x = &move->operands[1] };
	const bool is_never_rewritten = pass->fn->properties & PROPERTY_SSA &&
					is_virtual(exchange.x) && !is_undef(exchange.x);
	Instr *instr = move;

	if (pass->target->generation < GFX9 || is_never_rewritten || !operand_is_vgpr(exchange.x))
		return;
	exchange.bits = moved_bits(move);
	for (unsigned left = SEARCH_DISTANCE; left && (instr = next_real(instr)); left--) {
		if (moves_from(instr, exchange.saved) && operand_is_vgpr(instr->operands)) {
			exchange.restore = instr;
			exchange.y = instr->operands;
			exchange.overwrite = find_overwrite(&exchange);
			if (exchange.overwrite && exchange.bits >= 16 &&
			    TRY_WITH(pass, form_swap, move, pass, &exchange))
				return;
		}
		if (kills(instr, exchange.saved->reg))
			return;
	}
}
