# `make` builds the programs into build/ and installs nothing.  README.md lists the other targets.

BUILD ?= build
CFLAGS ?= -O2 -g1
# A static program starts in a third of the time, which is most of the cost of a small test.
LINK_MODE ?= -static

COMPILE = $(CC) -std=c11 -D_GNU_SOURCE -pthread -Wall -Wextra -Wshadow -I. -I$(BUILD) \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_in = $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources_in,$(1)))

PROGRAMS := $(notdir $(wildcard src/*))
LIBRARY := $(BUILD)/libmirrun.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(PROGRAMS:%=$(BUILD)/%)

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY): $(call objects_in,mir passes)
	@rm -f $@
	$(AR) rcsT $@ $^

$(PROGRAMS:%=$(BUILD)/%): $(BUILD)/%: $$(call objects_in,src/$$*) $(LIBRARY)
	$(LINK) $(LINK_MODE) -o $@ $^ -lyaml -lpcre2-8 -lm

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
