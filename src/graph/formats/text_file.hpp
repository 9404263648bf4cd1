// What the readers of graphs and of knowledge share.
#pragma once

#include "base/csv/tokenizer.hpp"
#include "base/error.hpp"

namespace causant {

// Without a byte-order mark.
std::string_view text_body(std::string_view text);
// The lines that are not blank.
std::vector<csv::Line> lines_of(std::string_view text);
std::vector<csv::Record> records_of(std::span<const csv::Line> lines, char separator);
// In double quotes, with those inside doubled.
std::string csv_quoted(std::string_view text);
// The nodes' names joined by ", ". One that holds a comma or a double quote is quoted.
std::string listed_names(std::span<const std::string> names, std::span<const std::size_t> nodes);

// Stops at a zero byte or past the limit, both of which text_body() refuses.
std::string read_text_file(const std::string& path);

// parse(the file's text), with the path before any message.
template <class Parse>
auto parsed_file(const std::string& path, const Parse& parse) {
  const std::string text = read_text_file(path);
  try {
    return parse(text);
  } catch (const Error& error) {
    fail(error.status(), in_quotes(path), ": ", error.what());
  }
}

}  // namespace causant
