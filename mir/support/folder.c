#include "mir/support/folder.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "mir/support/file.h"

enum { OPEN_FOLDER_LIMIT = 8 };

const char *scratch_folder_create(Arena *arena, const char *program)
{
	char parent[PATH_MAX];

	if (!realpath(temporary_folder(), parent))
		return nullptr;
	return mkdtemp((char *)arena_format(arena, "%s/%s-XXXXXX", parent, program).data);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
	remove(path);
	return 0;
}

void scratch_folder_remove(const char *folder)
{
	if (rmdir(folder) != 0)
		nftw(folder, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
