#include "base/model/saved_result.hpp"

namespace causant {
namespace {

template <class T>
void save_value(const T& scalar, Fields& entry) {
  entry.set("scalar", scalar);
}

template <class T>
void save_value(const Grid<T>& grid, Fields& entry) {
  entry.set(std::is_same_v<T, std::string> ? "texts" : "numbers", grid.cells);
  entry.set("columns", static_cast<std::int64_t>(grid.columns));
}

void save_value(const ResultPtr& inner, Fields& entry) {
  entry.set("inner", std::vector{save_result(*inner)});
}

void save_value(const Records& records, Fields& entry) {
  entry.set("records", std::vector{save_result(*records.fields)});
}

void save_value(const Handle& /*handle*/, Fields& /*entry*/) {}

template <class T>
Grid<T> load_grid(std::span<const T> cells, const Fields& entry) {
  const auto columns = static_cast<std::size_t>(entry.integer("columns", 0, INT32_MAX));
  if (columns > 0 && cells.size() % columns != 0) fail_damaged("a matrix has a partial row");
  return {{cells.begin(), cells.end()}, columns};
}

Records load_records(const Fields& saved) {
  const auto fields = std::make_shared<const Result>(load_result(saved));
  const auto rows_of = []<class T>(const T& value) -> std::size_t {
    if constexpr (requires { value.rows(); }) return value.rows();
    fail_damaged("a table's field is not a list");
  };
  for (const auto& [key, value] : fields->entries()) {
    if (std::visit(rows_of, value) != std::visit(rows_of, fields->entries()[0].second))
      fail_damaged("a table's fields differ in length");
  }
  return {fields};
}

Result::Value load_value(const Fields& entry) {
  if (entry.has("inner")) return std::make_shared<const Result>(load_result(entry.part("inner")));
  if (entry.has("records")) return load_records(entry.part("records"));
  if (entry.has("texts")) return load_grid(entry.texts("texts"), entry);
  const char* const key = entry.has("numbers") ? "numbers" : "scalar";
  const auto found = std::ranges::find(entry.entries(), key, &Fields::Entry::key);
  if (found == entry.entries().end()) fail_damaged("a key of its description has no value");
  const Fields::Value& value = found->value;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* reals = std::get_if<std::vector<double>>(&value))
    return load_grid<double>(*reals, entry);
  return load_grid<std::int64_t>(entry.get<std::vector<std::int64_t>>(key), entry);
}

}  // namespace

Fields save_result(const Result& result) {
  std::vector<Fields> entries;
  for (const auto& [key, value] : result.entries()) {
    if (std::holds_alternative<Handle>(value)) continue;
    Fields& entry = entries.emplace_back();
    entry.set("key", key);
    std::visit([&](const auto& held) { save_value(held, entry); }, value);
  }
  Fields saved;
  saved.set("entries", std::move(entries));
  saved.set("warnings", result.warnings());
  return saved;
}

// The reader of the file bounds the depth.
Result load_result(const Fields& saved) {
  constexpr std::size_t kMostResultKeys = 256;
  if (saved.parts("entries").size() > kMostResultKeys)
    fail_damaged("a description has more than ", kMostResultKeys, " keys");
  Result result;
  for (const Fields& entry : saved.parts("entries"))
    result.set(entry.get<std::string>("key"), load_value(entry));
  for (const std::string& warning : saved.texts("warnings")) result.warn(warning);
  return result;
}

}  // namespace causant
