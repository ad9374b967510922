/* Runs an arithmetic instruction on a wave: reads its sources, evaluates each lane, and writes. */
#include "mir/interpret/computation.h"

#include "mir/interpret/dpp.h"
#include "mir/interpret/evaluation.h"

static inline Datum place_result(const Computation *computation, Datum result, Datum kept)
{
	const unsigned offset = computation->offset, bits = computation->bits;

	if (computation->rest == REST_SIGN)
		return datum_insert(defined(0), datum_sign_extend(result, bits), offset, 32);
	return datum_insert(kept, result, offset, bits);
}

static void write_results(Wave *wave, const Computation *computation, Value *results,
			  const Value *flags)
{
	const Lanes exec = wave->state.exec;
	/* A scalar pseudo-instruction that gives a mask may fill it with one bit, or may not. */
	const Datum inactive =
		instr_is(computation->instr, TRAIT_valu) ? defined(0) : wave->garbage;

	if (computation->exec_use) {
		wave_write(wave, wave->layout->exec, exec, results);
		if (computation->exec_use == EXEC_SAVED)
			value_set_uniform(results, defined(exec));
	}
	wave_write(wave, computation->destination, exec, results);
	for (unsigned i = 0; i < computation->flag_count; i++)
		wave_write_condition(wave, computation->flags[i], flags, inactive);
}

/* All that an instruction reads. */
typedef struct {
	Value sources[SOURCE_LIMIT];
	Value kept;		/* what the destination held, where that matters */
	Lanes writing;		/* DPP may leave lanes out */
	bool uniform, lanewise; /* as in Value, for all of them together */
} Inputs;

static void read_inputs(Wave *wave, const Computation *computation, Lanes lanes, Inputs *inputs)
{
	inputs->writing = UINT64_MAX;
	inputs->uniform = true;
	inputs->lanewise = false;
	for (unsigned i = 0; i < computation->source_count; i++) {
		const SourceOperand *source = &computation->sources[i];
		Value *value = &inputs->sources[i];

		if (i == 0 && instr_is(computation->instr, TRAIT_dpp))
			inputs->writing =
				dpp_read(wave, computation->instr, &source->origin, value);
		else if (source->format.kind == FORMAT_CONDITION)
			wave_read_condition(wave, &source->origin, lanes, value);
		else
			wave_read(wave, &source->origin, lanes, value);
		inputs->uniform &= value->uniform;
		inputs->lanewise |= value->lanewise;
	}
	if (computation->rest == REST_KEPT || lanes & ~inputs->writing)
		wave_read(wave, &computation->kept, lanes, &inputs->kept);
	else
		value_set_uniform(&inputs->kept, defined(0));
	inputs->uniform &= inputs->kept.uniform;
}

void computation_run(Wave *wave, const Computation *computation)
{
	const Lanes lanes = wave_lanes(wave);
	const Datum rest = computation->rest == REST_UNDEFINED ? wave->garbage : defined(0);
	Evaluation evaluation = evaluation_start(computation, wave->samples);
	Inputs inputs;
	Value results, flags;

	read_inputs(wave, computation, lanes, &inputs);
	for_each_lane (lane, value_begin(&flags, inputs.uniform, lanes)) {
		const Datum old = value_at(&inputs.kept, lane);
		Datum read[SOURCE_LIMIT];
		Outcome outcome = { old, defined(0) };

		for (unsigned i = 0; i < computation->source_count; i++)
			read[i] = value_at(&inputs.sources[i], lane);
		if (inputs.writing >> lane & 1) {
			outcome = evaluate_lane(&evaluation, read);
			outcome.result = place_result(computation, outcome.result,
						      computation->rest == REST_KEPT ? old : rest);
		}
		results.lanes[lane] = outcome.result;
		flags.lanes[lane] = outcome.flag;
	}
	results.uniform = inputs.uniform;
	results.lanewise = flags.lanewise = inputs.lanewise;
	write_results(wave, computation, &results, &flags);
}
