# `make` builds the programs into build/ and installs nothing.  README.md lists the other targets.

BUILD ?= build
CFLAGS ?= -O2 -g1
# A static program starts in a third of the time, which is most of the cost of a small test.
LINK_MODE ?= -static

COMPILE = $(CC) -std=c11 -D_GNU_SOURCE -pthread -Wall -Wextra -Wshadow -I. -I$(BUILD) \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

sources_in = $(sort $(shell find $(wildcard $(1)) -name '*.c'))
objects_in = $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources_in,$(1)))

PROGRAMS := $(notdir $(wildcard src/*))
LIBRARY := $(BUILD)/libmirrun.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(PROGRAMS:%=$(BUILD)/%) $(BUILD)/llvm-names/llc $(BUILD)/llvm-names/FileCheck

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# ---- The target description: text in mir/target, compiled into constant tables ----

FACTS := $(patsubst %,mir/target/facts/%.txt,processors registers classes intrinsics opcodes relations) \
	$(sort $(wildcard mir/target/families/*.txt))
NAMES := $(BUILD)/generated/target_names.h
TABLES := $(BUILD)/generated/target_tables

$(BUILD)/compile-tables: $(call objects_in,utils/tables mir/support)
	$(LINK) -o $@ $^

# The compiler leaves its memory to the system, which is no fault for a leak checker to report.
$(NAMES) $(TABLES).c &: $(BUILD)/compile-tables $(FACTS)
	@mkdir -p $(@D)
	ASAN_OPTIONS=detect_leaks=0 $< $(NAMES) $(TABLES).c $(FACTS)

$(TABLES).o: $(TABLES).c mir/target/tables.h
	$(COMPILE) -O0 -g0 -c -o $@ $<

$(filter-out $(call objects_in,mir/support),$(call objects_in,mir passes src test utils/wrong_edits)): | $(NAMES)

# ---- The library and the programs ----

$(LIBRARY): $(TABLES).o $(call objects_in,mir passes)
	@rm -f $@
	$(AR) rcsT $@ $^

$(PROGRAMS:%=$(BUILD)/%): $(BUILD)/%: $$(call objects_in,src/$$*) $(LIBRARY)
	$(LINK) $(LINK_MODE) -o $@ $^ -lyaml -lpcre2-8 -lm

# With this folder first in PATH, a suite written for LLVM's tools runs on ours.
$(BUILD)/llvm-names/llc: | $(BUILD)/mirrun
$(BUILD)/llvm-names/FileCheck: | $(BUILD)/mircheck
$(BUILD)/llvm-names/%:
	@mkdir -p $(@D)
	ln -sf ../$(notdir $|) $@

# The assembler includes the report's page, which the compiler's dependency lists do not show.
$(BUILD)/objects/src/mirrun/report/report.o: $(wildcard $(addprefix src/mirrun/report/*.,html css js))

# ---- Tests ----

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard test/unit/*.c))

$(BUILD)/test/unit/%: $(BUILD)/objects/test/unit/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $$(pkg-config --libs check) -lyaml -lm

# Measures how many wrong edits -validate catches.
$(BUILD)/wrong-edits: $(call objects_in,utils/wrong_edits) $(LIBRARY)
	$(LINK) $(LINK_MODE) -o $@ $^ -lyaml -lm

# ---- Fuzzing: libFuzzer needs clang, and so a build of its own ----

FUZZ_SECONDS ?= 1200
FUZZ_CC ?= clang-22
FUZZ_CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' \
		$(BUILD)/fuzz/fuzz-mir $(BUILD)/fuzz/fuzz-checks
	utils/fuzz/run $(BUILD)/fuzz mir $(FUZZ_SECONDS)
	utils/fuzz/run $(BUILD)/fuzz checks $(FUZZ_SECONDS)

$(call objects_in,utils/fuzz): | $(NAMES)

$(BUILD)/fuzz-mir: $(filter %mir.o,$(call objects_in,utils/fuzz)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ -lyaml -lm

$(BUILD)/fuzz-checks: $(BUILD)/objects/utils/fuzz/checks.o \
		$(filter-out %/main.o,$(call objects_in,src/mircheck)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=exit -o $@ $^ -lpcre2-8 -lm

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
