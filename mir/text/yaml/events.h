/*
 * libyaml's events, and their places in the source.  libyaml is given a document in pieces, without
 * its body and its repeated register lines, so its own positions must be translated.
 */
#ifndef MIR_TEXT_YAML_EVENTS_H
#define MIR_TEXT_YAML_EVENTS_H

#include <yaml.h>

#include "mir/text/yaml/read.h"

/* In the text that libyaml reads. */
typedef struct {
	uint32_t piece;
	size_t piece_start; /* in bytes */
	size_t bytes;
} Place;

struct YamlReader {
	Parser *parser;
	Scanner *scanner;
	yaml_parser_t library;
	yaml_event_t event;
	StrList pieces; /* of the source, which libyaml reads as one text */
	Place supplied, located;
	bool is_in_margin; /* only blanks and dashes have been supplied since the last newline */
	size_t located_characters; /* libyaml counts those, not bytes */
	bool is_ascii, has_tabs;
};

/* It lasts until release_yaml_reader. */
YamlReader *open_yaml_reader(Parser *parser, StrList pieces);

/* Replaces `event`.  Fails on malformed YAML. */
yaml_event_type_t next_event(YamlReader *reader);

Loc loc_of_mark(YamlReader *reader, yaml_mark_t mark);

static inline Loc event_loc(YamlReader *reader)
{
	return loc_of_mark(reader, reader->event.start_mark);
}

/* Of a scalar. */
static inline Str event_text(const YamlReader *reader)
{
	return (Str){ (const char *)reader->event.data.scalar.value,
		      reader->event.data.scalar.length };
}

#endif
