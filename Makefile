# `make` builds the programs into build/ and installs nothing.  README.md lists the other targets.

BUILD ?= build
CFLAGS ?= -O2 -g1
# Starting is most of the cost of a small test.  A static program starts in a third of the time, and
# sooner still with fewer segments to map.  GCC's start-up code would then index every unwind record,
# unless the two hooks that it calls are absent.
LINK_MODE ?= -static -Wl,--gc-sections,-z,noseparate-code,-z,norelro \
	-Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info
PREFIX ?= /usr/local

ifeq ($(origin CC),default)
CC := $(or $(shell utils/find-compiler),cc)
endif

# A -j on the command line overrides this.
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc) --no-print-directory
endif

COMPILE = $(CC) -std=c23 -D_GNU_SOURCE -pthread -Wall -Wextra -Wshadow -I. -I$(BUILD) \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

sources_in = $(sort $(shell find $(wildcard $(1)) -name '*.c'))
objects_in = $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources_in,$(1)))

PROGRAMS := $(notdir $(wildcard src/*))
LIBRARY := $(BUILD)/libmirrun.a

.PHONY: all clean demo check bench difftest facts install uninstall dist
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
# Tracing comparisons would take half the time, and our own mutations know the words.
FUZZ_CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-fno-sanitize-coverage=trace-cmp

.PHONY: fuzz
fuzz:
	@utils/set-up build fuzz
	$(MAKE) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' \
		$(BUILD)/fuzz/fuzz-mir $(BUILD)/fuzz/fuzz-checks
	utils/fuzz/run $(BUILD)/fuzz mir $(FUZZ_SECONDS)
	utils/fuzz/run $(BUILD)/fuzz checks $(FUZZ_SECONDS)

$(call objects_in,utils/fuzz): | $(NAMES)

$(BUILD)/fuzz-mir: $(filter %mir.o,$(call objects_in,utils/fuzz)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=name_nearest -o $@ $^ -lyaml -lm

$(BUILD)/fuzz-checks: $(BUILD)/objects/utils/fuzz/checks.o \
		$(filter-out %/main.o,$(call objects_in,src/mircheck)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=exit -o $@ $^ -lpcre2-8 -lm

# ---- Targets that first install what they need ----

demo:
	@utils/set-up build
	@$(MAKE) -s $(BUILD)/mirrun
	$(BUILD)/mirrun -run-pass si-fold-operands test/examples/brighten.mir \
		-explain=fold-constant -print-changed=diff -o $(BUILD)/folded.mir

check:
	@utils/set-up build check
	@$(MAKE) -s all $(UNIT_TESTS)
	@utils/run-tests $(BUILD) $(UNIT_TESTS)

bench:
	@utils/set-up build llvm bench
	@$(MAKE) -s all
	@python3 -B utils/bench.py --build $(BUILD) $(BENCH)

difftest:
	@utils/set-up build llvm
	@$(MAKE) -s all
	@python3 -B utils/difftest.py --build $(BUILD) $(DIFFTEST)

$(BUILD)/objects/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $$(llvm-config-22 --cxxflags) -std=c++23 -fexceptions -O1 -I. -MMD -MP -c -o $@ $<

# The target's helpers are hidden in libLLVM.so, so the extractor links LLVM statically.
$(BUILD)/extract: $(patsubst %.cpp,$(BUILD)/objects/%.o,$(wildcard utils/extract/*.cpp))
	$(CXX) -o $@ $^ -Wl,--gc-sections $$(llvm-config-22 --ldflags) \
		$$(llvm-config-22 --link-static --libs amdgpucodegen) -lz -l:libzstd.so.1

facts:
	@utils/set-up extract
	@$(MAKE) -s $(BUILD)/extract
	$(BUILD)/extract utils/extract/operand_anchors.txt mir/target/facts

# ---- Installing ----

INSTALLED = $(DESTDIR)$(PREFIX)
LLVM_NAMES = $(INSTALLED)/libexec/mirrun
COMPLETIONS = $(INSTALLED)/share/bash-completion/completions
MANUALS := $(notdir $(wildcard man/*.[15]))
manual_path = $(INSTALLED)/share/man/man$(subst .,,$(suffix $(1)))/$(1)

install: all
	install -d "$(INSTALLED)/bin" "$(LLVM_NAMES)" "$(COMPLETIONS)"
	install -m 755 $(PROGRAMS:%=$(BUILD)/%) "$(INSTALLED)/bin"
	ln -sf ../../bin/mirrun "$(LLVM_NAMES)/llc"
	ln -sf ../../bin/mircheck "$(LLVM_NAMES)/FileCheck"
	$(foreach page,$(MANUALS),install -D -m 644 man/$(page) "$(call manual_path,$(page))" &&) true
	$(foreach program,$(PROGRAMS),install -m 644 utils/completion.bash "$(COMPLETIONS)/$(program)" &&) true

uninstall:
	rm -f $(foreach program,$(PROGRAMS),"$(INSTALLED)/bin/$(program)" "$(COMPLETIONS)/$(program)")
	rm -f $(foreach page,$(MANUALS),"$(call manual_path,$(page))")
	rm -f "$(LLVM_NAMES)/llc" "$(LLVM_NAMES)/FileCheck"
	[ ! -d "$(LLVM_NAMES)" ] || rmdir --ignore-fail-on-non-empty "$(LLVM_NAMES)"

RELEASE = mirrun-$(shell sed -n 's/^.define MIRRUN_VERSION "\(.*\)"/\1/p' mir/support/base.h)

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=$(RELEASE)/ -o $(BUILD)/$(RELEASE).tar.gz HEAD

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
