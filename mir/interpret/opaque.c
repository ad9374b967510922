/*
 * Runs an opaque instruction.  Each lane folds what it reads into a digest, a hash that picks the
 * samples that it gets as results.  So equal operands give equal results in both functions.
 */
#include "mir/interpret/opaque.h"

/* Added to a load's digest, above the two bits that hold its offset within a word. */
enum : uint64_t { OVERWRITTEN = 4, INTERFERED = 8 };

static void observe(Wave *wave, const Operand *operand, unsigned offset, unsigned bits,
		    const Value *value)
{
	Trace *trace = &wave->trace;
	Observation observation = { operand, (uint16_t)offset, (uint16_t)bits, {}, nullptr };

	if (value->uniform) {
		observation.shared = value->lanes[0];
	} else {
		Datum *lanes = ARENA_ARRAY(trace->arena, Datum, wave->size);

		for_each_lane (lane, wave_lanes(wave))
			lanes[lane] = value->lanes[lane];
		observation.lanes = lanes;
	}
	vector_push(trace->arena, &trace->observations, observation);
	vector_last(&trace->effects).observation_count++;
}

static void begin_effect(Wave *wave, const Opaque *opaque)
{
	Trace *trace = &wave->trace;

	vector_push(trace->arena, &trace->effects,
		    (Effect){ opaque->instr, opaque->identity, wave_lanes(wave),
			      trace->observations.count, 0 });
	for_each_lane (lane, wave_lanes(wave))
		wave->state.effect_counts[lane]++;
}

/* Makes `total` ready to take in `part`, and returns the lanes in which to do that. */
static Lanes widen_for(Value *total, const Value *part, Lanes lanes)
{
	if (total->uniform && !part->uniform) {
		const Datum shared = total->lanes[0];

		for_each_lane (lane, value_begin(total, false, lanes))
			total->lanes[lane] = shared;
	}
	return total->uniform ? 1 : lanes;
}

static void add_to_address(Value *address, const Value *part, unsigned bits, Lanes lanes)
{
	for_each_lane (lane, widen_for(address, part, lanes)) {
		const Datum summand = datum_field(value_at(part, lane), 0, bits);

		address->lanes[lane].bits += summand.bits;
		address->lanes[lane].undefined |= summand.undefined | -summand.undefined;
	}
}

/* Tests often load from an undefined address.  Its garbage serves, as a guess. */
static void add_to_digest(Wave *wave, Value *digest, const Value *part, unsigned bits)
{
	const Lanes lanes = wave_lanes(wave);

	for_each_lane (lane, widen_for(digest, part, lanes))
		digest->lanes[lane].bits =
			mix(digest->lanes[lane].bits,
			    wave_guess(wave, datum_field(value_at(part, lane), 0, bits),
				       digest->uniform ? lanes : lane_bit(lane)));
}

/* Traces the operands of an effect, and sums up what the results depend on. */
static void read_terms(Wave *wave, const Opaque *opaque, Value *digest, Value *address)
{
	const Lanes lanes = wave_lanes(wave);
	const bool digests = !opaque->is_effect ||
			     (opaque->address_bits && opcode_def_count(opaque->instr->opcode));

	for_each (term, &opaque->terms) {
		unsigned bits = term->origin.place.bits;
		Value value;

		if (term->role == TERM_CONDITION) {
			wave_read_condition(wave, &term->origin, lanes, &value);
			bits = 1;
		} else {
			wave_read(wave, &term->origin, lanes, &value);
		}
		if (term->role == TERM_DATA && opaque->narrow.kind)
			bits = opaque->narrow.bits;
		if (term->role == TERM_ADDRESS) {
			add_to_address(address, &value, bits, lanes);
			continue;
		}
		if (opaque->is_effect)
			observe(wave, term->operand, term->offset, bits, &value);
		if (digests && term->role != TERM_DATA)
			add_to_digest(wave, digest, &value, bits);
	}
}

/* What was stored is not kept.  But memory reads differently afterwards, as it usually would. */
static void access_memory(Wave *wave, const Opaque *opaque, Value *digest, Value *address)
{
	const Lanes lanes = wave_lanes(wave);
	const bool stores = instr_is(opaque->instr, TRAIT_may_store);

	if (opaque->is_effect)
		observe(wave, nullptr, 0, opaque->address_bits, address);
	for_each_lane (lane, widen_for(digest, address, lanes)) {
		const uint64_t at = wave_guess(
			wave, datum_field(value_at(address, lane), 0, opaque->address_bits),
			digest->uniform ? lanes : lane_bit(lane));
		const size_t slot = mix(0, at / 4) % STORED_BITS;

		digest->lanes[lane].bits += at % 4;
		if (opaque->sees_stores && stores)
			bitset_add(wave->state.stored, slot);
		else if (opaque->sees_stores && bitset_has(wave->state.stored, slot))
			digest->lanes[lane].bits += OVERWRITTEN;
	}
}

/* Other waves write too, now and then, so that a compare-and-swap loop has to go round again. */
static void interfere(const Wave *wave, Value *digest)
{
	const Value each_lane = { .uniform = false };
	const Lanes early = mix(wave->samples->seed, 0);

	/* Memory changes after every second effect, and one effect sooner in the `early` lanes. */
	for_each_lane (lane, widen_for(digest, &each_lane, wave_lanes(wave)))
		digest->lanes[lane].bits +=
			(wave->state.effect_counts[lane] + (early >> lane & 1)) / 2 * INTERFERED;
}

/* An effect's results go by how many effects the lane has had, which waterfall loops keep. */
static void digest_effect(Wave *wave, const Opaque *opaque, Place place, Value *digest)
{
	const Lanes lanes = wave_lanes(wave);
	const uint32_t *counts = wave->state.effect_counts;

	if (place.storage == STORAGE_SCALAR) {
		const bool may_be_split = instr_is(opaque->instr, TRAIT_call);

		value_set_uniform(digest, defined(may_be_split ? 0 : counts[first_lane(lanes)]));
		return;
	}
	for_each_lane (lane, value_begin(digest, false, lanes))
		digest->lanes[lane] =
			defined(mix(counts[lane], wave->samples->lanes_agree ? 0 : lane));
}

/* A load of less than a word extends it, or fills half of the register. */
static void narrow_result(Wave *wave, const Opaque *opaque, const Operand *def, Value *result)
{
	const bool keeps_half = opaque->half && operand_place(wave->layout, def).bits > 16;
	Value old;

	value_set_uniform(&old, wave->garbage);
	if (keeps_half && is_tied(def)) {
		const Origin tied = operand_origin(wave->layout, operand_tied_to(def));

		wave_read(wave, &tied, wave_lanes(wave), &old);
	}
	for_each_lane (lane, widen_for(result, &old, wave_lanes(wave))) {
		Datum loaded = datum_field(result->lanes[lane], 0, opaque->narrow.bits);

		if (opaque->narrow.kind == FORMAT_SIGNED)
			loaded = datum_sign_extend(loaded, opaque->narrow.bits);
		result->lanes[lane] = keeps_half
					      ? datum_insert(value_at(&old, lane), loaded,
							     opaque->half == HALF_HIGH ? 16 : 0, 16)
					      : loaded;
	}
}

static void write_result(Wave *wave, const Opaque *opaque, const Operand *def, uint64_t salt,
			 const Value *digest, const Value *address)
{
	const Place place = operand_place(wave->layout, def);
	const Lanes lanes = wave_lanes(wave);

	for (unsigned offset = 0; offset < place.bits; offset += 64) {
		Value result;

		for_each_lane (lane, value_begin(&result, digest->uniform, lanes)) {
			const uint64_t array = mix(salt, digest->lanes[lane].bits);
			const uint64_t at =
				value_at(address, lane).bits & low_bits(opaque->address_bits);
			const uint64_t word = at / 4 + offset / 32;
			const uint64_t high = place.bits > offset + 32
						      ? sample_word(wave->samples, array, word + 1)
						      : 0;

			result.lanes[lane] =
				defined(sample_word(wave->samples, array, word) | high << 32);
		}
		if (opaque->narrow.kind && place.bits <= 32)
			narrow_result(wave, opaque, def, &result);
		if (operand_is_lane_mask(def))
			wave_write_condition(wave, place, &result, defined(0));
		else
			wave_write(wave, place_part(place, offset, 64), wave->state.exec, &result);
	}
}

/* Plain loads of any width read the same memory. */
static uint64_t first_digest(const Wave *wave, const Opaque *opaque)
{
	const Instr *instr = opaque->instr;

	if (opaque->address_bits)
		return instr_is(instr, TRAIT_mtbuf) ||
				       opcode_has_operand(instr->opcode, NAME_offset0)
			       ? opaque->identity
			       : opaque->address_bits;
	return mix(opaque->identity, instr_is(instr, TRAIT_convergent) ? wave->state.exec : 0);
}

void opaque_run(Wave *wave, const Opaque *opaque)
{
	Value digest, address;
	unsigned def_count = 0;

	value_set_uniform(&digest, defined(first_digest(wave, opaque)));
	value_set_uniform(&address, defined(0));
	if (opaque->is_effect)
		begin_effect(wave, opaque);
	read_terms(wave, opaque, &digest, &address);
	if (opaque->address_bits)
		access_memory(wave, opaque, &digest, &address);
	if (opaque->returns_atomically)
		interfere(wave, &digest);
	for_each (place, &opaque->clobbered)
		wave_clobber(wave, *place, wave->state.exec);
	for_each_operand (operand, opaque->instr) {
		if (!is_def(operand) || is_ambient(operand))
			continue;
		if (opaque->is_effect && !opaque->address_bits)
			digest_effect(wave, opaque, operand_place(wave->layout, operand), &digest);
		write_result(wave, opaque, operand, def_count++, &digest, &address);
	}
}
