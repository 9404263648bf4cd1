// Columns that say which row it is, or when it was taken, and measure nothing.
#pragma once

#include "base/source.hpp"

namespace causant {

// Why a column is left out.
struct Flaw {
  const char* kind = nullptr;  // That of its finding.
  std::string note;            // What follows "it".
};
using Flaws = std::map<std::string, Flaw>;

// By name, but for those that the source has `named`. The rows must be in their given order.
Flaws identifiers_and_dates(const Table& table, const Source& source, bool is_sample = false);

// Missing cells are no value.
std::size_t distinct_count(const Column& column);

// Whether this is the note of a column of dates. Saved sketches hold such notes.
bool tells_of_dates(std::string_view note);
std::string left_out_warning(std::string_view name, std::string_view note);

// Whether it comes from an array, whose columns mean something by their positions: 3 or x[3].
bool is_from_array(const Column& column);

}  // namespace causant
