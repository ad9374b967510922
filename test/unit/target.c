/* The target description, and the encoding rules that stand on it. */
#include "mir/encoding.h"
#include "test/unit/unit.h"

static Subtarget subtarget_of(Processor processor, const char *features)
{
	Subtarget target;

	subtarget_init(&target, OS_AMDHSA, processor, str_of(features));
	return target;
}

START_TEST(every_name_finds_its_number)
{
	unsigned lost = 0;
	Opcode opcode;
	Reg reg;

	for (unsigned i = 1; i < OPCODE_COUNT; i++)
		lost += !opcode_find(opcode_name((Opcode)i), &opcode) || opcode != i;
	for (unsigned i = 1; i < REG_COUNT; i++)
		lost += !physical_find(physical_name(i), &reg) || reg != i;
	ck_assert_uint_eq(lost, 0);
	ck_assert(!opcode_find(STR("V_ADD_F33_e32"), &opcode));
	ck_assert_text(opcode_nearest(STR("V_ADD_F33_e32")), "V_ADD_F32_e32");
}
END_TEST

START_TEST(apertures_are_constant_pairs)
{
	static const Reg apertures[] = { REG_SRC_SHARED_BASE, REG_SRC_SHARED_LIMIT,
					 REG_SRC_PRIVATE_BASE, REG_SRC_PRIVATE_LIMIT };

	for (size_t i = 0; i < COUNT_OF(apertures); i++) {
		ck_assert(physical_is_constant(apertures[i]));
		ck_assert(class_contains(CLASS_SReg_64_Encodable, apertures[i]));
		ck_assert(!class_contains(CLASS_SGPR_64, apertures[i]));
		ck_assert(class_contains(CLASS_SReg_32, physical_part(apertures[i], SUB_sub0)));
	}
}
END_TEST

START_TEST(features_follow_the_processor)
{
	const Subtarget cdna = subtarget_of(PROCESSOR_gfx90a, "+tgsplit");
	const Subtarget rdna = subtarget_of(PROCESSOR_gfx1030, "");

	ck_assert_uint_eq(subtarget_class(&cdna, BANK_AV, 64), CLASS_AV_64_Align2);
	ck_assert_uint_eq(subtarget_class(&rdna, BANK_VGPR, 64), CLASS_VReg_64);
	ck_assert(subtarget_has(&cdna, FEATURE_tgsplit));
	ck_assert_uint_eq(rdna.wave_size, 32);
	ck_assert_uint_eq(subtarget_of(PROCESSOR_gfx1030, "+wavefrontsize64").wave_size, 64);
	ck_assert_uint_eq(subtarget_constant_bus_limit(&rdna, OP_V_ADD_F32_e64), 2);
	ck_assert_uint_eq(subtarget_constant_bus_limit(&rdna, OP_V_LSHLREV_B64_e64), 1);
}
END_TEST

START_TEST(inline_constants_depend_on_the_type)
{
	static const struct {
		int64_t value;
		OperandType type;
		bool on_gfx6, on_gfx9;
	} cases[] = {
		{ 64, TYPE_literal_i32, true, true },
		{ 65, TYPE_literal_i32, false, false },
		{ 0xfffffff0, TYPE_literal_i32, true, true },
		{ 0xfffffff0, TYPE_literal_i64, false, false },
		{ 0x40800000, TYPE_literal_f32, true, true },
		{ 0x40800000, TYPE_literal_f64, false, false },
		{ 0x80000000, TYPE_literal_f32, false, false },
		{ 0x3e22f983, TYPE_literal_f32, false, true },
		{ 0x3c00, TYPE_literal_f16, false, true },
		{ 0x3c00, TYPE_literal_i16, false, false },
		{ 0x3c003c00, TYPE_literal_v2f16, false, false },
	};
	const Subtarget gfx6 = subtarget_of(PROCESSOR_gfx600, "");
	const Subtarget gfx9 = subtarget_of(PROCESSOR_gfx900, "");

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		ck_assert(constant_is_inline(&gfx6, cases[i].value, cases[i].type) ==
			  cases[i].on_gfx6);
		ck_assert(constant_is_inline(&gfx9, cases[i].value, cases[i].type) ==
			  cases[i].on_gfx9);
	}
}
END_TEST

UNIT_TESTS(every_name_finds_its_number, apertures_are_constant_pairs, features_follow_the_processor,
	   inline_constants_depend_on_the_type)
