#include "src/mirrun/fail.h"

#include <stdlib.h>

#include "mir/support/arena.h"
#include "mir/support/command_line.h"

void fail(const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	program_fail_list("mirrun", 1, format, arguments);
}

int unsupported_status(void)
{
	const char *wanted = getenv("MIRRUN_UNSUPPORTED_STATUS");
	uint64_t status;

	return wanted && str_to_unsigned(str_of(wanted), &status) && status && status < 256
		       ? (int)status
		       : 1;
}

void fail_unsupported(const char *format, ...)
{
	Arena arena = {};
	va_list arguments;

	va_start(arguments);
	program_fail_list("mirrun", unsupported_status(),
			  arena_format(&arena, "unsupported: %s", format).data, arguments);
}
