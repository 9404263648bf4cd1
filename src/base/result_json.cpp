#include "base/json.hpp"
#include "base/result.hpp"

namespace causant {
namespace {

JsonMembers members_of(const Result& result, int depth);

template <class T>
std::string json_of_row(const Grid<T>& grid, std::size_t row, int depth) {
  if (grid.columns == 0) return json_of(grid.cells[row]);
  return json_list_of(std::span(grid.cells).subspan(row * grid.columns, grid.columns), depth);
}

// Empty past the last.
JsonMembers record_at(const Records& table, std::size_t row, int depth) {
  JsonMembers record;
  for (const Result::Entry& field : table.fields->entries()) {
    const auto add = [&](const auto& value) {
      if constexpr (requires { value.cells; }) {
        if (row < value.rows()) record.emplace_back(field.first, json_of_row(value, row, depth));
      }
    };
    std::visit(add, field.second);
  }
  return record;
}

struct ToJson {
  int depth;

  template <class Scalar>
  std::string operator()(const Scalar& scalar) const {
    return json_of(scalar);
  }
  template <class T>
  std::string operator()(const Grid<T>& grid) const {
    std::vector<std::string> rows(grid.rows());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] = json_of_row(grid, row, depth + 1);
    }
    return json_list(rows, depth);
  }
  std::string operator()(const ResultPtr& nested) const {
    return json_object(members_of(*nested, depth), depth);
  }
  std::string operator()(const Records& table) const {
    std::vector<std::string> rows;
    for (JsonMembers record; !(record = record_at(table, rows.size(), depth + 2)).empty();)
      rows.push_back(json_object(record, depth + 1));
    return json_list(rows, depth);
  }
  std::string operator()(const Handle& /*handle*/) const { return "null"; }
};

JsonMembers members_of(const Result& result, int depth) {
  JsonMembers members;
  for (const auto& [key, value] : result.entries()) {
    if (!std::holds_alternative<Handle>(value)) {
      members.emplace_back(key, std::visit(ToJson{depth + 1}, value));
    }
  }
  if (depth == 0 || !result.warnings().empty()) {
    members.emplace_back("warnings", json_list_of(result.warnings(), depth + 1));
  }
  return members;
}

}  // namespace

std::string to_json(const Result& result) { return json_object(members_of(result, 0), 0); }

}  // namespace causant
