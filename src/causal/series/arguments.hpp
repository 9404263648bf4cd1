// The series of one test, put in the order of time.
#pragma once

#include <array>

#include "causal/series/timeline.hpp"

namespace causant::series {

struct SeriesArguments {
  // `index` holds the columns that the options time and group name. It and `given` may have none.
  // `names` are what messages call x and y. Missing cells stay, if the call drops them.
  SeriesArguments(const Table& x, const Table& y, const Table& given, const Table& index,
                  std::array<std::string_view, 2> names, const Settings& settings,
                  const Context& context, Result& result);

  Timeline timeline;  // Of x, y and given, side by side.
  Table x;
  Table y;
  Table given;
};

}  // namespace causant::series
