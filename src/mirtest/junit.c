#include "src/mirtest/junit.h"

#include <locale.h>
#include <wchar.h>

#include "mir/support/file.h"

/* XML 1.0 has no way to write the other characters. */
static bool is_xml_character(wchar_t c)
{
	return c == '\t' || c == '\n' || (c >= ' ' && c <= 0xd7ff) ||
	       (c >= 0xe000 && c <= 0xfffd) || (c >= 0x10000 && c <= 0x10ffff);
}

static void put_escaped(Buffer *out, Str text)
{
	while (text.size) {
		wchar_t c = 0;
		const size_t size = mbrtowc(&c, text.data, text.size, &(mbstate_t){});
		const bool valid = size <= text.size && is_xml_character(c);

		if (!valid)
			put_char(out, '?');
		else if (c == '<' || c == '>' || c == '&' || c == '"')
			put_format(out, "&#%d;", (int)c);
		else
			put_str(out, (Str){ text.data, size });
		text = str_drop(text, valid ? size : 1);
	}
}

static void put_case(Buffer *out, const Outcome *outcome)
{
	const char *slash = strrchr(outcome->file->name, '/');
	const char *element = outcome->result == RESULT_UNSUPPORTED ? "skipped" : "failure";

	put_text(out, "<testcase classname=\"");
	put_escaped(out, slash ? str_between(outcome->file->name, slash) : STR("."));
	put_text(out, "\" name=\"");
	put_escaped(out, str_of(slash ? slash + 1 : outcome->file->name));
	put_format(out, "\" time=\"%.3f\"", outcome->seconds);
	if (outcome->result < RESULT_UNSUPPORTED) {
		put_text(out, "/>\n");
		return;
	}
	put_format(out, ">\n<%s message=\"%s\">", element, result_name(outcome->result));
	put_escaped(out, buffer_text(&outcome->log));
	put_format(out, "</%s>\n</testcase>\n", element);
}

bool junit_write(const char *path, const Outcome *outcomes, uint32_t count)
{
	uint32_t failures = 0, skipped = 0;
	double seconds = 0;
	Buffer out = {};

	setlocale(LC_CTYPE, "C.UTF-8");
	for (uint32_t i = 0; i < count; i++) {
		failures += outcomes[i].result >= RESULT_FAIL;
		skipped += outcomes[i].result == RESULT_UNSUPPORTED;
		seconds += outcomes[i].seconds;
	}
	put_format(&out,
		   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
		   "<testsuite name=\"mirtest\" "
		   "tests=\"%u\" failures=\"%u\" skipped=\"%u\" time=\"%.3f\">\n",
		   count, failures, skipped, seconds);
	for (uint32_t i = 0; i < count; i++)
		put_case(&out, &outcomes[i]);
	put_text(&out, "</testsuite>\n</testsuites>\n");

	const Str text = buffer_text(&out);
	const bool written = file_write(path, &text, 1);

	buffer_release(&out);
	return written;
}
