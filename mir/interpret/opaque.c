#include "mir/interpret/opaque.h"

#include "mir/inline_asm.h"
#include "mir/interpret/constants.h"

typedef enum : uint8_t {
	TERM_PLAIN,
	TERM_CONDITION, /* each lane sees its own bit */
	TERM_DATA,	/* what is stored, which has no bearing on what is loaded */
	TERM_ADDRESS,	/* a summand: passes move these between operands */
} Role;

/* Up to 64 bits of an operand. */
typedef struct {
	Origin origin;
	const Operand *operand;
	uint16_t offset;
	Role role;
} Term;

struct Opaque {
	const Instr *instr;
	uint64_t identity; /* of the opcode and the operands that can only be constants */
	VECTOR(Term) terms;
	VECTOR(Place) clobbered;
	uint8_t address_bits; /* 0 unless it accesses memory at a known address */
	Format narrow;	      /* of a load or store of less than a word */
	Half half;
	bool is_effect, sees_stores, returns_atomically;
};

/* ---- Decoding ---- */

static bool has_address(const Instr *instr)
{
	return (instr_is(instr, TRAIT_may_load) || instr_is(instr, TRAIT_may_store)) &&
	       (instr_is(instr, TRAIT_flat) || instr_is(instr, TRAIT_mubuf) ||
		instr_is(instr, TRAIT_mtbuf) || instr_is(instr, TRAIT_smem) ||
		instr_is(instr, TRAIT_ds));
}

static bool is_effect(const Instr *instr)
{
	for (unsigned i = 0; i < instr->memory_count; i++)
		if (instr->memory[i].flags & MEMORY_VOLATILE ||
		    instr->memory[i].ordering > ORDERING_UNORDERED)
			return true;
	return instr_has_side_effects(instr) || instr_may_store(instr) ||
	       instr_is(instr, TRAIT_call) || instr_is(instr, TRAIT_terminator) ||
	       instr->opcode == OP_FAKE_USE || instr_find_def(instr, REG_MODE);
}

static Role role_of(const Opaque *opaque, const Operand *operand, unsigned offset)
{
	const OperandInfo *info = opcode_operand(opaque->instr->opcode, operand_index(operand));

	if (operand_is_lane_mask(operand))
		return TERM_CONDITION;
	switch (info && opaque->address_bits ? info->name : 0) {
	case NAME_vaddr:
	case NAME_saddr:
	case NAME_addr:
	case NAME_soffset:
	case NAME_offset:
	case NAME_srsrc:
	case NAME_sbase:
		return offset ? TERM_PLAIN : TERM_ADDRESS;
	case NAME_vdata:
	case NAME_vdata_in:
	case NAME_vdst_in:
	case NAME_sdata:
	case NAME_data0:
	case NAME_data1:
		return TERM_DATA;
	default:
		return TERM_PLAIN;
	}
}

/* Every vector instruction names these, and none of them is data to it. */
static bool is_ambient(const Operand *operand)
{
	return is_physical(operand) && is_implicit(operand) &&
	       (regs_overlap(operand->reg, REG_EXEC) || operand->reg == REG_MODE ||
		operand->reg == REG_FLAT_SCR);
}

/* Whether a pass could put a register here, or turn one into this. */
static bool is_value(const Opaque *opaque, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(opaque->instr->opcode, operand_index(operand));

	return is_reg(operand) || (info && (info->classes[0] || info->name == NAME_imm)) ||
	       role_of(opaque, operand, 0) == TERM_ADDRESS;
}

static bool is_returned_half(const Function *fn, const Operand *operand)
{
	return fn->ir.returns_half && is_physical(operand) && operand->reg == REG_VGPR0 &&
	       instr_is(operand->parent, TRAIT_return) && !instr_is(operand->parent, TRAIT_call);
}

static void add_terms(Arena *arena, Opaque *opaque, const Layout *layout, const Operand *operand,
		      Leeway leeway)
{
	/* An image's address may be one tuple or separate words. */
	const unsigned step = instr_is(opaque->instr, TRAIT_mimg) ? 32 : 64;
	Origin whole = operand_origin(layout, operand);

	if (operand == instr_named(opaque->instr, NAME_srsrc) && opaque->address_bits &&
	    leeway.descriptor_format)
		whole = origin_part(whole, 0, 64);
	if (is_returned_half(layout->fn, operand))
		whole = origin_part(whole, 0, 16);
	if (role_of(opaque, operand, 0) == TERM_DATA && opaque->narrow.kind)
		whole = origin_part(
			whole, opaque->half == HALF_HIGH && whole.place.bits > 16 ? 16 : 0, 16);
	for (unsigned offset = 0; offset < whole.place.bits; offset += step)
		vector_push(arena, &opaque->terms,
			    (Term){ origin_part(whole, offset, step), operand, (uint16_t)offset,
				    role_of(opaque, operand, offset) });
}

static void take_operands(Arena *arena, Opaque *opaque, const Layout *layout, Leeway leeway)
{
	const Instr *instr = opaque->instr;
	const Operand *word =
		instr_is_inline_asm(instr) ? asm_word_at(instr, ASM_FIRST_GROUP) : nullptr;

	for_each_operand (operand, instr) {
		if (word && operand == word)
			word = asm_word_at(instr, asm_group_end(word));
		else if (is_def(operand) || is_ambient(operand) ||
			 operand->kind == OPERAND_METADATA)
			continue;
		else if (is_value(opaque, operand))
			add_terms(arena, opaque, layout, operand, leeway);
		else
			opaque->identity = mix(opaque->identity, constant_value(operand, 64).bits);
	}
}

/* Every callee leaves these alone, whatever its mask says. */
static bool addresses_stack(const FunctionInfo *info, Reg reg)
{
	return regs_overlap(reg, info->scratch_resource) ||
	       regs_overlap(reg, info->stack_pointer) || regs_overlap(reg, info->frame_offset);
}

static void take_clobbers(Arena *arena, Opaque *opaque, const Layout *layout, const Operand *mask)
{
	for_each (cell, &layout->physical_cells) {
		const Reg reg = physical_at(2u * cell->word, 2);

		if (reg && mask_operand_clobbers(mask, reg) &&
		    !addresses_stack(&layout->fn->info, reg) &&
		    (cell->is_vector || class_contains(CLASS_SGPR_32, reg)))
			vector_push(arena, &opaque->clobbered,
				    layout_place(layout, reg, NO_SUBREG));
	}
}

const Opaque *opaque_decode(Arena *arena, const Layout *layout, const Instr *instr,
			    const Meaning *meaning, Leeway leeway)
{
	Opaque *opaque = ARENA_NEW(arena, Opaque);

	*opaque = (Opaque){ .instr = instr,
			    .identity = meaning->identity,
			    .half = meaning->half,
			    .is_effect = is_effect(instr) };
	if (has_address(instr)) {
		const bool one_way =
			instr_is(instr, TRAIT_may_load) != instr_is(instr, TRAIT_may_store);

		opaque->address_bits =
			instr_is(instr, TRAIT_flat_scratch) || instr_is(instr, TRAIT_ds) ? 32 : 64;
		opaque->sees_stores =
			one_way && !instr_is(instr, TRAIT_smem) && !instr_is_invariant_load(instr);
		opaque->returns_atomically =
			!one_way && !instr_is(instr, TRAIT_smem) && opcode_def_count(instr->opcode);
		if (one_way && meaning->first_type.bits < 32)
			opaque->narrow = meaning->first_type;
	}
	take_operands(arena, opaque, layout, leeway);
	for_each_operand (operand, instr)
		if (operand->kind == OPERAND_REG_MASK)
			take_clobbers(arena, opaque, layout, operand);
	return opaque;
}

/* ---- Running ---- */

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
			digest->lanes[lane].bits += 4;
	}
}

/* Other waves write too, now and then, so that a compare-and-swap loop has to go round again. */
static void interfere(const Wave *wave, Value *digest)
{
	const Value each_lane = { .uniform = false };
	const Lanes early = mix(wave->samples->seed, 0);

	for_each_lane (lane, widen_for(digest, &each_lane, wave_lanes(wave)))
		digest->lanes[lane].bits +=
			UINT64_C(8) * ((wave->state.effect_counts[lane] + (early >> lane & 1)) / 2);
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
			const uint64_t word =
				(value_at(address, lane).bits & low_bits(opaque->address_bits)) /
					4 +
				offset / 32;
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
