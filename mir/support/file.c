#include "mir/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { READ_STEP = 64 << 10, SMALLEST_MAPPED = 1 << 20, PIECES_PER_WRITE = 256 };

static bool fail_with(int code)
{
	errno = code;
	return false;
}

/* Closes the descriptor, keeping the first error. */
static bool close_after(bool succeeded, int descriptor)
{
	const int code = errno;
	const bool closed = close(descriptor) == 0;

	return succeeded ? closed : fail_with(code);
}

static bool read_to_end(int descriptor, Buffer *contents)
{
	struct stat status;

	if (fstat(descriptor, &status) != 0)
		return false;
	if ((size_t)status.st_size > FILE_SIZE_LIMIT)
		return fail_with(EFBIG);
	buffer_reserve(contents, status.st_size ? (size_t)status.st_size + 2 : READ_STEP);

	while (contents->size <= FILE_SIZE_LIMIT) {
		char *end = buffer_reserve(contents, 1);
		const ssize_t count = read(descriptor, end, contents->capacity - contents->size);

		if (count == 0)
			return true;
		if (count < 0 && errno != EINTR)
			return false;
		contents->size += (size_t)MAX(count, 0);
	}
	return fail_with(EFBIG);
}

bool file_read(const char *path, Buffer *contents)
{
	if (strcmp(path, "-") == 0)
		return read_to_end(STDIN_FILENO, contents);

	const int descriptor = open(path, O_RDONLY | O_CLOEXEC);

	return descriptor >= 0 && close_after(read_to_end(descriptor, contents), descriptor);
}

bool file_map(const char *path, Buffer *contents)
{
	struct stat status;

	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
	    status.st_size < SMALLEST_MAPPED || (size_t)status.st_size > FILE_SIZE_LIMIT)
		return false;

	/* The spare bytes may lie past the file's last page, so anonymous memory goes under it. */
	const int access = PROT_READ | PROT_WRITE;
	Buffer mapped = { .size = (size_t)status.st_size, .capacity = (size_t)status.st_size + 2 };

	mapped.data = mmap(nullptr, mapped.capacity, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (mapped.data == MAP_FAILED)
		return false;

	const int descriptor = open(path, O_RDONLY | O_CLOEXEC);

	if (descriptor >= 0 &&
	    close_after(mmap(mapped.data, mapped.size, access, MAP_PRIVATE | MAP_FIXED, descriptor,
			     0) != MAP_FAILED,
			descriptor)) {
		*contents = mapped;
		return true;
	}
	file_unmap(&mapped);
	return false;
}

void file_unmap(Buffer *contents)
{
	munmap(contents->data, contents->capacity);
	*contents = (Buffer){};
}

static bool write_pieces(int descriptor, const Str *pieces, size_t count)
{
	size_t done = 0; /* bytes of pieces[0] already written */

	while (count) {
		struct iovec batch[PIECES_PER_WRITE];
		const size_t length = MIN(count, COUNT_OF(batch));

		for (size_t i = 0; i < length; i++) {
			const Str piece = i == 0 && done ? str_drop(pieces[0], done) : pieces[i];

			batch[i] = (struct iovec){ (void *)piece.data, piece.size };
		}

		const ssize_t written = writev(descriptor, batch, (int)length);

		if (written < 0 && errno != EINTR)
			return false;
		for (done += (size_t)MAX(written, 0); count && done >= pieces->size; count--)
			done -= pieces++->size;
	}
	return true;
}

bool descriptor_write(int descriptor, Str text)
{
	return write_pieces(descriptor, &text, 1);
}

/* Writes beside `path` and renames.  `existing` is the file being replaced, or nullptr. */
static bool replace(const char *path, const struct stat *existing, const Str *pieces, size_t count)
{
	char temporary[PATH_MAX + 32];
	int descriptor = -1;

	for (unsigned attempt = 0; descriptor < 0; attempt++) {
		snprintf(temporary, sizeof temporary, "%s.%d-%u.tmp", path, (int)getpid(), attempt);
		descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		if (descriptor < 0 && errno != EEXIST)
			return false;
	}

	const bool written = (!existing || fchmod(descriptor, existing->st_mode & 0777) == 0) &&
			     write_pieces(descriptor, pieces, count);

	if (close_after(written, descriptor) && rename(temporary, path) == 0)
		return true;

	const int code = errno;

	unlink(temporary);
	return fail_with(code);
}

bool file_write(const char *path, const Str *pieces, size_t count)
{
	struct stat status;
	char resolved[PATH_MAX];

	if (strcmp(path, "-") == 0)
		return write_pieces(STDOUT_FILENO, pieces, count);
	if (stat(path, &status) != 0)
		return errno == ENOENT && replace(path, nullptr, pieces, count);
	/* Renaming over a symbolic link would replace the link, not the file it names. */
	if (S_ISREG(status.st_mode))
		return realpath(path, resolved) && replace(resolved, &status, pieces, count);

	const int descriptor = open(path, O_WRONLY | O_CLOEXEC);

	return descriptor >= 0 && close_after(write_pieces(descriptor, pieces, count), descriptor);
}

const char *temporary_folder(void)
{
	const char *folder = getenv("TMPDIR");

	return folder && *folder ? folder : P_tmpdir;
}
