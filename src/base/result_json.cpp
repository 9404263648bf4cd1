#include <nlohmann/json.hpp>

#include "base/result.hpp"

namespace causant {
namespace {

using Json = nlohmann::ordered_json;

Json object_of(const Result& result);

struct ToJson {
  template <class Scalar>
  Json operator()(const Scalar& scalar) const {
    return scalar;
  }
  template <class T>
  Json operator()(const Grid<T>& grid) const {
    if (grid.columns == 0) return grid.cells;
    Json rows = Json::array();
    for (auto row = grid.cells.begin(); row != grid.cells.end(); row += grid.columns) {
      rows.push_back(std::vector<T>(row, row + grid.columns));
    }
    return rows;
  }
  Json operator()(const ResultPtr& nested) const { return object_of(*nested); }
  Json operator()(const Records& records) const {
    Json rows = Json::array();
    for (const auto& [key, value] : records.fields->entries()) {
      Json field = std::visit(*this, value);
      for (std::size_t row = 0; row < field.size(); ++row) rows[row][key] = std::move(field[row]);
    }
    return rows;
  }
  Json operator()(const Handle& /*handle*/) const { return nullptr; }
};

Json object_of(const Result& result) {
  Json object = Json::object();
  for (const auto& [key, value] : result.entries()) {
    if (!std::holds_alternative<Handle>(value)) object[key] = std::visit(ToJson(), value);
  }
  if (!result.warnings().empty()) object["warnings"] = result.warnings();
  return object;
}

}  // namespace

std::string to_json(const Result& result) {
  Json object = object_of(result);
  object["warnings"] = result.warnings();
  return object.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace causant
