// Tables, from memory or from files (data.h, reader.h).
#pragma once

#include <optional>

#include "causant/cpp/matrix.hpp"
#include "causant/cpp/options.hpp"
#include "causant/cpp/result.hpp"

namespace causant {
inline namespace cpp17 {

enum class Kind : std::int32_t {
  continuous = CAUSANT_KIND_CONTINUOUS,
  ordinal = CAUSANT_KIND_ORDINAL,
  categorical = CAUSANT_KIND_CATEGORICAL,
};

class Data : public detail::Handle<causant_data, causant_data_free> {
 public:
  using Handle::Handle;
  Data() : Handle(detail::value_of<causant_data*>(causant_data_create)) {}
  template <class Number>
  explicit Data(const View<Number>& cells, const Texts& names = {}, Kind kind = Kind::continuous)
      : Data() {
    append(cells, names, kind);
  }
  static Data read(const std::string& path, const Options& options = {}) {
    return detail::make<Data>(causant_data_read, path, options);
  }

  // Of doubles, floats, or integers of 32 or 64 bits. With no names, columns are numbered.
  template <class Number>
  Data& append(const View<Number>& cells, const Texts& names = {}, Kind kind = Kind::continuous) {
    detail::require(names.empty() || static_cast<std::int64_t>(names.size()) == cells.columns,
                    "there must be a name for each column, or none");
    detail::call(appender(cells.data), get(),
                 names.empty() ? nullptr : detail::c_texts(names).data(), cells.data, cells.rows,
                 cells.columns, cells.row_stride, cells.column_stride,
                 static_cast<std::int32_t>(kind));
    return *this;
  }
  // A code of -1 is a missing cell.
  Data& append_labels(const std::string& name, const std::vector<std::int32_t>& codes,
                      const Texts& labels, Kind kind = Kind::categorical) {
    detail::call(causant_data_append_labels, get(), name, codes.data(), codes.size(), 1,
                 detail::c_texts(labels).data(), labels.size(), static_cast<std::int32_t>(kind));
    return *this;
  }
  Data& append_text(const std::string& name, const Texts& cells) {
    detail::call(causant_data_append_text, get(), name, detail::c_texts(cells).data(),
                 cells.size());
    return *this;
  }

  // These share the columns' storage.
  Data select(const Texts& names) const {
    std::vector<std::int64_t> positions;
    positions.reserve(names.size());
    for (const std::string& name : names) positions.push_back(find(name));
    return select_at(positions);
  }
  Data select_at(const std::vector<std::int64_t>& positions) const {
    return detail::make<Data>(causant_data_select, *this, positions.data(), positions.size());
  }
  Data operator[](const std::string& name) const { return select_at({find(name)}); }
  Data declare(const Options& options) const {
    return detail::make<Data>(causant_data_declare, *this, options);
  }

  Result describe() const { return detail::make<Result>(causant_data_describe, *this); }
  std::int64_t row_count() const noexcept { return causant_data_row_count(get()); }
  std::int64_t column_count() const noexcept { return causant_data_column_count(get()); }
  Texts names() const { return detail::texts_of(column_count(), causant_data_column_name, get()); }
  std::int64_t find(const std::string& name) const {
    return detail::value_of<std::int64_t>(causant_data_find, *this, name);
  }
  Kind kind(std::int64_t column) const {
    const std::int32_t kind = causant_data_column_kind(get(), column);
    detail::require(kind >= 0, "there is no column at that position");
    return Kind{kind};
  }
  Texts labels(std::int64_t column) const {
    return detail::texts_of(causant_data_label_count(get(), column), causant_data_label, get(),
                            column);
  }
  // Numbers, or the codes of labels.
  std::vector<double> values(std::int64_t column) const {
    std::vector<double> values(static_cast<std::size_t>(row_count()));
    detail::call(causant_data_values, *this, column, values.data(), 1);
    return values;
  }
  std::int64_t line(std::int64_t row) const noexcept { return causant_data_line(get(), row); }

 private:
  static decltype(&causant_data_append_f64) appender(const double*) {
    return causant_data_append_f64;
  }
  static decltype(&causant_data_append_f32) appender(const float*) {
    return causant_data_append_f32;
  }
  static decltype(&causant_data_append_i32) appender(const std::int32_t*) {
    return causant_data_append_i32;
  }
  static decltype(&causant_data_append_i64) appender(const std::int64_t*) {
    return causant_data_append_i64;
  }
};

// Several tables, borrowed: {x, y}, or a vector of them.
class Tables {
 public:
  Tables() = default;
  template <class... More>
  Tables(const Data& first, const More&... more)
      : raws_{detail::raw(first), detail::raw(more)...} {}
  Tables(const std::vector<Data>& tables) {
    for (const Data& table : tables) raws_.push_back(detail::raw(table));
  }
  const causant_data* const* data() const noexcept { return raws_.data(); }
  std::size_t size() const noexcept { return raws_.size(); }

 private:
  std::vector<const causant_data*> raws_;
};

class Reader : public detail::Handle<causant_reader, causant_reader_free> {
 public:
  explicit Reader(const std::string& path, const Options& options = {})
      : Handle(detail::value_of<causant_reader*>(causant_reader_open, path, options)) {}

  // Nothing at the end. With 0, all the rows that remain.
  std::optional<Data> next(std::int64_t most_rows) {
    Data batch = detail::make<Data>(causant_reader_next, get(), most_rows);
    if (!batch.get()) return std::nullopt;
    return batch;
  }
};

}  // namespace cpp17
}  // namespace causant
