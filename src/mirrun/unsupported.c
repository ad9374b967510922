#include "src/mirrun/unsupported.h"

#include <stdlib.h>

#include "mir/support/arena.h"

int unsupported_status(void)
{
	const char *wanted = getenv("MIRRUN_UNSUPPORTED_STATUS");
	uint64_t status;

	return wanted && str_to_unsigned(str_of(wanted), &status) && status && status < 256
		       ? (int)status
		       : 1;
}

void give_up_unsupported(const char *format, ...)
{
	Arena arena = {};
	va_list arguments;

	va_start(arguments);
	print_error_list(arena_format(&arena, "unsupported: %s", format).data, arguments);
	va_end(arguments);
	arena_release(&arena);
	exit(unsupported_status());
}
