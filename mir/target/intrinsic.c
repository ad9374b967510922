#include "mir/target/intrinsic.h"

bool intrinsic_find(Str name, Intrinsic *found)
{
	enum { LONGEST_NAME = 200 };

	if (NAME_FIND(intrinsic, name, found))
		return true;
	for (size_t size = MIN(name.size, LONGEST_NAME); size--;)
		if (name.data[size] == '.' &&
		    NAME_FIND(intrinsic, ((Str){ name.data, size }), found))
			return intrinsic_info[*found].overloaded;
	return false;
}
