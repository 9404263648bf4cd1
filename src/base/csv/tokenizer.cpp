#include "base/csv/tokenizer.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant::csv {
namespace {

constexpr unsigned char kLenient = CSV_REPALL_NL | CSV_EMPTY_IS_NULL;
// A line is parsed in pieces, so that a limit is noticed soon after it is passed.
constexpr std::size_t kPieceBytes = 1 << 16;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

std::string_view without_padding(std::string_view cell) {
  for (cell = trim(cell); cell.starts_with(kNoBreakSpace);) cell = trim(cell.substr(2));
  while (cell.ends_with(kNoBreakSpace)) cell = trim(cell.substr(0, cell.size() - 2));
  return cell;
}

template <class Visit>
void each_record(std::span<const Line> lines, Tokenizer& tokenizer, const Visit& visit) {
  try {
    for (const Line& line : lines) {
      if (const Record* record = tokenizer.feed(line)) visit(*record);
    }
  } catch (const Error&) {
    // The separator may be wrong. If it is right, the reader reports this when it gets here.
  }
}

}  // namespace

std::size_t Record::extent() const {
  std::size_t extent = cells.size();
  while (extent > 0 && cells[extent - 1].empty()) --extent;
  return extent;
}

Tokenizer::Tokenizer(char separator, std::size_t unpadded_width)
    : separator_(separator), unpadded_width_(unpadded_width) {
  csv_init(&parser_, kLenient);
  csv_set_delim(&parser_, separator);
}

Tokenizer::~Tokenizer() { csv_free(&parser_); }

void Tokenizer::on_cell(void* text, std::size_t size, void* self) noexcept {
  auto& tokenizer = *static_cast<Tokenizer*>(self);
  if (tokenizer.failure_) return;
  try {
    tokenizer.add_cell({static_cast<const char*>(text), size});
  } catch (...) {
    tokenizer.failure_ = std::current_exception();
  }
}

void Tokenizer::add_cell(std::string_view cell) {
  if (!cell.data() && separator_ == ' ') {
    if (gaps_.size() < limits::kColumns.most) gaps_.push_back(record_.cells.size() + gaps_.size());
    return;
  }
  check_cell(cell.size());
  check_at_line(limits::kColumns, record_.cells.size() + 1, record_.line);
  record_.cells.emplace_back(without_padding(cell));
}

void Tokenizer::check_cell(std::size_t bytes) const {
  check_at_line(limits::kCellBytes, bytes, record_.line, "; is a quote left open?");
}

void Tokenizer::on_record(int /*ending*/, void* self) noexcept {
  static_cast<Tokenizer*>(self)->complete_ = true;
}

void Tokenizer::parse(std::string_view bytes) try {
  // The last line's ending does not count.
  check_at_line(limits::kRowBytes, record_bytes_ + (bytes == "\n" ? 0 : bytes.size()),
                record_.line);
  record_bytes_ += bytes.size();
  for (std::size_t begin = 0; begin < bytes.size(); begin += kPieceBytes) {
    const std::string_view piece = bytes.substr(begin, kPieceBytes);
    const std::size_t used =
        csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_record, this);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (used < piece.size() && csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    if (used < piece.size()) fail_quote();
    // The last byte so far may be the cell's closing quote.
    if (parser_.entry_pos > 0) check_cell(parser_.entry_pos - 1);
  }
} catch (...) {
  abandon_record();
  throw;
}

void Tokenizer::fill_gaps() {
  if (gaps_.empty() || record_.cells.size() + gaps_.size() != unpadded_width_) return;
  std::vector<std::string> cells(unpadded_width_);
  for (std::size_t j = 0, gap = 0; j < cells.size(); ++j) {
    if (gap < gaps_.size() && gaps_[gap] == j) {
      ++gap;
    } else {
      cells[j] = std::move(record_.cells[j - gap]);
    }
  }
  record_.cells = std::move(cells);
}

void Tokenizer::abandon_record() {
  csv_fini(&parser_, nullptr, nullptr, nullptr);
  complete_ = true;
}

void Tokenizer::fail_quote() {
  abandon_record();
  fail(Status::bad_data, "line ", record_.line,
       " opens a quote that is not closed where its cell ends; inside quotes, write \" as \"\"");
}

const Record* Tokenizer::feed(const Line& line) {
  // An inch mark is harmless within one line, but a stray quote must not swallow the next.
  csv_set_opts(&parser_, complete_ ? kLenient : kLenient | CSV_STRICT);
  if (std::exchange(complete_, false)) {
    record_.line = line.number;
    record_.cells.clear();
    gaps_.clear();
    record_bytes_ = 0;
  }
  if (separator_ == ' ') {
    std::string spaced = line.text;
    std::replace(spaced.begin(), spaced.end(), '\t', ' ');
    parse(spaced);
  } else {
    parse(line.text);
  }
  parse("\n");
  if (complete_) fill_gaps();
  return complete_ && record_.extent() > 0 ? &record_ : nullptr;
}

void Tokenizer::finish() {
  if (!complete_) fail_quote();
}

std::size_t unpadded_width(std::span<const Line> lines, char separator) {
  if (separator != ' ') return 0;
  std::vector<std::size_t> widths;
  std::set<std::size_t> without_gaps;
  Tokenizer tokenizer(separator);
  each_record(lines, tokenizer, [&](const Record& record) {
    widths.push_back(record.cells.size() + tokenizer.gap_count());
    if (tokenizer.gap_count() == 0) without_gaps.insert(widths.back());
  });
  // No title reaches the later half. Padding may make rows equal too, but then each has gaps.
  const auto later = std::span(widths).subspan(widths.size() / 2);
  if (later.empty() || std::ranges::min(later) != std::ranges::max(later)) return 0;
  return without_gaps.contains(later[0]) ? later[0] : 0;
}

std::vector<Record> sample_records(std::span<const Line> lines, char separator) {
  std::vector<Record> records;
  Tokenizer tokenizer(separator, unpadded_width(lines, separator));
  each_record(lines, tokenizer, [&](const Record& record) { records.push_back(record); });
  return records;
}

}  // namespace causant::csv
