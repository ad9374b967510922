#include "mir/target/subtarget.h"

/* Takes "+name" or "-name" from the list.  llc reads a bare name as "+name". */
static Str next_feature(Str *list, bool *enabled)
{
	Str name = str_split(list, ',');

	*enabled = !str_consume(&name, STR("-"));
	if (*enabled)
		str_consume(&name, STR("+"));
	return name;
}

Str first_unknown_feature(Str features)
{
	while (features.size) {
		bool enabled;
		Feature feature;
		const Str name = next_feature(&features, &enabled);

		if (name.size && !NAME_FIND(feature, name, &feature))
			return name;
	}
	return STR("");
}

OperatingSystem triple_operating_system(Str triple)
{
	if (str_find(triple, STR("-amdhsa")))
		return OS_AMDHSA;
	if (str_find(triple, STR("-amdpal")))
		return OS_AMDPAL;
	return str_find(triple, STR("-mesa3d")) ? OS_MESA3D : OS_NONE;
}

static void enable(FeatureSet *set, Feature feature)
{
	bitset_add(set->words, feature);
	for (size_t word = 0; word < COUNT_OF(set->words); word++)
		set->words[word] |= feature_implies[feature].words[word];
}

/* A feature cannot stay on without one that it implies. */
static void disable(FeatureSet *set, Feature feature)
{
	bitset_remove(set->words, feature);
	for (Feature other = 0; other < (Feature)FEATURE_COUNT; other++)
		if (bitset_has(feature_implies[other].words, feature))
			bitset_remove(set->words, other);
}

static void apply_list(FeatureSet *set, Str features)
{
	while (features.size) {
		bool enabled;
		Feature feature;

		if (NAME_FIND(feature, next_feature(&features, &enabled), &feature))
			(enabled ? enable : disable)(set, feature);
	}
}

/* Asking for one wave size switches off those that the list does not mention. */
static void drop_other_wave_sizes(FeatureSet *set, Str features)
{
	static const Feature sizes[] = { FEATURE_wavefrontsize16, FEATURE_wavefrontsize32,
					 FEATURE_wavefrontsize64 };

	if (!str_find(features, STR("+wavefrontsize")))
		return;
	for (size_t i = 0; i < COUNT_OF(sizes); i++)
		if (!str_find(features, name_str(feature_names[sizes[i]])))
			disable(set, sizes[i]);
}

static void choose_generation_and_wave_size(Subtarget *subtarget)
{
	static const Feature markers[] = {
		[GFX6] = FEATURE_southern_islands, [GFX7] = FEATURE_sea_islands,
		[GFX8] = FEATURE_volcanic_islands, [GFX9] = FEATURE_gfx9,
		[GFX10] = FEATURE_gfx10,	   [GFX11] = FEATURE_gfx11,
		[GFX12] = FEATURE_gfx12,
	};
	const bool asks_64 = subtarget_has(subtarget, FEATURE_wavefrontsize64);
	const bool asks_32 = subtarget_has(subtarget, FEATURE_wavefrontsize32);

	subtarget->generation = subtarget->os == OS_AMDHSA ? GFX7 : GFX6;
	for (Generation generation = GFX6; generation <= GFX12; generation++)
		if (subtarget_has(subtarget, markers[generation]))
			subtarget->generation = generation;
	subtarget->wave_size = !asks_64 && (asks_32 || subtarget->generation >= GFX10) ? 32 : 64;
	if (subtarget->wave_size == 32)
		enable(&subtarget->features, FEATURE_wavefrontsize32);
}

static Trait encoding_family(const Subtarget *subtarget)
{
	switch (subtarget->generation) {
	case GFX6:
	case GFX7:
		return TRAIT_missing_on_gfx6;
	case GFX8:
		return subtarget_has(subtarget, FEATURE_unpacked_d16_vmem) ? TRAIT_missing_on_gfx80
									   : TRAIT_missing_on_gfx81;
	case GFX9:
		if (subtarget_has(subtarget, FEATURE_gfx940_insts))
			return TRAIT_missing_on_gfx940;
		return subtarget_has(subtarget, FEATURE_gfx90a_insts) ? TRAIT_missing_on_gfx90a
								      : TRAIT_missing_on_gfx9;
	case GFX10:
		return TRAIT_missing_on_gfx10;
	case GFX11:
		return TRAIT_missing_on_gfx11;
	default:
		return subtarget_has(subtarget, FEATURE_gfx1250_insts) ? TRAIT_missing_on_gfx1250
								       : TRAIT_missing_on_gfx12;
	}
}

/* The columns of an operand's classes in facts/opcodes.txt. */
static uint8_t hardware_mode(const Subtarget *subtarget)
{
	enum { WAVE64, ALIGNED_WITH_AGPRS, ALIGNED_WAVE32, ALIGNED_WAVE64, WAVE32 };
	const bool wave32 = subtarget->wave_size == 32;

	if (!subtarget_aligns_tuples(subtarget))
		return wave32 ? WAVE32 : WAVE64;
	if (subtarget_has(subtarget, FEATURE_mai_insts))
		return ALIGNED_WITH_AGPRS;
	return wave32 ? ALIGNED_WAVE32 : ALIGNED_WAVE64;
}

/* Code for a processor that can replay loads must allow for it unless told "-xnack". */
static bool may_replay_loads(const Subtarget *subtarget, Str features)
{
	bool replays = true;

	while (features.size) {
		bool enabled;

		if (str_equal(next_feature(&features, &enabled), STR("xnack")))
			replays = enabled;
	}
	return replays && subtarget_has(subtarget, FEATURE_xnack_support);
}

void subtarget_init(Subtarget *subtarget, OperatingSystem os, Processor processor, Str features)
{
	*subtarget = (Subtarget){ .features = processor_implies[processor],
				  .processor = processor,
				  .os = os };
	apply_list(&subtarget->features,
		   STR("promote-alloca,load-store-opt,enable-ds128,enable-prt-strict-null"));
	if (os == OS_AMDHSA)
		apply_list(&subtarget->features,
			   STR("flat-for-global,unaligned-access-mode,trap-handler"));
	drop_other_wave_sizes(&subtarget->features, features);
	apply_list(&subtarget->features, features);

	choose_generation_and_wave_size(subtarget);
	subtarget->missing = encoding_family(subtarget);
	subtarget->hardware_mode = hardware_mode(subtarget);
	subtarget->xnack = may_replay_loads(subtarget, features);
}
