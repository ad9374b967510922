/* Random programs, rich in what the passes look for, must do the same after each pass. */
#include <inttypes.h>

#include "mir/interpret/compare.h"
#include "passes/registry.h"
#include "test/unit/functions.h"

enum { PROGRAMS = 300, MOST_INSTRS = 9, INPUTS = 2 };

/* V and S stand for an earlier register, K for a constant and M for source modifiers. */
static const char *const vector_shapes[] = {
	"V_MOV_B32_e32 {K}, implicit $exec",
	"V_MOV_B32_e32 {K}, implicit $exec",
	"COPY {S}",
	"V_AND_B32_e64 {S}, {V}, implicit $exec",
	"V_OR_B32_e64 {V}, {V}, implicit $exec",
	"V_XOR_B32_e64 {V}, {S}, implicit $exec",
	"V_LSHRREV_B32_e64 16, {V}, implicit $exec",
	"V_LSHLREV_B32_e64 16, {V}, implicit $exec",
	"V_BFE_I32_e64 {V}, 8, 8, implicit $exec",
	"V_SUB_U32_e64 {V}, {V}, 0, implicit $exec",
	"V_SUB_U32_e64 {V}, {S}, 1, implicit $exec",
	"V_PK_ADD_U16 8, {V}, 4, {V}, 0, 0, 0, 0, 0, implicit $exec",
	"V_MOV_B32_dpp {V}, {V}, 273, 15, 15, 1, implicit $exec",
	"nofpexcept V_MAX_F32_e64 {M}, {V}, {M}, {V}, 1, 0, implicit $mode, implicit $exec",
	"nsz nofpexcept V_MUL_F32_e64 {M}, {V}, {M}, {V}, 0, 0, implicit $mode, implicit $exec",
	"nofpexcept V_FMA_F32_e64 {M}, {V}, 0, {S}, 0, {V}, 0, 0, implicit $mode, implicit $exec",
};

static const char *const scalar_shapes[] = {
	"S_MOV_B32 {K}",
	"S_MOV_B32 {K}",
	"S_OR_B32 {S}, {S}, implicit-def dead $scc",
	"S_ANDN2_B32 {S}, {S}, implicit-def dead $scc",
	"S_LSHL_B32 {S}, {S}, implicit-def dead $scc",
	"S_SUB_I32 {S}, {S}, implicit-def dead $scc",
};

static const int32_t constants[] = { 0,	    1,	   -1,	       64,	   -17,	     255,
				     65535, 15360, 0x3f000000, 0x40000000, INT32_MIN };

typedef struct {
	uint64_t *seed;
	Buffer text;
	unsigned vectors, scalars;
} Writer;

/* Mostly the latest, so that results feed one another. */
static unsigned recent(const Writer *writer, unsigned count)
{
	return random_below(writer->seed, 3) ? count - 1
					     : (unsigned)random_below(writer->seed, count);
}

static void put_shape(Writer *writer, Str shape)
{
	Buffer *text = &writer->text;

	for (put_str(text, str_split(&shape, '{')); shape.size;
	     put_str(text, str_split(&shape, '{'))) {
		const char kind = str_split(&shape, '}').data[0];

		if (kind == 'K')
			put_signed(text,
				   constants[random_below(writer->seed, COUNT_OF(constants))]);
		else if (kind == 'M')
			put_unsigned(text,
				     random_below(writer->seed, 2) * random_below(writer->seed, 4));
		else if (kind == 'V')
			put_format(text, "%%v%u", recent(writer, writer->vectors));
		else
			put_format(text, "%%s%u", recent(writer, writer->scalars));
	}
	put_char(text, '\n');
}

static void put_instr(Writer *writer)
{
	if (random_below(writer->seed, 4)) {
		put_format(&writer->text, "%%v%u:vgpr_32 = ", writer->vectors);
		put_shape(
			writer,
			str_of(vector_shapes[random_below(writer->seed, COUNT_OF(vector_shapes))]));
		writer->vectors++;
	} else {
		put_format(&writer->text, "%%s%u:sreg_32 = ", writer->scalars);
		put_shape(
			writer,
			str_of(scalar_shapes[random_below(writer->seed, COUNT_OF(scalar_shapes))]));
		writer->scalars++;
	}
}

static Buffer random_program(uint64_t *seed)
{
	Writer writer = { seed, {}, INPUTS, INPUTS };

	put_text(&writer.text, "liveins: $vgpr0, $vgpr1, $sgpr0, $sgpr1\n");
	for (unsigned i = 0; i < INPUTS; i++)
		put_format(&writer.text,
			   "%%v%u:vgpr_32 = COPY $vgpr%u\n%%s%u:sreg_32 = COPY $sgpr%u\n", i, i, i,
			   i);
	for (uint64_t left = 2 + random_below(seed, MOST_INSTRS); left; left--)
		put_instr(&writer);
	put_format(&writer.text, "S_ENDPGM 0, implicit %%v%u, implicit %%s%u", writer.vectors - 1,
		   writer.scalars - 1);
	return writer.text;
}

/* Returns whether the pass changed the program. */
static bool check_pass(PassId id, const char *processor, Str program)
{
	static const char keys[] = "tracksRegLiveness: true\n"
				   "machineFunctionInfo:\n"
				   "  mode: { ieee: false, fp32-output-denormals: false, "
				   "fp32-input-denormals: false }\n";
	Arena arena = {};
	Loaded before, after;

	load_body(&before, processor, keys, program);
	load_body(&after, processor, keys, program);
	ck_assert(pass_run(id, after.fn, (PassContext){ .diagnostics = &after.diagnostics }));

	const Comparison comparison = compare_functions(&arena, before.fn, after.fn, 0);

	ck_assert_msg(comparison.agreement != AGREEMENT_DIFFERED, "%s on %s: %s\n%.*s",
		      pass_name(id), processor, comparison.effect.text.data, STR_ARG(program));
	unload(&before);
	unload(&after);
	arena_release(&arena);
	return comparison.agreement == AGREEMENT_AGREED;
}

START_TEST(passes_keep_the_meaning)
{
	static const char *const processors[] = { "gfx900", "gfx90a", "gfx1030", "gfx1200" };
	unsigned changed = 0;
	uint64_t seed = 8;

	for (unsigned i = 0; i < PROGRAMS; i++) {
		Buffer program = random_program(&seed);

		for (PassId id = 0; id < PASS_COUNT; id++)
			changed += check_pass(id, processors[i % COUNT_OF(processors)],
					      buffer_text(&program));
		buffer_release(&program);
	}
	ck_assert_uint_gt(changed, PROGRAMS);
}
END_TEST

UNIT_TESTS(passes_keep_the_meaning)
