/*
 * The `%` forms that stand for paths, such as %s and %t.  They are expanded word by word while a
 * RUN line is parsed, so that no path is ever read as syntax.
 */
#ifndef MIRTEST_PATH_FORMS_H
#define MIRTEST_PATH_FORMS_H

#include "src/mirtest/test.h"

/* If `text` starts with such a form or with %%, consumes it and gives what it stands for. */
bool consume_path_form(Test *test, Str *text, Str *value);

#endif
