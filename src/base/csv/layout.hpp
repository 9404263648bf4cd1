// Where the table lies in a file, judged from its first lines.
#pragma once

#include "base/csv/tokenizer.hpp"
#include "base/settings.hpp"

namespace causant::csv {

struct Layout {
  char separator = ',';
  std::size_t unpadded_width = 0;  // For the tokenizer.
  std::int64_t first_data_line = 0;
  std::int64_t first_regular_line = 0;  // With as many cells as most. What is above may be a title.
  // One for each cell of a row, up to the last one in use.
  std::vector<std::string> names;
  // Cells that are no column: an unnamed index, and unnamed ones that `head` leaves empty.
  enum class Use { column, index, empty };
  std::vector<Use> uses;
  // What was assumed.
  std::vector<std::string> notes;
};

// Follows the options `separator`, `header` and `skip`, and fails where they must settle a doubt.
Layout find_layout(std::span<const Line> head, const Settings& settings);

// The separator that cuts `head` into the most regular table.
char find_separator(std::span<const Line> head);

// The commonest number of cells in the later half of the records, which no title reaches.
std::size_t usual_width(std::span<const Record> records);

}  // namespace causant::csv
