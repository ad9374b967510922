/* Numbers, maps and source positions. */
#include <inttypes.h>

#include "mir/support/buffer.h"
#include "mir/support/map.h"
#include "mir/support/source.h"
#include "test/unit/unit.h"

START_TEST(numbers_print_as_printf_does_and_read_back)
{
	Arena arena = {};
	uint64_t seed = 1;
	uint64_t read;

	for (unsigned i = 0; i < 2000; i++) {
		const int64_t value =
			i ? sign_extend(random_below(&seed, UINT64_MAX), 1 + i % 64) : INT64_MIN;
		Buffer text = {};

		put_signed(&text, value);
		ck_assert_text(buffer_text(&text), arena_format(&arena, "%" PRId64, value).data);
		ck_assert(str_to_unsigned(buffer_text(&text), &read) ? (int64_t)read == value
								     : value < 0);
		buffer_release(&text);
	}
	ck_assert(!str_to_unsigned(STR("18446744073709551616"), &read));
	ck_assert(!str_to_unsigned(STR("12a"), &read));
	arena_release(&arena);
}
END_TEST

START_TEST(a_map_keeps_its_values_as_it_grows)
{
	Arena arena = {};
	Map map = {};

	for (uint32_t i = 0; i < 1000; i++)
		*map_slot(&arena, &map, arena_format(&arena, "key%u", i)) = i;
	for (uint32_t i = 0; i < 1000; i++) {
		const uint32_t *value = map_find(&map, arena_format(&arena, "key%u", i));

		ck_assert(value && *value == i);
	}
	ck_assert_ptr_null(map_find(&map, STR("key1000")));
	arena_release(&arena);
}
END_TEST

START_TEST(positions_ignore_how_a_file_was_saved)
{
	Source source;

	source_from_text(&source, "saved", STR("\xef\xbb\xbfone\r\ntwo"));
	ck_assert_text(source.text, "one\ntwo\n");

	const Position position = source_position(&source, 6);

	ck_assert_uint_eq(position.line, 2);
	ck_assert_uint_eq(position.column, 3);
	ck_assert_text(position.line_text, "two");
	source_release(&source);
}
END_TEST

UNIT_TESTS(numbers_print_as_printf_does_and_read_back, a_map_keeps_its_values_as_it_grows,
	   positions_ignore_how_a_file_was_saved)
