// Tables from a file or a pipe of separated values, batch by batch.
#pragma once

#include "base/csv/layout.hpp"
#include "base/csv/raw_column.hpp"
#include "base/source.hpp"

namespace causant {

// The reader's own options, and the declarations.
OptionSpecs reader_options();

class CsvReader {
 public:
  // Reads the first lines, to find the layout. "-" is standard input.
  CsvReader(const std::string& path, const Options& options);

  // Up to `most_rows` rows, or with 0 all that remain; none at the end. A cancelled call loses
  // nothing. After a bad row the next call goes on without it, and after a bad cell without its
  // batch.
  Table next(std::size_t most_rows);
  // What has been assumed so far.
  std::vector<std::string> notes() const;
  const std::string& source_name() const { return source_.name(); }
  // As far as the batches so far show it.
  Source source() const;
  const std::string& path() const { return path_; }
  const Options& options() const { return options_; }
  // From now on it heeds the cancel token of these, if they have one.
  void heed(const Options& options) {
    if (options.cancel) options_.cancel = options.cancel;
  }

  // The columns of a batch, each with what was declared of it.
  using Declared = std::vector<std::pair<std::string, Declarations::OfColumn>>;
  Declared declared() const;
  // Before the first batch: reads only these columns, and adds to their declarations.
  void expect(const Declared& columns);

 private:
  void read_head(const Context& context);
  void choose_columns();
  void start_columns();
  const csv::Record* next_record(const Context& context);
  void add(const csv::Record& record);
  void watch_for_totals(const csv::Record& record);
  char decimal_mark(const SourceLines& lines);
  Table convert(const Context& context);
  void clear();

  std::string path_;
  Options options_;
  Settings settings_;
  csv::LineSource source_;
  std::vector<csv::Line> head_;
  std::size_t head_used_ = 0;
  csv::Line line_;
  csv::Layout layout_;
  std::unique_ptr<csv::Tokenizer> tokenizer_;
  // The table's columns, and their cells' positions in a record.
  std::vector<std::string> names_;
  std::vector<std::size_t> cells_;
  std::unique_ptr<Declarations> declarations_;
  // For each kept column, its cell's position in a record and its cells in this batch.
  std::vector<std::size_t> positions_;
  std::vector<csv::RawColumn> columns_;
  std::vector<std::int64_t> lines_;
  // How many rows begin with a word such as Total, and the line if the latest does.
  std::size_t total_rows_ = 0;
  std::int64_t total_line_ = 0;
  char decimal_mark_ = 0;  // 0 until a cell shows it.
};

}  // namespace causant
