/* Outdated attributes in the IR module. */
#include "mir/text/upgrade/upgrade.h"

static void revise_module(MirFile *file, Str text, Str replacement, const char *reason)
{
	vector_push(&file->arena, &file->revisions,
		    (Revision){ source_loc(file->source, text.data), (uint32_t)text.size,
				replacement, reason });
}

static void drop_empty_features(MirFile *file, Str features)
{
	Buffer kept = {};

	for (Str rest = features; rest.size;) {
		const Str feature = str_split(&rest, ',');

		if (feature.size && kept.size)
			put_char(&kept, ',');
		put_str(&kept, feature);
	}
	if (kept.size != features.size)
		revise_module(file, features, arena_copy(&file->arena, buffer_text(&kept)),
			      "a list of features may no longer have an empty entry");
	buffer_release(&kept);
}

static void rename_processor(MirFile *file, Str name)
{
	const Rename *row = find_rename(renamed_processors, name);

	if (row)
		revise_module(file, name, renamed(&file->arena, row, name), row->reason);
}

/* Empty if the group lacks the attribute.  `key` runs up to the value's opening quote. */
static Str value_in_group(Str group, Str key)
{
	const char *found = str_find(group, key);
	Str rest = str_between(found ? found + key.size : str_end(group), str_end(group));

	return str_split(&rest, '"');
}

void upgrade_module(MirFile *file)
{
	for_each (group, &file->module.definitions.list) {
		if (group->name.data[0] != '#')
			continue;
		rename_processor(file, value_in_group(group->text, STR("\"target-cpu\"=\"")));
		drop_empty_features(file,
				    value_in_group(group->text, STR("\"target-features\"=\"")));
	}
}
