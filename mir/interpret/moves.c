#include "mir/interpret/moves.h"

static Origin origin_at(const Wave *wave, const Instr *instr, unsigned index)
{
	return operand_origin(wave->layout, &instr->operands[index]);
}

static Place place_at(const Wave *wave, const Instr *instr, unsigned index)
{
	return operand_place(wave->layout, &instr->operands[index]);
}

/* Everything is read first, since physical tuples may overlap. */
static void copy_bits(Wave *wave, Place to, const Origin *from, Lanes lanes)
{
	Value parts[WIDEST_BITS / 64];
	const Lanes read = lanes ? lanes : wave_lanes(wave);

	for (unsigned offset = 0; offset < to.bits; offset += 64) {
		const Origin part = origin_part(*from, offset, 64);

		wave_read(wave, &part, read, &parts[offset / 64]);
	}
	for (unsigned offset = 0; offset < to.bits; offset += 64)
		wave_write(wave, place_part(to, offset, 64), lanes, &parts[offset / 64]);
}

/* A boolean in a scalar register is a lane mask, of which only the active lanes' bits count. */
static void copy_from_boolean(Wave *wave, Place to, const Origin *from, Lanes lanes)
{
	Value value;

	wave_read_condition(wave, from, wave_lanes(wave), &value);
	if (to.storage == STORAGE_SCALAR) {
		const Datum first =
			datum_sign_extend(value_at(&value, first_lane(wave_lanes(wave))), 1);

		wave_write_condition(wave, to, &value, (Datum){ first.bits, UINT64_MAX });
		return;
	}
	for_each_lane (lane, value.uniform ? 1 : wave_lanes(wave))
		value.lanes[lane] = datum_sign_extend(value.lanes[lane], 1);
	wave_write(wave, place_part(to, 0, 64), lanes & wave_lanes(wave), &value);
}

static void copy_to_boolean(Wave *wave, Place to, const Origin *from, Lanes lanes)
{
	Value value;

	if (from->place.storage == STORAGE_SCALAR && from->place.bits == wave->size) {
		wave_read_condition(wave, from, lanes, &value);
	} else {
		wave_read(wave, from, lanes, &value);
		for_each_lane (lane, value.uniform ? 1 : lanes)
			value.lanes[lane] = datum_is_nonzero(
				datum_field(value.lanes[lane], 0, from->place.bits));
	}
	wave_write(wave, to, lanes, &value);
}

/* Unless the active lanes agree, SCC is undefined: passes read such a mask in different ways. */
static void copy_to_scc(Wave *wave, const Origin *from)
{
	const Datum mask = datum_blend(wave_lanes(wave), wave_read_mask(wave, from), defined(0));
	const bool mixed = mask.bits && mask.bits != wave_lanes(wave);

	wave_write_uniform(wave, wave->layout->scc, 0,
			   (Datum){ mask.bits != 0, mask.undefined || mixed });
}

void copy_value(Wave *wave, Place to, const Origin *from, Lanes lanes)
{
	if ((to.bits == 1) == (from->place.bits == 1) || from->kind == ORIGIN_UNDEFINED)
		copy_bits(wave, to, from, lanes);
	else if (to.bits != 1)
		copy_from_boolean(wave, to, from, lanes);
	else if (to.storage == STORAGE_BOOLEAN)
		copy_to_boolean(wave, to, from, lanes);
	else
		copy_to_scc(wave, from);
}

static void copy_operand(Wave *wave, Place to, const Instr *instr, unsigned index)
{
	const Origin from = origin_at(wave, instr, index);

	copy_value(wave, to, &from, wave->state.exec);
}

static Place indexed_part(Place whole, const Operand *index)
{
	const Subreg subreg = (Subreg)index->imm;

	return subreg ? place_part(whole, subreg_offset(subreg), subreg_bits(subreg)) : whole;
}

static void run_reg_sequence(Wave *wave, const Instr *instr)
{
	const Place whole = place_at(wave, instr, 0);

	for (unsigned i = 1; i + 1 < instr->operand_count && is_imm(&instr->operands[i + 1]);
	     i += 2)
		copy_operand(wave, indexed_part(whole, &instr->operands[i + 1]), instr, i);
}

static void run_insert(Wave *wave, const Instr *instr)
{
	const Place whole = place_at(wave, instr, 0);

	if (instr->opcode == OP_INSERT_SUBREG)
		copy_operand(wave, whole, instr, 1);
	copy_operand(wave, indexed_part(whole, &instr->operands[3]), instr, 2);
}

static void run_extract(Wave *wave, const Instr *instr)
{
	Origin from = origin_at(wave, instr, 1);

	from.place = indexed_part(from.place, &instr->operands[2]);
	copy_value(wave, place_at(wave, instr, 0), &from, wave->state.exec);
}

static void run_swap(Wave *wave, const Instr *instr)
{
	const Origin first = origin_at(wave, instr, 2), second = origin_at(wave, instr, 3);
	Value values[2];

	wave_read(wave, &first, wave->state.exec, &values[0]);
	wave_read(wave, &second, wave->state.exec, &values[1]);
	for (unsigned i = 0; i < 2; i++)
		wave_write(wave, place_at(wave, instr, i), wave->state.exec, &values[i]);
}

/* ---- Between lanes ---- */

/* Returns whether the other lanes hold the same. */
static bool read_first_lane(Wave *wave, const Instr *instr)
{
	const Origin from = origin_at(wave, instr, 1);
	const Lanes lanes = wave->state.exec ? wave->state.exec : 1;
	Value value;

	wave_read(wave, &from, lanes, &value);
	wave_write_uniform(wave, place_at(wave, instr, 0), 0, value_at(&value, first_lane(lanes)));
	return value.uniform;
}

static void run_read_first_lane(Wave *wave, const Instr *instr)
{
	wave->trace.first_lane_picks += !read_first_lane(wave, instr);
}

/* A waterfall loop goes on to serve the other lanes, so the first does not stand for them. */
static void run_waterfall_read(Wave *wave, const Instr *instr)
{
	read_first_lane(wave, instr);
}

/* The hardware reads a scalar operand once for the wave. */
static Datum read_scalar(Wave *wave, const Instr *instr, unsigned index)
{
	const Origin from = origin_at(wave, instr, index);
	Value value;

	wave_read(wave, &from, wave_lanes(wave), &value);
	return value_at(&value, first_lane(wave_lanes(wave)));
}

static unsigned selected_lane(Wave *wave, const Instr *instr)
{
	const Datum selector = datum_field(read_scalar(wave, instr, 2), 0, 6);

	return (unsigned)wave_guess(wave, selector, 1) % wave->size;
}

static void run_read_lane(Wave *wave, const Instr *instr)
{
	const Origin from = origin_at(wave, instr, 1);
	const unsigned lane = selected_lane(wave, instr);
	Value value;

	wave_read(wave, &from, lane_bit(lane), &value);
	wave_write_uniform(wave, place_at(wave, instr, 0), 0, value_at(&value, lane));
}

static void run_write_lane(Wave *wave, const Instr *instr)
{
	const Origin old = origin_at(wave, instr, 3);
	const Place to = place_at(wave, instr, 0);

	copy_value(wave, to, &old, low_bits(wave->size));
	wave_write_uniform(wave, to, lane_bit(selected_lane(wave, instr)),
			   read_scalar(wave, instr, 1));
}

static void run_set_inactive(Wave *wave, const Instr *instr)
{
	const Place to = place_at(wave, instr, 0);
	const Origin inactive = operand_origin(wave->layout, instr_named(instr, NAME_src1));

	copy_value(wave, to, &inactive, low_bits(wave->size) & ~wave->state.exec);
	copy_operand(wave, to, instr, operand_index(instr_named(instr, NAME_src0)));
}

/* ---- The rest ---- */

/* No code comes of it, and passes that run after allocation rely on the bits staying put. */
static void run_implicit_def(Wave *wave, const Instr *instr)
{
	const Place place = place_at(wave, instr, 0);
	const Lanes lanes = wave_lanes(wave);

	if (is_virtual(instr->operands)) {
		wave_clobber(wave, place, wave->state.exec);
		return;
	}
	for (unsigned offset = 0; offset < place.bits && !places_overlap(place, wave->layout->exec);
	     offset += 64) {
		const Origin part = place_origin(place_part(place, offset, 64));
		Value value;

		wave_read(wave, &part, lanes, &value);
		for_each_lane (lane, value.uniform ? 1 : lanes)
			value.lanes[lane].undefined = UINT64_MAX;
		wave_write(wave, part.place, wave->state.exec, &value);
	}
}

static void run_copy(Wave *wave, const Instr *instr)
{
	copy_operand(wave, place_at(wave, instr, 0), instr, 1);
}

static void run_init_m0(Wave *wave, const Instr *instr)
{
	copy_operand(wave, layout_place(wave->layout, REG_M0, NO_SUBREG), instr, 0);
}

static const struct {
	Opcode opcode;
	Move *move;
} moves[] = {
	{ OP_COPY, run_copy },
	{ OP_WWM_COPY, run_copy },
	{ OP_WQM, run_copy },
	{ OP_SOFT_WQM, run_copy },
	{ OP_STRICT_WQM, run_copy },
	{ OP_STRICT_WWM, run_copy },
	{ OP_EXIT_STRICT_WQM, run_copy },
	{ OP_EXIT_STRICT_WWM, run_copy },
	{ OP_SI_INIT_M0, run_init_m0 },
	{ OP_IMPLICIT_DEF, run_implicit_def },
	{ OP_INIT_UNDEF, run_implicit_def },
	{ OP_REG_SEQUENCE, run_reg_sequence },
	{ OP_INSERT_SUBREG, run_insert },
	{ OP_SUBREG_TO_REG, run_insert },
	{ OP_EXTRACT_SUBREG, run_extract },
	{ OP_V_SWAP_B32, run_swap },
	{ OP_V_SWAP_B16, run_swap },
	{ OP_V_READFIRSTLANE_B32, run_read_first_lane },
	{ OP_V_READLANE_B32, run_read_lane },
	{ OP_V_WRITELANE_B32, run_write_lane },
	{ OP_V_SET_INACTIVE_B32, run_set_inactive },
};

Move *move_of(Opcode opcode, bool leads_to_waterfall)
{
	if (opcode == OP_V_READFIRSTLANE_B32 && leads_to_waterfall)
		return run_waterfall_read;
	for (size_t i = 0; i < COUNT_OF(moves); i++)
		if (moves[i].opcode == opcode)
			return moves[i].move;
	return nullptr;
}
