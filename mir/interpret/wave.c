#include "mir/interpret/wave.h"

typedef struct {
	uint32_t bits, undefined;
} Word;

/* A lane that is in neither set is undefined. */
struct Cell {
	Lanes sharing, own;
	Word shared;
	bool lanewise; /* as in Value */
	Word *words;   /* for the lanes in `own`; kept from run to run */
};

static Word word_of(Datum datum)
{
	return (Word){ (uint32_t)datum.bits, (uint32_t)datum.undefined };
}

static Datum datum_of(Word word)
{
	return (Datum){ word.bits, word.undefined };
}

static Datum cell_at(const Wave *wave, const Cell *cell, unsigned lane)
{
	if (cell->own >> lane & 1)
		return datum_of(cell->words[lane]);
	return datum_of(cell->sharing >> lane & 1 ? cell->shared : word_of(wave->garbage));
}

static bool cell_is_uniform(const Cell *cell, Lanes lanes)
{
	return !(lanes & ~cell->sharing) || !(lanes & (cell->sharing | cell->own));
}

static Word *own_words(Wave *wave, Cell *cell)
{
	if (!cell->words)
		cell->words = ARENA_ARRAY(wave->arena, Word, wave->size);
	return cell->words;
}

static void cell_share(Wave *wave, Cell *cell, Lanes lanes, Word word)
{
	const Lanes left_behind = cell->sharing & ~lanes;

	if (left_behind && !datum_equal(datum_of(cell->shared), datum_of(word))) {
		Word *words = own_words(wave, cell);

		for_each_lane (lane, left_behind)
			words[lane] = cell->shared;
		cell->own |= left_behind;
		cell->sharing = 0;
	}
	cell->shared = word;
	cell->sharing |= lanes;
	cell->own &= ~lanes;
}

void wave_init(Wave *wave, Arena *arena, const Layout *layout)
{
	*wave = (Wave){ .arena = arena,
			.layout = layout,
			.cells = ARENA_ARRAY(arena, Cell, layout->cell_count + 1),
			.size = layout->fn->target.wave_size };
}

uint32_t wave_input(const Wave *wave, PhysicalCell cell, unsigned lane)
{
	/* Counted from the first register of the file, so that pairs are aligned. */
	const unsigned first = physical_first_half(cell.is_vector ? REG_AGPR0 : REG_SGPR0) / 2;

	return sample_word(wave->samples,
			   cell.is_vector ? 1 + lane * !wave->samples->lanes_agree : 0,
			   cell.word - first);
}

static void give_input(Wave *wave, Cell *cell, PhysicalCell physical)
{
	if (!physical.is_vector || wave->samples->lanes_agree) {
		cell_share(wave, cell, low_bits(wave->size),
			   (Word){ wave_input(wave, physical, 0), 0 });
		return;
	}

	Word *words = own_words(wave, cell);

	/* A function can assume nothing about the lanes that are off when it starts. */
	cell->own = wave->samples->exec;
	for_each_lane (lane, cell->own)
		words[lane] = (Word){ wave_input(wave, physical, lane), 0 };
}

void wave_start(Wave *wave, const Samples *samples, Arena *scratch)
{
	const Layout *layout = wave->layout;

	wave->samples = samples;
	wave->garbage =
		(Datum){ (uint32_t)mix(samples->seed, 0) * UINT64_C(0x100000001), UINT64_MAX };
	wave->state = (WaveState){};
	wave->trace = (Trace){ .arena = scratch };
	for (uint32_t i = 0; i < layout->cell_count; i++)
		wave->cells[i] = (Cell){ .words = wave->cells[i].words };
	for (uint32_t i = 0; i < layout->physical_cells.count; i++)
		give_input(wave, &wave->cells[i], layout->physical_cells.items[i]);
	wave_write_uniform(wave, layout_place(layout, REG_EXEC, NO_SUBREG), 0, defined(0));
	wave_set_exec(wave, defined(samples->exec));
}

static inline Datum register_at(const Wave *wave, Place place, unsigned lane)
{
	const Cell *low = &wave->cells[place.half / 2];
	Datum datum = datum_field(cell_at(wave, low, lane), place.half % 2 * 16, 32);

	if (place.bits > 32)
		datum = datum_insert(datum, cell_at(wave, low + 1, lane), 32, 32);
	return datum_blend(low_bits(place.bits), datum, wave->garbage);
}

static void read_register(const Wave *wave, Place place, Lanes lanes, Value *value)
{
	const Cell *low = &wave->cells[place.half / 2], *high = low + (place.bits > 32);

	if (cell_is_uniform(low, lanes) && cell_is_uniform(high, lanes))
		value_set_uniform(value, register_at(wave, place, first_lane(lanes)));
	else
		for_each_lane (lane, value_begin(value, false, lanes))
			value->lanes[lane] = register_at(wave, place, lane);
	value->lanewise = place.storage != STORAGE_SCALAR || low->lanewise || high->lanewise;
}

void wave_read(Wave *wave, const Origin *origin, Lanes lanes, Value *value)
{
	if (origin->kind == ORIGIN_REGISTER && origin->place.bits)
		read_register(wave, origin->place, lanes, value);
	else if (origin->kind == ORIGIN_LANE_NUMBER)
		for_each_lane (lane, value_begin(value, false, lanes))
			value->lanes[lane] = defined(lane);
	else
		value_set_uniform(value, origin->kind == ORIGIN_CONSTANT ? origin->constant
									 : wave->garbage);
}

/* Writes the 32 bits of `value` from `offset` to one cell. */
static void write_cell(Wave *wave, Cell *cell, Storage storage, Lanes lanes, const Value *value,
		       unsigned offset)
{
	const Datum first = datum_field(value_at(value, first_lane(lanes)), offset, 32);
	bool uniform = true;

	if (!value->uniform) {
		Word *words = own_words(wave, cell);

		for_each_lane (lane, lanes) {
			const Datum datum = datum_field(value->lanes[lane], offset, 32);

			words[lane] = word_of(datum);
			uniform &= datum_equal(datum, first);
		}
		wave->trace.work += (unsigned)__builtin_popcountll(lanes);
	}
	if (storage == STORAGE_SCALAR) {
		cell->sharing = cell->own = 0;
		cell->lanewise = value->lanewise;
		wave->trace.scalars_varied |= !uniform;
	}
	if (uniform) {
		cell_share(wave, cell,
			   storage == STORAGE_SCALAR && !value->lanewise ? low_bits(wave->size)
									 : lanes,
			   word_of(first));
	} else {
		cell->own |= lanes;
		cell->sharing &= ~lanes;
	}
}

static void write_half(Wave *wave, Place place, Lanes lanes, const Value *value)
{
	Value old, merged;

	read_register(wave, (Place){ place.half & ~1u, 32, place.storage }, lanes, &old);
	for_each_lane (lane, value_begin(&merged, old.uniform && value->uniform, lanes))
		merged.lanes[lane] = datum_insert(value_at(&old, lane), value_at(value, lane),
						  place.half % 2 * 16, 16);
	write_cell(wave, &wave->cells[place.half / 2], place.storage, lanes, &merged, 0);
}

void wave_write(Wave *wave, Place place, Lanes lanes, const Value *value)
{
	Cell *cell = &wave->cells[place.half / 2];

	if (place.storage == STORAGE_SCALAR && !lanes)
		lanes = wave_lanes(wave);
	if (!place.storage || !place.bits || !lanes)
		return;
	if (place.bits == 16)
		write_half(wave, place, lanes, value);
	else
		write_cell(wave, cell, place.storage, lanes, value, 0);
	if (place.bits > 32)
		write_cell(wave, cell + 1, place.storage, lanes, value, 32);
	wave->state.exec_is_stale |= places_overlap(place, wave->layout->exec);
}

void wave_write_uniform(Wave *wave, Place place, Lanes lanes, Datum datum)
{
	Value value;

	value_set_uniform(&value, datum);
	wave_write(wave, place, lanes, &value);
}

void wave_clobber(Wave *wave, Place place, Lanes lanes)
{
	for (unsigned offset = 0; offset < place.bits; offset += 64)
		wave_write_uniform(wave, place_part(place, offset, 64), lanes, wave->garbage);
}

Datum wave_read_mask(Wave *wave, const Origin *origin)
{
	const Lanes all = low_bits(wave->size);
	Datum mask = {};
	Value value;

	if (origin->place.storage == STORAGE_BOOLEAN) {
		wave_read(wave, origin, wave->state.exec, &value);
		return wave_gather(wave, &value, wave->garbage);
	}
	wave_read(wave, origin, all, &value);
	if (value.uniform)
		return datum_field(value.lanes[0], 0, wave->size);
	for_each_lane (lane, all)
		mask = datum_blend(lane_bit(lane), value.lanes[lane], mask);
	return mask;
}

Datum wave_gather(const Wave *wave, const Value *value, Datum inactive)
{
	Datum mask = value->uniform ? datum_sign_extend(value->lanes[0], 1) : defined(0);

	if (!value->uniform)
		for_each_lane (lane, wave->state.exec) {
			mask.bits |= (value->lanes[lane].bits & 1) << lane;
			mask.undefined |= (value->lanes[lane].undefined & 1) << lane;
		}
	return datum_field(datum_blend(wave->state.exec, mask, inactive), 0, wave->size);
}

void wave_write_condition(Wave *wave, Place place, const Value *value, Datum inactive)
{
	if (place.bits == 1)
		wave_write(wave, place, wave->state.exec, value);
	else
		wave_write_uniform(wave, place, wave->state.exec,
				   wave_gather(wave, value, inactive));
}

void wave_read_condition(Wave *wave, const Origin *origin, Lanes lanes, Value *value)
{
	if (origin->place.bits == 1) {
		wave_read(wave, origin, lanes, value);
		for_each_lane (lane, value->uniform ? 1 : lanes)
			value->lanes[lane] = datum_field(value->lanes[lane], 0, 1);
		return;
	}

	const Datum mask = wave_read_mask(wave, origin);
	const Datum first = datum_field(mask, first_lane(lanes), 1);

	if (datum_equal(datum_blend(lanes, datum_sign_extend(first, 1), mask), mask))
		value_set_uniform(value, first);
	else
		for_each_lane (lane, value_begin(value, false, lanes))
			value->lanes[lane] = datum_field(mask, lane, 1);
}

/* A sum over the lanes, so that it is the same if a waterfall loop takes them in turns. */
uint64_t wave_guess(Wave *wave, Datum datum, Lanes lanes)
{
	if (datum.undefined)
		wave->trace.guesses += mix(datum.undefined, datum.bits & datum.undefined) *
				       (unsigned)__builtin_popcountll(lanes);
	return datum.bits;
}

void wave_set_exec(Wave *wave, Datum exec)
{
	const Lanes lanes = wave_guess(wave, datum_field(exec, 0, wave->size), 1);

	wave_write_uniform(wave, wave->layout->exec, 0, defined(lanes));
	wave->state.exec = lanes;
	wave->state.ever_active |= lanes;
	wave->state.exec_is_stale = false;
}

void wave_refresh_exec(Wave *wave)
{
	const Origin exec = place_origin(wave->layout->exec);

	wave_set_exec(wave, wave_read_mask(wave, &exec));
}
