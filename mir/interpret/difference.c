#include "mir/interpret/difference.h"

#include <inttypes.h>

#include "mir/support/buffer.h"
#include "mir/support/map.h"

enum { INPUTS_SHOWN = 24 };

/* In hexadecimal, with a question mark for a digit that is not wholly defined. */
static void put_datum(Buffer *out, Datum datum, unsigned bits)
{
	datum = datum_field(datum, 0, bits);
	put_text(out, "0x");
	for (unsigned digit = divide_up(bits, 4); digit--;)
		put_char(out, datum.undefined >> 4 * digit & 15
				      ? '?'
				      : "0123456789abcdef"[datum.bits >> 4 * digit & 15]);
}

static void put_register(Buffer *out, const Operand *operand, unsigned offset)
{
	if (is_virtual(operand)) {
		const VirtualReg *info = reg_info(instr_function(operand->parent), operand->reg);

		if (info->name.size)
			put_format(out, "%%%.*s", STR_ARG(info->name));
		else
			put_format(out, "%%%" PRIu32,
				   info->written_number ? info->written_number - 1
							: reg_number(operand->reg));
	} else if (is_physical(operand)) {
		put_format(out, "$%.*s", STR_ARG(physical_name(operand->reg)));
	} else {
		put_format(out, "operand %u", operand_index(operand));
	}
	if (is_reg(operand) && operand->subreg)
		put_format(out, ".%.*s", STR_ARG(subreg_name(operand->subreg)));
	if (offset)
		put_format(out, " from bit %u", offset);
}

static void put_values(Buffer *out, Datum before, Datum after, unsigned bits)
{
	put_text(out, " was ");
	put_datum(out, before, bits);
	if (datum_field(after, 0, bits).undefined == low_bits(bits)) {
		put_text(out, " and is now undefined");
		return;
	}
	put_text(out, " and is now ");
	put_datum(out, after, bits);
}

/* ---- The effect ---- */

static Contrast describe_effect(Arena *arena, const Mismatch *mismatch)
{
	const Instr *before = mismatch->before ? mismatch->before->instr : nullptr;
	const Instr *after = mismatch->after ? mismatch->after->instr : nullptr;
	const Str name = opcode_name(before ? before->opcode : after ? after->opcode : NO_OPCODE);
	const Observation *expected = mismatch->expected;
	Buffer out = {};

	put_format(&out, "in lane %u, ", mismatch->lane);
	if (expected) {
		if (expected->operand)
			put_register(&out, expected->operand, expected->offset);
		else
			put_text(&out, "the address");
		put_format(&out, " at %.*s", STR_ARG(name));
		put_values(&out, observation_at(expected, mismatch->lane),
			   counterpart_at(expected, mismatch->found, mismatch->lane),
			   expected->bits);
	} else if (before && after) {
		put_format(&out, "%.*s ran where %s %.*s now runs", STR_ARG(name),
			   before->opcode == after->opcode ? "a different" : "instead",
			   STR_ARG(opcode_name(after->opcode)));
	} else {
		put_format(&out, "%.*s %s", STR_ARG(name),
			   before ? "is no longer reached" : "runs now and did not before");
	}
	return (Contrast){ before, after, arena_adopt(arena, &out) };
}

/* ---- The results that lead to it ---- */

static uint32_t results_before(const Trace *trace, const Effect *effect)
{
	uint32_t count = 0;

	while (count < trace->results.count &&
	       (!effect ||
		trace->results.items[count].effects_so_far <= effect - trace->effects.items))
		count++;
	return count;
}

static void mark_cells(uint64_t *cells, Place place, bool needed)
{
	for (uint32_t half = 0; place.storage && 16 * half < place.bits; half += 2)
		(needed ? bitset_add : bitset_remove)(cells, (place.half + half) / 2);
}

static void need_inputs(const Layout *layout, uint64_t *cells, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_use(operand) &&
		    !(is_implicit(operand) && regs_overlap(operand->reg, REG_EXEC)))
			mark_cells(cells, operand_place(layout, operand), true);
}

/* Which of the first `count` results the observation depends on.  Without one, all may matter. */
static uint64_t *slice(Arena *arena, const Wave *wave, uint32_t count, const Effect *effect,
		       const Observation *observation)
{
	uint64_t *members = bitset_new(arena, count);
	uint64_t *cells = bitset_new(arena, wave->layout->cell_count);

	if (observation && observation->operand && is_reg(observation->operand))
		mark_cells(cells, operand_place(wave->layout, observation->operand), true);
	else if (observation)
		need_inputs(wave->layout, cells, effect->instr);
	for (uint32_t i = count; i--;) {
		const Result *result = &wave->trace.results.items[i];
		const Place place = place_part(operand_place(wave->layout, result->operand),
					       result->offset, 64);
		const uint32_t cell = place.half / 2;

		if (observation &&
		    !(place.storage && (bitset_has(cells, cell) ||
					(place.bits > 32 && bitset_has(cells, cell + 1)))))
			continue;
		bitset_add(members, i);
		if (place.bits >= 32 && is_physical(result->operand))
			mark_cells(cells, place, false);
		need_inputs(wave->layout, cells, result->operand->parent);
	}
	return members;
}

/*
 * Whether `after` was printed by a tool, which numbers registers by their first mention in
 * `before`. If it was edited by hand, its registers go by the numbers that `before` spells.
 */
static bool was_renumbered(const Function *before, const Function *after)
{
	for (uint32_t i = 0; i < after->regs.count; i++)
		if (after->regs.items[i].written_number &&
		    after->regs.items[i].written_number != i + 1)
			return false;
	return after->regs.count >= before->regs.count;
}

static uint32_t register_key(const Operand *operand, bool renumbered)
{
	if (!is_virtual(operand))
		return operand->reg;

	const VirtualReg *info = reg_info(instr_function(operand->parent), operand->reg);

	if (info->name.size)
		return virtual_reg(str_hash(info->name));
	return renumbered ? operand->reg : virtual_reg(info->written_number - 1);
}

/* Names the n-th write of some part of a register, for each n in turn. */
static Str next_write_key(Arena *arena, Map *counts, const Result *result, bool renumbered)
{
	uint32_t *key = ARENA_ARRAY(arena, uint32_t, 3);

	key[0] = register_key(result->operand, renumbered);
	key[1] = (uint32_t)result->operand->subreg << 16 | result->offset;
	key[2] = (*map_slot(arena, counts, (Str){ (const char *)key, 2 * sizeof *key }))++;
	return (Str){ (const char *)key, 3 * sizeof *key };
}

/* Passes add and drop writes to these, so the n-th in one function is not that in the other. */
static bool is_flag_register(const Operand *operand)
{
	return is_implicit(operand) || regs_overlap(operand->reg, REG_VCC) ||
	       operand->reg == REG_SCC;
}

static Contrast contrast_results(Arena *arena, const Result *before, const Result *after,
				 unsigned bits)
{
	Buffer out = {};

	put_register(&out, before->operand, before->offset);
	put_values(&out, before->datum, after->datum, bits);
	return (Contrast){ before->operand->parent, after->operand->parent,
			   arena_adopt(arena, &out) };
}

/* The first register, of those that lead to the mismatch, that both wrote but not alike. */
static Contrast find_parting(Arena *arena, const Wave *before, const Wave *after,
			     const Mismatch *mismatch)
{
	const uint32_t count = results_before(&after->trace, mismatch->after);
	const uint64_t *members = slice(arena, after, count, mismatch->after, mismatch->found);
	const bool renumbered = was_renumbered(before->layout->fn, after->layout->fn);
	Map before_counts = {}, after_counts = {}, numbers = {};

	for (uint32_t i = 0; i < before->trace.results.count; i++)
		*map_slot(arena, &numbers,
			  next_write_key(arena, &before_counts, &before->trace.results.items[i],
					 renumbered)) = i;
	for (uint32_t i = 0; i < count; i++) {
		const Result *result = &after->trace.results.items[i];
		const uint32_t *number = map_find(
			&numbers, next_write_key(arena, &after_counts, result, renumbered));

		if (!number || !bitset_has(members, i) || is_flag_register(result->operand))
			continue;

		const Result *original = &before->trace.results.items[*number];
		const Place place = operand_place(before->layout, original->operand);
		const unsigned bits = place_part(place, result->offset, 64).bits;

		if (place.storage != STORAGE_BOOLEAN &&
		    (original->datum.bits ^ result->datum.bits) & ~original->datum.undefined &
			    low_bits(bits))
			return contrast_results(arena, original, result, bits);
	}
	return (Contrast){};
}

/* ---- The inputs ---- */

typedef struct {
	const Wave *wave;
	unsigned lane, count;
	uint64_t *settled; /* the physical cells that have been written or listed */
	Buffer text;
} InputList;

static bool begin_input(InputList *list)
{
	if (++list->count <= INPUTS_SHOWN + 1)
		put_text(&list->text, list->count > INPUTS_SHOWN ? ", ..." : ", ");
	return list->count <= INPUTS_SHOWN;
}

static void list_entry_registers(InputList *list, const Instr *instr)
{
	const Layout *layout = list->wave->layout;

	for_each_operand (operand, instr) {
		if (!is_physical(operand) || is_def(operand) || operand->reg == REG_MODE ||
		    operand->reg == REG_FLAT_SCR)
			continue;

		const Place place = operand_place(layout, operand);

		for (unsigned offset = 0; place.storage && offset < place.bits; offset += 32) {
			const uint32_t index = (place.half + offset / 16) / 2;
			const PhysicalCell cell = layout->physical_cells.items[index];
			const Reg word = physical_at(2u * cell.word, 2);

			if (!bitset_has(list->settled, index) && begin_input(list))
				put_format(&list->text, "$%.*s = 0x%08" PRIx32,
					   STR_ARG(physical_name(word ? word : operand->reg)),
					   wave_input(list->wave, cell, list->lane));
			bitset_add(list->settled, index);
		}
	}
}

static void list_result(InputList *list, const Result *result)
{
	const Instr *instr = result->operand->parent;
	const Place place = operand_place(list->wave->layout, result->operand);

	if (!(instr_may_load(instr) || instr_is(instr, TRAIT_call) ||
	      instr_has_side_effects(instr) || instr_is_inline_asm(instr)) ||
	    !begin_input(list))
		return;
	put_register(&list->text, result->operand, result->offset);
	put_text(&list->text, " = ");
	put_datum(&list->text, result->datum, place_part(place, result->offset, 64).bits);
}

/* The registers on entry, and the results of loads and calls, that the expected value came from. */
static Str describe_inputs(Arena *arena, const Wave *wave, const Mismatch *mismatch)
{
	const uint32_t count = results_before(&wave->trace, mismatch->before);
	const uint64_t *members = slice(arena, wave, count, mismatch->before, mismatch->expected);
	InputList list = {
		wave, mismatch->lane, 0, bitset_new(arena, wave->layout->cell_count), {}
	};

	put_text(&list.text, wave->size == 32 ? "$exec_lo = " : "$exec = ");
	put_datum(&list.text, defined(wave->samples->exec), wave->size);
	mark_cells(list.settled, layout_place(wave->layout, REG_EXEC, NO_SUBREG), true);
	for (uint32_t i = 0; i < count; i++) {
		const Result *result = &wave->trace.results.items[i];

		if (bitset_has(members, i)) {
			list_entry_registers(&list, result->operand->parent);
			list_result(&list, result);
		}
		mark_cells(list.settled, operand_place(wave->layout, result->operand), true);
	}
	if (mismatch->before)
		list_entry_registers(&list, mismatch->before->instr);
	return arena_adopt(arena, &list.text);
}

Comparison describe_difference(Arena *arena, const Wave *before, const Wave *after,
			       const Mismatch *mismatch)
{
	return (Comparison){ .agreement = AGREEMENT_DIFFERED,
			     .effect = describe_effect(arena, mismatch),
			     .parting = find_parting(arena, before, after, mismatch),
			     .inputs = describe_inputs(arena, before, mismatch) };
}
