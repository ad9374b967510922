#include "src/mirrun/replay.h"

Function *replay_parse(Replay replay)
{
	Diagnostics unheard = { .source = replay.source };
	Function *fn = mir_file_parse_function(replay.file, replay.index, &unheard);

	buffer_release(&unheard.text);
	return fn;
}

void replay_passes(Replay replay, Function *fn, uint32_t first, uint32_t end, RuleLog *log)
{
	const Options *options = replay.options;
	Diagnostics unheard = { .source = replay.source };
	const PassContext context = { &unheard, options->settings, log };

	log->disabled = options->disabled_rules;
	while (first < end && pass_run(options->passes.items[first], fn, context))
		first++;
	buffer_release(&unheard.text);
	arena_release(&log->arena);
}
