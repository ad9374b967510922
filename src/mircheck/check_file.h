/* Reads the checks: those in the check file, and those that the command line adds. */
#ifndef MIRCHECK_CHECK_FILE_H
#define MIRCHECK_CHECK_FILE_H

#include "src/mircheck/pattern.h"

typedef VECTOR(Check) CheckList;

typedef struct {
	Parser parser;
	Source file, command_line;
	Diagnostics about_file, about_command_line;
	CheckList checks, implicit_nots;
	Buffer check_storage;
} CheckFile;

/* Fills a zeroed CheckFile, or exits if the checks are faulty. */
void check_file_read(CheckFile *file, Arena *arena, const Options *options);
void check_file_release(CheckFile *file);

#endif
