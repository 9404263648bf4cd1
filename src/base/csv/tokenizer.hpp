// Lines into records of cells, by libcsv.
#pragma once

#include <csv.h>

#include <exception>
#include <span>

#include "base/csv/lines.hpp"

namespace causant::csv {

struct Record {
  std::int64_t line = 0;           // Where it begins.
  std::vector<std::string> cells;  // Without quotes and padding.

  // How many cells there are, up to the last that is not empty.
  std::size_t extent() const;
};

class Tokenizer {
 public:
  // A space stands for any run of spaces and tabs, unless the empty cells in the runs give a record
  // just `unpadded_width` cells.
  explicit Tokenizer(char separator, std::size_t unpadded_width = 0);
  Tokenizer(const Tokenizer&) = delete;
  Tokenizer& operator=(const Tokenizer&) = delete;
  ~Tokenizer();

  // The record that this line completes, until the next call. Null if it is empty or goes on.
  const Record* feed(const Line& line);
  // Fails if the input ended inside quotes.
  void finish();
  // Of the last record: the empty cells that runs of spaces and padding stood for.
  std::size_t gap_count() const { return gaps_.size(); }

 private:
  static void on_cell(void* text, std::size_t size, void* self) noexcept;
  static void on_record(int ending, void* self) noexcept;
  void parse(std::string_view bytes);
  void add_cell(std::string_view cell);
  void check_cell(std::size_t bytes) const;
  void fill_gaps();
  void abandon_record();
  [[noreturn]] void fail_quote();

  csv_parser parser_{};
  char separator_;
  std::size_t unpadded_width_;
  Record record_;
  std::vector<std::size_t> gaps_;  // Where each would be among all cells.
  bool complete_ = true;
  std::size_t record_bytes_ = 0;
  // An exception must not pass through libcsv.
  std::exception_ptr failure_;
};

// If single spaces separate the cells of `lines`, as a program writes them, the cells in a row.
// Otherwise 0.
std::size_t unpadded_width(std::span<const Line> lines, char separator);

// The records of `lines`, up to the first whose quotes are wrong.
std::vector<Record> sample_records(std::span<const Line> lines, char separator);

}  // namespace causant::csv
