#include <stdio.h>
#include <stdlib.h>

#include "src/mirrun/options.h"

[[gnu::format(printf, 2, 0)]]
static void report(const char *kind, const char *format, va_list arguments)
{
	fprintf(stderr, "mirrun: error: %s", kind);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
}

void fail(const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	report("", format, arguments);
	va_end(arguments);
	exit(1);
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
	va_list arguments;

	va_start(arguments);
	report("unsupported: ", format, arguments);
	va_end(arguments);
	exit(unsupported_status());
}
