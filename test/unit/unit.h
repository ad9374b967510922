/* Each file in this folder is a Check program that ends with UNIT_TESTS(its tests...). */
#ifndef TEST_UNIT_UNIT_H
#define TEST_UNIT_UNIT_H

#include <check.h>

#include "mir/support/str.h"

#define ck_assert_text(actual, expected)                                                           \
	do {                                                                                       \
		const Str found = (actual);                                                        \
		ck_assert_msg(str_equal(found, str_of(expected)), "found '%.*s', expected '%s'",   \
			      STR_ARG(found), expected);                                           \
	} while (0)

/* A seeded generator for property tests (SplitMix64): a number below `bound`. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
	uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return (mixed ^ mixed >> 31) % bound;
}

static inline int run_unit_tests(const char *name, const TTest *const *tests, size_t count)
{
	Suite *suite = suite_create(name);
	TCase *test_case = tcase_create(name);

	/* Only against hangs: no test is timed. */
	tcase_set_timeout(test_case, 300);
	for (size_t i = 0; i < count; i++)
		tcase_add_test(test_case, tests[i]);
	suite_add_tcase(suite, test_case);

	SRunner *runner = srunner_create(suite);

	srunner_run_all(runner, CK_ENV);

	const int failed = srunner_ntests_failed(runner);

	srunner_free(runner);
	return failed != 0;
}

#define UNIT_TESTS(...)                                                                            \
	int main(void)                                                                             \
	{                                                                                          \
		const TTest *const tests[] = { __VA_ARGS__ };                                      \
		return run_unit_tests(__FILE__, tests, COUNT_OF(tests));                           \
	}

#endif
