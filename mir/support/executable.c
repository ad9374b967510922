#include "mir/support/executable.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "mir/support/file.h"

void print_error_list(const char *format, va_list arguments)
{
	fprintf(stderr, "%s: error: ", this_executable.name);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
}

void give_up(const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	print_error_list(format, arguments);
	va_end(arguments);
	exit(this_executable.failure_status);
}

void exit_with_answer(Buffer *answer)
{
	if (!descriptor_write(STDOUT_FILENO, buffer_text(answer)))
		give_up("cannot write to stdout: %s", strerror(errno));
	buffer_release(answer);
	exit(0);
}

void exit_with_version(void)
{
	Buffer answer = {};

	put_format(&answer, "%s " MIRRUN_VERSION ", following LLVM 22\n", this_executable.name);
	exit_with_answer(&answer);
}
