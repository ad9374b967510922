/* Whole-file input and output.  The path "-" is stdin or stdout.  On failure errno says why. */
#ifndef MIR_SUPPORT_FILE_H
#define MIR_SUPPORT_FILE_H

#include "mir/support/buffer.h"

/* Keeps every offset into a file within 32 bits. */
constexpr size_t FILE_SIZE_LIMIT = 1 << 30;

/* Appends the file's bytes to `contents`.  Fails with EFBIG past FILE_SIZE_LIMIT. */
bool file_read(const char *path, Buffer *contents);

/*
 * A private copy of a large regular file, which costs nothing until it is written to.  It cannot
 * grow by more than its two spare bytes.  False, with no error, for a file that is better read.
 */
bool file_map(const char *path, Buffer *contents);
void file_unmap(Buffer *contents);

/* Writes the pieces in order.  A regular file is replaced whole or, on failure, left as it was. */
bool file_write(const char *path, const Str *pieces, size_t count);

bool descriptor_write(int descriptor, Str text);

/* Where the user wants temporary files. */
const char *temporary_folder(void);

#endif
