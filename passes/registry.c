#include "passes/registry.h"

#include "mir/support/nearest.h"

enum { OPTIMIZES = 1 << 30 };

static const struct {
	char name[32];
	char description[100];
	uint32_t needs;
} passes[] = {
#define PASS(function, name, needs, description) { name, description, needs },
#include "passes/passes.def"
#undef PASS
};

const char *pass_name(PassId id)
{
	return passes[id].name;
}

const char *pass_description(PassId id)
{
	return passes[id].description;
}

bool pass_find(Str name, PassId *found)
{
	for (*found = 0; *found < PASS_COUNT; ++*found)
		if (str_equal(name, str_of(pass_name(*found))))
			return true;
	return false;
}

Str pass_nearest(Str name)
{
	Nearest nearest = { .wanted = name };

	for (PassId id = 0; id < PASS_COUNT; id++)
		nearest_offer(&nearest, str_of(pass_name(id)));
	return nearest.best;
}

/* The linker defines these two around the section that PASS_SETTING fills. */
[[gnu::weak]] extern const Setting first_setting[] __asm__("__start_mirrun_settings");
[[gnu::weak]] extern const Setting end_of_settings[] __asm__("__stop_mirrun_settings");

static size_t setting_index(const Setting *setting)
{
	return ((uintptr_t)setting - (uintptr_t)first_setting) / sizeof(Setting);
}

size_t setting_count(void)
{
	return setting_index(end_of_settings);
}

const Setting *setting_at(size_t index)
{
	return &first_setting[index];
}

uint32_t pass_setting(const Pass *pass, const Setting *setting)
{
	return pass->settings ? pass->settings[setting_index(setting)] : setting->usual;
}

/* The first definition that SSA form does not allow, or nullptr. */
static const Operand *breach_of_ssa(Pass *pass)
{
	uint64_t *defined = bitset_new(pass->scratch, pass->fn->regs.count);

	for_each_block (block, pass->fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr) {
				if (!is_virtual(operand) || !is_def(operand))
					continue;
				if (operand->subreg ||
				    bitset_has(defined, reg_number(operand->reg)))
					return operand;
				bitset_add(defined, reg_number(operand->reg));
			}
	return nullptr;
}

static void report_not_ssa(Pass *pass, PassId id)
{
	const Operand *breach = breach_of_ssa(pass);

	if (breach)
		diagnose(pass->diagnostics, SEVERITY_ERROR, breach->loc,
			 "%s needs SSA form, but this defines %s %s", pass_name(id),
			 describe_reg(pass, breach->reg),
			 breach->subreg ? "only in part" : "again");
	else
		diagnose(pass->diagnostics, SEVERITY_ERROR, pass->fn->loc,
			 "%s needs SSA form, but '%.*s' says 'isSSA: false' or an earlier pass "
			 "left that form",
			 pass_name(id), STR_ARG(pass->fn->name));
}

static void report_phi(Pass *pass, PassId id)
{
	Loc loc = pass->fn->loc;

	for_each_block_reverse (block, pass->fn)
		if (block->first && instr_is_phi(block->first))
			loc = block->first->loc;
	diagnose(pass->diagnostics, SEVERITY_ERROR, loc,
		 "%s needs a function without PHIs; run phi-node-elimination first", pass_name(id));
}

static bool has_needs(Pass *pass, PassId id)
{
	const uint32_t missing = passes[id].needs & ~(pass->fn->properties | OPTIMIZES);

	if (missing & PROPERTY_SSA)
		report_not_ssa(pass, id);
	else if (missing & PROPERTY_NO_PHIS)
		report_phi(pass, id);
	else if (missing)
		diagnose(pass->diagnostics, SEVERITY_ERROR, pass->fn->loc,
			 "%s needs 'tracksRegLiveness: true'", pass_name(id));
	return !missing;
}

static bool opts_out(const Pass *pass, PassId id)
{
	if (!(passes[id].needs & OPTIMIZES) || !ir_attribute(&pass->fn->ir, STR("optnone")))
		return false;
	if (pass->wants_reasons)
		diagnose(pass->diagnostics, SEVERITY_REMARK, pass->fn->loc,
			 "%s skips '%.*s', which is optnone", pass_name(id),
			 STR_ARG(pass->fn->name));
	return true;
}

static void dispatch(Pass *pass, PassId id)
{
	switch (id) {
#define PASS(function, name, needs, description)                                                   \
	case PASS_##function:                                                                      \
		function(pass, pass->fn);                                                          \
		break;
#include "passes/passes.def"
#undef PASS
	case PASS_COUNT:
		break;
	}
}

bool pass_run(PassId id, Function *fn, PassContext context)
{
	const unsigned earlier_errors = context.diagnostics->error_count;
	Arena scratch = {};
	Pass pass = { .fn = fn,
		      .target = &fn->target,
		      .scratch = &scratch,
		      .diagnostics = context.diagnostics,
		      .settings = context.settings,
		      .log = context.log,
		      .wants_reasons = context.log && context.log->keeps_events };

	if (context.log)
		context.log->pass = pass_name(id);
	if (!opts_out(&pass, id) && has_needs(&pass, id))
		dispatch(&pass, id);
	arena_release(&scratch);
	return context.diagnostics->error_count == earlier_errors;
}
