#include "causal/series/arguments.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "dependence/arguments.hpp"

namespace causant::series {
namespace {

// The columns of time and group come first, so that a series of the same name is not taken for one.
Table joined(const Table& x, const Table& y, const Table& given, const Table& index,
             std::array<std::string_view, 2> names, const Settings& settings,
             const Context& context) {
  std::vector<std::size_t> keys;
  for (const char* key : {"time", "group"}) {
    if (settings.has(key)) keys.push_back(index.position(settings.text(key), key));
  }
  if (keys.empty() && index.width() > 0) {
    fail(Status::invalid_argument, "index has no use unless the option time or group is set");
  }
  if (x.width() == 0 || y.width() == 0) {
    fail(Status::bad_data, names[x.width() == 0 ? 0 : 1], " has no columns");
  }
  Table all = index.select(keys);
  const auto require_length = [&](const Table& part, std::string_view name) {
    if (part.width() == 0 || part.rows() == x.rows()) return;
    fail(Status::bad_data, names[0], " has ", x.rows(), " rows, but ", name, " has ", part.rows());
  };
  require_length(all, "the time or group");
  const auto append = [&](const Table& part, std::string_view name) {
    require_length(part, name);
    if (!context.drops_missing()) part.refuse_missing(name);
    all = side_by_side(all, part);
  };
  append(x, names[0]);
  append(y, names[1]);
  append(given, "given");
  return all;
}

}  // namespace

SeriesArguments::SeriesArguments(const Table& x, const Table& y, const Table& given,
                                 const Table& index, std::array<std::string_view, 2> names,
                                 const Settings& settings, const Context& context, Result& result)
    : timeline(joined(x, y, given, index, names, settings, context), settings, context) {
  const auto parts = split_arguments(timeline.table(), x.width(), y.width());
  this->x = parts[0];
  this->y = parts[1];
  this->given = parts[2];
  timeline.warn(result);
  warn_of_constants(parts[0], names[0], result);
  warn_of_constants(parts[1], names[1], result);
  warn_of_constants(parts[2], "given", result);
}

}  // namespace causant::series
