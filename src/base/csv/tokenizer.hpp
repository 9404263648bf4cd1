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
  // A space stands for any run of spaces and tabs.
  explicit Tokenizer(char separator);
  Tokenizer(const Tokenizer&) = delete;
  Tokenizer& operator=(const Tokenizer&) = delete;
  ~Tokenizer();

  // The record that this line completes, until the next call. Null if it is empty or goes on.
  const Record* feed(const Line& line);
  // Fails if the input ended inside quotes.
  void finish();

 private:
  static void on_cell(void* text, std::size_t size, void* self) noexcept;
  static void on_record(int ending, void* self) noexcept;
  void parse(std::string_view bytes);
  [[noreturn]] void fail_quote();

  csv_parser parser_{};
  char separator_;
  Record record_;
  bool complete_ = true;
  // An exception must not pass through libcsv.
  std::exception_ptr failure_;
};

// The records of `lines`, up to the first whose quotes are wrong.
std::vector<Record> sample_records(std::span<const Line> lines, char separator);

}  // namespace causant::csv
