#include "base/csv/reader.hpp"

#include <algorithm>

#include "base/csv/cells.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"

namespace causant {
namespace {

constexpr std::size_t kHeadLines = 100;
// Of long lines, a few show the layout as well.
constexpr std::size_t kHeadBytes = 1 << 20;
constexpr std::size_t kMostHeadLines = 100'000;  // With the blank ones.
constexpr std::size_t kCellsBetweenMemoryChecks = 1 << 14;
constexpr std::size_t kMostNotes = 100;
constexpr std::string_view kTakenForFraction =
    " is taken for a fraction; if it means thousands, say so with decimal=comma";

bool is_total(std::string_view cell) {
  if (csv::is_digit(cell.front())) return false;
  const std::string word = ascii_lower(cell);
  return word.starts_with("total") || word == "grand total" || word == "sum";
}

// To end the message about a fault in `line`.
std::string title_hint(const csv::Layout& layout, std::int64_t line) {
  const std::int64_t above = layout.first_regular_line - 1;
  if (above < 1 || line > layout.first_regular_line) return "";
  return concat(" (skip=", above, " if a title ends at line ", above, ")");
}

}  // namespace

OptionSpecs reader_options() {
  return OptionSpecs{
             {"separator", OptionType::text, "auto",
              "What separates cells: auto, comma, semicolon, tab, space, bar or one character."},
             choice_option("decimal", {"auto", "point", "comma"}, "The decimal mark."),
             choice_option("header", {"auto", "yes", "no"},
                           "Whether the table's first row holds the columns' names."),
             {"skip", OptionType::integer, "",
              "Lines above the table; if unset, those that look like a title.", 0},
             choice_option("date_order", {"auto", "day_first", "month_first"},
                           "How to read a date such as 01/02/2024."),
         } +
         declaration_options();
}

CsvReader::CsvReader(const std::string& path, const Options& options)
    : path_(path),
      options_(options),
      settings_(options, reader_options(), "the reader"),
      source_(path) {
  read_head(Context(options_));
  layout_ = csv::find_layout(head_, settings_);
  tokenizer_ = std::make_unique<csv::Tokenizer>(layout_.separator, layout_.unpadded_width);
  if (layout_.names.empty()) {
    // A wrong quote, if that is the cause, has the better message.
    for (const csv::Line& line : head_) tokenizer_->feed(line);
    tokenizer_->finish();
    fail(Status::bad_data, source_.name(), " holds no table");
  }
  choose_columns();
  const std::string& decimal = settings_.text("decimal");
  if (decimal != "auto") decimal_mark_ = decimal == "point" ? '.' : ',';
}

void CsvReader::read_head(const Context& context) {
  const std::int64_t skipped = settings_.has("skip") ? settings_.integer("skip") : 0;
  std::size_t wanted = kHeadLines;
  std::size_t filled = 0;
  std::size_t bytes = 0;
  while (filled < wanted && head_.size() < kMostHeadLines && source_.next(line_, context)) {
    const bool is_blank = trim(line_.text).empty();
    if (line_.number <= skipped || (is_blank && head_.empty())) continue;
    head_.push_back(line_);
    filled += !is_blank;
    bytes += line_.text.size();
    // The later half must still be data.
    if (bytes > kHeadBytes) wanted = std::min(wanted, 2 * filled + 2);
  }
}

void CsvReader::choose_columns() {
  for (std::size_t j = 0; j < layout_.names.size(); ++j) {
    if (layout_.uses[j] != csv::Layout::Use::column) continue;
    names_.push_back(layout_.names[j]);
    cells_.push_back(j);
  }
  declarations_ = std::make_unique<Declarations>(names_, settings_);
  if (declarations_->kept.empty()) fail(Status::invalid_argument, "exclude: no column is left");
  start_columns();
}

void CsvReader::start_columns() {
  positions_.clear();
  columns_.clear();
  lines_.clear();
  for (const std::size_t kept : declarations_->kept) {
    positions_.push_back(cells_[kept]);
    columns_.emplace_back(names_[kept], declarations_->of_column[kept],
                          settings_.text("date_order"));
  }
}

CsvReader::Declared CsvReader::declared() const {
  Declared columns;
  for (const std::size_t kept : declarations_->kept)
    columns.emplace_back(names_[kept], declarations_->of_column[kept]);
  return columns;
}

void CsvReader::expect(const Declared& columns) {
  Declarations declarations = *declarations_;
  declarations.kept.clear();
  for (const auto& [name, more] : columns) {
    const std::size_t j = std::ranges::find(names_, name) - names_.begin();
    if (std::ranges::count(declarations_->kept, j) == 0) {
      fail(Status::bad_data, source_.name(), " lacks the column ", in_quotes(name),
           j < names_.size() ? ", which the options leave out"
                             : concat("; the nearest is ", in_quotes(nearest_name(name, names_))));
    }
    declarations.kept.push_back(j);
    Declarations::OfColumn& own = declarations.of_column[j];
    if (!own.kind) own.kind = more.kind;
    own.missing_codes.insert(own.missing_codes.end(), more.missing_codes.begin(),
                             more.missing_codes.end());
  }
  *declarations_ = std::move(declarations);
  start_columns();
}

const csv::Record* CsvReader::next_record(const Context& context) {
  while (true) {
    if (head_used_ < head_.size()) {
      line_ = std::move(head_[head_used_++]);
    } else if (!source_.next(line_, context)) {
      tokenizer_->finish();
      return nullptr;
    }
    const csv::Record* record = tokenizer_->feed(line_);
    if (record && record->line >= layout_.first_data_line) return record;
  }
}

void CsvReader::add(const csv::Record& record) {
  const std::size_t width = layout_.names.size();
  if (record.cells.size() < width || record.extent() > width) {
    const std::size_t count = record.cells.size() < width ? record.cells.size() : record.extent();
    fail(Status::bad_data, "line ", record.line, " has ", count, count == 1 ? " cell" : " cells",
         ", but the table has ", width, "; correct the line, or if the layout was misjudged set ",
         "the option separator, skip or header", title_hint(layout_, record.line));
  }
  for (std::size_t j = 0; j < width; ++j) {
    if (layout_.uses[j] == csv::Layout::Use::empty && !record.cells[j].empty()) {
      fail(Status::bad_data, "line ", record.line, " has a value in cell ", j + 1,
           ", which the header does not name");
    }
  }
  for (std::size_t j = 0; j < columns_.size(); ++j) columns_[j].add(record.cells[positions_[j]]);
  lines_.push_back(record.line);
  watch_for_totals(record);
}

void CsvReader::watch_for_totals(const csv::Record& record) {
  const auto first = std::ranges::find_if_not(record.cells, &std::string::empty);
  total_line_ = is_total(*first) ? record.line : 0;
  total_rows_ += total_line_ > 0;
}

char CsvReader::decimal_mark(const SourceLines& lines) {
  if (decimal_mark_) return decimal_mark_;
  std::int64_t vote = 0;
  for (const csv::RawColumn& column : columns_) vote += column.decimal_vote();
  if (vote < 0 && layout_.separator == ',') {
    layout_.notes.emplace_back("commas within numbers are taken for decimal marks");
  }
  const auto is_doubt = [](const std::string& note) { return note.ends_with(kTakenForFraction); };
  if (vote > 0) std::erase_if(layout_.notes, is_doubt);
  if (vote != 0) return decimal_mark_ = vote > 0 ? '.' : ',';
  for (const csv::RawColumn& column : columns_) {
    const std::optional<std::size_t> comma = column.doubtful_row(',');
    const std::optional<std::size_t> row = comma ? comma : column.doubtful_row('.');
    if (!row) continue;
    // Semicolons are what spreadsheets write where 1.234 is a thousand and more.
    if (comma || layout_.separator == ';') {
      fail(Status::bad_data, column.quote(*row, lines),
           " may be a fraction or thousands; name the ",
           "decimal mark with decimal=point or decimal=comma");
    }
    if (std::ranges::none_of(layout_.notes, is_doubt))
      layout_.notes.push_back(concat(column.quote(*row, lines), kTakenForFraction));
  }
  return '.';
}

Table CsvReader::convert(const Context& context) {
  const auto lines = std::make_shared<const std::vector<std::int64_t>>(lines_);
  const char mark = decimal_mark(lines);
  std::vector<ColumnPtr> converted(columns_.size());
  parallel_for(context, columns_.size(), [&](std::size_t j) {
    converted[j] =
        declarations_->applied(declarations_->kept[j], columns_[j].convert(mark, lines, context));
  });
  return Table(std::move(converted));
}

void CsvReader::clear() {
  for (csv::RawColumn& column : columns_) column.clear();
  lines_.clear();
}

Table CsvReader::next(std::size_t most_rows) {
  const Context context(options_);
  while (most_rows == 0 || lines_.size() < most_rows) {
    const csv::Record* record = next_record(context);
    if (!record) break;
    try {
      add(*record);
    } catch (const std::bad_alloc&) {
      clear();  // The columns may differ in length.
      throw;
    }
    if (lines_.size() % (kCellsBetweenMemoryChecks / columns_.size() + 1) != 0) continue;
    double bytes = 0;
    for (const csv::RawColumn& column : columns_) bytes += column.bytes();
    context.require_memory(bytes, concat("reading up to line ", lines_.back()),
                           "choose fewer columns, or read in batches");
  }
  try {
    Table batch = convert(context);
    clear();
    return batch;
  } catch (const Error& failure) {
    if (failure.status() != Status::cancelled) clear();
    const std::int64_t line = layout_.first_regular_line;
    if (std::string_view(failure.what()).starts_with(concat("line ", line, ", column")))
      fail(failure.status(), failure.what(), title_hint(layout_, line));
    throw;
  }
}

std::vector<std::string> CsvReader::notes() const {
  std::vector<std::string> notes = layout_.notes;
  if (total_rows_ == 1 && total_line_ > 0)
    notes.push_back(concat("line ", total_line_, " may be a row of totals, but is read as data"));
  for (const csv::RawColumn& column : columns_) {
    notes.insert(notes.end(), column.notes().begin(), column.notes().end());
  }
  if (const std::size_t count = notes.size(); count > kMostNotes + 1) {
    notes.resize(kMostNotes);
    notes.push_back(concat("and ", count - kMostNotes, " more notes on columns"));
  }
  return notes;
}

Source CsvReader::source() const {
  Source source = Source{names_, {}, {}}.naming(options_);
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    if (columns_[j].holds_dates()) source.dates.insert(names_[declarations_->kept[j]]);
  }
  return source;
}

}  // namespace causant
