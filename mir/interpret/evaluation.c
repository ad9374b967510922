#include "mir/interpret/evaluation.h"

#include <math.h>

static inline Datum source_element(const SourceOperand *source, Datum read, unsigned element)
{
	const uint64_t sign = format_sign_bit(source->format);
	Datum datum = datum_field(read, source->offsets[element], source->field_bits);

	if (source->sign_extends)
		datum = datum_sign_extend(datum, source->field_bits);
	datum = datum_field(datum, 0, source->format.bits - source->absolute);
	datum.bits ^= source->negated[element] ? sign : 0;
	return datum;
}

static inline void set_argument(Evaluation *evaluation, unsigned index, uint64_t bits)
{
	const Computation *computation = evaluation->computation;
	const Format format = computation->sources[index].format;
	Arguments *in = &evaluation->arguments;

	in->integers[index] = bits;
	if (format_is_float(format)) {
		in->reals[index] = float_decode(
			format, computation->flushes_inputs ? float_flushed(format, bits) : bits);
		if (isnan(in->reals[index]))
			in->signalled |=
				computation->heeds_signals && float_is_signalling(format, bits);
		return;
	}
	if (format.kind == FORMAT_SIGNED)
		in->integers[index] = sign_extend(bits, format.bits);
	in->reals[index] = (double)(int64_t)in->integers[index];
}

/* ---- Integers ---- */

/* Tries each source's undefined bits both ways at once, which is exact for bitwise operations. */
static uint64_t undefined_in_bitwise(Evaluation *evaluation, uint64_t result)
{
	const Computation *computation = evaluation->computation;
	const Datum *sources = evaluation->sources;
	uint64_t varying = 0;
	unsigned doubtful = 0;

	for (unsigned i = 0; i < computation->source_count; i++) {
		if (sources[i].undefined && computation->sources[i].steers)
			return UINT64_MAX;
		doubtful |= (unsigned)(sources[i].undefined != 0) << i;
	}
	for (unsigned flipped = doubtful; flipped; flipped = (flipped - 1) & doubtful) {
		for (unsigned i = 0; i < computation->source_count; i++)
			set_argument(evaluation, i,
				     sources[i].bits ^
					     (flipped >> i & 1 ? sources[i].undefined : 0));
		varying |= result ^ (uint64_t)operation_integer(computation->operation,
								&evaluation->arguments);
	}
	return varying;
}

static uint64_t undefined_in_integer(Evaluation *evaluation, uint64_t result)
{
	const Computation *computation = evaluation->computation;

	if (computation->operation->family == FAMILY_BITWISE)
		return undefined_in_bitwise(evaluation, result);
	if (computation->operation->family != FAMILY_CARRYING || computation->clamps)
		return UINT64_MAX;
	for (unsigned i = 0; i < computation->source_count; i++)
		if (evaluation->sources[i].undefined && computation->sources[i].steers)
			return UINT64_MAX;
	/* A carry can reach every bit above the lowest undefined one. */
	return evaluation->undefined | -evaluation->undefined;
}

static Outcome evaluate_integer(Evaluation *evaluation)
{
	const Computation *computation = evaluation->computation;
	const Format format = computation->result;
	const Wide *integers = evaluation->arguments.integers;
	const bool is_signed = format.kind == FORMAT_SIGNED;
	const Wide highest = low_bits(format.bits - is_signed),
		   lowest = is_signed ? -highest - 1 : 0;
	Wide exact = operation_integer(computation->operation, &evaluation->arguments);
	Outcome outcome = { .flag = { exact < lowest || exact > highest,
				      evaluation->undefined != 0 } };

	if (computation->operation->family == FAMILY_CHOOSING)
		outcome.flag.bits = exact == integers[0] && exact != integers[1];
	if (computation->clamps && (is_signed || format.kind == FORMAT_UNSIGNED))
		exact = MAX(lowest, MIN(exact, highest));
	outcome.result.bits = (uint64_t)exact;
	if (unlikely(evaluation->undefined))
		outcome.result.undefined = undefined_in_integer(evaluation, (uint64_t)exact);
	outcome.result = datum_field(outcome.result, 0, format.bits);
	if (computation->operation->family != FAMILY_CARRYING &&
	    computation->operation->family != FAMILY_CHOOSING)
		outcome.flag = datum_is_nonzero(outcome.result);
	return outcome;
}

/* ---- Real numbers ---- */

/* Sums and products of a few such numbers are exact, in whatever order. */
static bool is_plain(double number)
{
	return fabs(number) <= 16 && 4 * number == rint(4 * number) && number != 0;
}

/* Whether the instruction's fast-math flags leave its result open, given this source or result. */
static bool flags_leave_open(const Computation *computation, double number)
{
	const uint32_t flags = computation->instr->flags;

	return (flags & INSTR_NO_NANS && isnan(number)) ||
	       (flags & INSTR_NO_INFINITIES && isinf(number)) ||
	       (computation->rounds_loosely && !is_plain(number));
}

static bool sources_leave_open(const Evaluation *evaluation)
{
	const Computation *computation = evaluation->computation;

	if (!computation->instr->flags)
		return false;
	for (unsigned i = 0; i < computation->source_count; i++)
		if (format_is_float(computation->sources[i].format) &&
		    flags_leave_open(computation, evaluation->arguments.reals[i]))
			return true;
	return false;
}

static Datum finish_real(const Computation *computation, double exact, bool undefined)
{
	const Format format = computation->result;
	uint64_t bits = float_encode(format, exact);

	if (computation->flushes_result)
		bits = float_flushed(format, bits);
	if (computation->instr->flags)
		undefined |= flags_leave_open(computation, float_decode(format, bits));
	/* omod flushes, and makes every zero positive. */
	if (computation->scale != 1) {
		bits = float_flushed(format, float_encode(format, float_decode(format, bits) *
									  computation->scale));
		bits = bits == format_sign_bit(format) ? 0 : bits;
	}
	if (computation->clamps) {
		const double number = float_decode(format, bits);

		if (number <= 0 || (isnan(number) && computation->clamps_nan))
			bits = 0;
		else if (number > 1)
			bits = float_encode(format, 1);
	}
	if (undefined)
		return (Datum){ bits, low_bits(format.bits) };
	if (computation->ignores_zero_sign && !computation->clamps &&
	    !(bits & ~format_sign_bit(format)))
		return (Datum){ bits, format_sign_bit(format) };
	return defined(bits);
}

/* ---- One lane ---- */

static inline Outcome evaluate_sources(Evaluation *evaluation)
{
	const Computation *computation = evaluation->computation;

	evaluation->undefined = 0;
	evaluation->arguments.signalled = false;
	for (unsigned i = 0; i < computation->source_count; i++) {
		evaluation->undefined |= evaluation->sources[i].undefined;
		set_argument(evaluation, i, evaluation->sources[i].bits);
	}

	const bool open = sources_leave_open(evaluation);

	if (operation_is_real(computation->operation))
		return (Outcome){ .result = finish_real(computation,
							operation_real(computation->operation,
								       &evaluation->arguments),
							open || evaluation->undefined) };

	Outcome outcome = evaluate_integer(evaluation);

	if (open)
		outcome.result.undefined = outcome.flag.undefined =
			low_bits(computation->result.bits);
	return outcome;
}

static void add_alternative(Datum *datum, Datum alternative)
{
	datum->undefined |= alternative.undefined | (alternative.bits ^ datum->bits);
}

/* Each source in `doubtful` has one undefined bit, such as the sign of a zero: try it both ways. */
static Outcome evaluate_alternatives(Evaluation *evaluation, unsigned doubtful)
{
	Datum sources[SOURCE_LIMIT];
	Outcome outcome = {};

	memcpy(sources, evaluation->sources, sizeof sources);
	for (unsigned flipped = 0; flipped <= doubtful; flipped++) {
		if (flipped & ~doubtful)
			continue;
		for (unsigned i = 0; i < evaluation->computation->source_count; i++)
			evaluation->sources[i] = defined(
				sources[i].bits ^ (flipped >> i & 1 ? sources[i].undefined : 0));

		const Outcome alternative = evaluate_sources(evaluation);

		if (!flipped)
			outcome = alternative;
		add_alternative(&outcome.result, alternative.result);
		add_alternative(&outcome.flag, alternative.flag);
	}
	return outcome;
}

static inline Outcome evaluate_known(Evaluation *evaluation, const Datum *read, unsigned element)
{
	const Computation *computation = evaluation->computation;
	unsigned doubtful = 0;
	bool few = true;

	for (unsigned i = 0; i < computation->source_count; i++) {
		const Datum source = source_element(&computation->sources[i], read[i], element);

		evaluation->sources[i] = source;
		if (unlikely(source.undefined)) {
			doubtful |= 1u << i;
			few &= is_power_of_two(source.undefined);
		}
	}
	return doubtful && few ? evaluate_alternatives(evaluation, doubtful)
			       : evaluate_sources(evaluation);
}

/* An operation without a row gives a hash of its sources, shaped like a result of its type. */
static Outcome evaluate_unknown(const Evaluation *evaluation, const Datum *read, unsigned element)
{
	const Computation *computation = evaluation->computation;
	const Format format = computation->result;
	uint64_t sum = 0;
	bool undefined = false;

	for (unsigned i = 0; i < computation->source_count; i++) {
		const SourceOperand *source = &computation->sources[i];
		Datum datum = source_element(source, read[i], 0);

		if (source->is_pair)
			datum = datum_insert(datum, source_element(source, read[i], 1), 16, 16);
		sum += mix(i == 1 && computation->commutes ? 0 : i, datum.bits);
		undefined |= datum.undefined != 0;
	}

	const uint64_t digest =
		mix(computation->identity + element, sum ^ evaluation->samples->seed);
	/* Around the range that clamp keeps. */
	const double real = (double)(int64_t)digest * 0x1p-62;
	const Datum result = format_is_float(format)
				     ? finish_real(computation, real, undefined)
				     : datum_field((Datum){ mix(digest, computation->clamps),
							    undefined ? UINT64_MAX : 0 },
						   0, format.bits);

	return (Outcome){ result, computation->flags[0].bits == 1
					  ? datum_is_nonzero(result)
					  : (Datum){ digest & 1, undefined } };
}

static inline Outcome evaluate(Evaluation *evaluation, const Datum *read, unsigned element)
{
	return evaluation->computation->operation ? evaluate_known(evaluation, read, element)
						  : evaluate_unknown(evaluation, read, element);
}

Outcome evaluate_lane(Evaluation *evaluation, const Datum *read)
{
	const Computation *computation = evaluation->computation;
	const unsigned bits = computation->result.bits;
	Outcome outcome = evaluate(evaluation, read, 0);

	if (computation->is_pair)
		outcome.result = datum_insert(outcome.result, evaluate(evaluation, read, 1).result,
					      bits, bits);
	return outcome;
}
