#include "base/csv/tokenizer.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace causant::csv {
namespace {

constexpr unsigned char kLenient = CSV_REPALL_NL | CSV_EMPTY_IS_NULL;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

std::string_view without_padding(std::string_view cell) {
  for (cell = trim(cell); cell.starts_with(kNoBreakSpace);) cell = trim(cell.substr(2));
  while (cell.ends_with(kNoBreakSpace)) cell = trim(cell.substr(0, cell.size() - 2));
  return cell;
}

}  // namespace

std::size_t Record::extent() const {
  std::size_t extent = cells.size();
  while (extent > 0 && cells[extent - 1].empty()) --extent;
  return extent;
}

Tokenizer::Tokenizer(char separator) : separator_(separator) {
  csv_init(&parser_, kLenient);
  csv_set_delim(&parser_, separator);
}

Tokenizer::~Tokenizer() { csv_free(&parser_); }

void Tokenizer::on_cell(void* text, std::size_t size, void* self) noexcept {
  auto& tokenizer = *static_cast<Tokenizer*>(self);
  if (!text && tokenizer.separator_ == ' ') return;
  try {
    tokenizer.record_.cells.emplace_back(without_padding({static_cast<const char*>(text), size}));
  } catch (...) {
    tokenizer.failure_ = std::current_exception();
  }
}

void Tokenizer::on_record(int /*ending*/, void* self) noexcept {
  static_cast<Tokenizer*>(self)->complete_ = true;
}

void Tokenizer::parse(std::string_view bytes) {
  const std::size_t used =
      csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_record, this);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  if (used == bytes.size()) return;
  if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
  fail_quote();
}

void Tokenizer::fail_quote() {
  csv_fini(&parser_, nullptr, nullptr, nullptr);
  complete_ = true;
  fail(Status::bad_data, "line ", record_.line,
       " opens a quote that is not closed where its cell ends; inside quotes, write \" as \"\"");
}

const Record* Tokenizer::feed(const Line& line) {
  // An inch mark is harmless within one line, but a stray quote must not swallow the next.
  csv_set_opts(&parser_, complete_ ? kLenient : kLenient | CSV_STRICT);
  if (std::exchange(complete_, false)) {
    record_.line = line.number;
    record_.cells.clear();
  }
  if (separator_ == ' ') {
    std::string spaced = line.text;
    std::replace(spaced.begin(), spaced.end(), '\t', ' ');
    parse(spaced);
  } else {
    parse(line.text);
  }
  parse("\n");
  return complete_ && record_.extent() > 0 ? &record_ : nullptr;
}

void Tokenizer::finish() {
  if (!complete_) fail_quote();
}

std::vector<Record> sample_records(std::span<const Line> lines, char separator) {
  std::vector<Record> records;
  Tokenizer tokenizer(separator);
  try {
    for (const Line& line : lines) {
      if (const Record* record = tokenizer.feed(line)) records.push_back(*record);
    }
  } catch (const Error&) {
    // The separator may be wrong. If it is right, the reader reports this when it gets here.
  }
  return records;
}

}  // namespace causant::csv
