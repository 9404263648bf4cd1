// The parts of row_features.hpp that choose options and gather moments.
#include "learn/row_features.hpp"

namespace causant {

OptionSpecs row_feature_options(std::string default_kernel,
                                std::initializer_list<std::string_view> sides) {
  OptionSpecs specs = kernel_options(sides) + feature_options();
  std::ranges::find(specs, "kernel", &OptionSpec::key)->fallback = std::move(default_kernel);
  specs.push_back({"standardise", OptionType::flag, "false",
                   "Gives each numeric column a mean of 0 and a variance of 1 first."});
  specs.push_back(choice_option("precision", {"auto", "single", "double"},
                                "Of the products of features within a block of rows. auto is "
                                "single for Fourier features once rows times features^2 is 1e10."));
  return specs;
}

Precision choose_precision(const Settings& settings, std::span<const MappedRows> parts,
                           Result& description) {
  constexpr double kLargeProblem = 1e10;
  const auto has = [&](RowFeatures::Map map) {
    return std::ranges::any_of(parts,
                               [&](const MappedRows& part) { return part.map.map() == map; });
  };
  const std::string& asked = settings.text("precision");
  const bool is_exact = has(RowFeatures::Map::exact);
  if (asked == "single" && is_exact)
    fail(Status::invalid_argument, "precision=single needs 'features', their number");
  double width = 0;
  for (const MappedRows& part : parts) width += part.map.count();
  const bool gains = !is_exact && has(RowFeatures::Map::fourier) &&
                     width * width * parts[0].matched.rows() >= kLargeProblem;
  const bool is_single = asked == "single" || (asked == "auto" && gains);
  description.set("precision", std::string(is_single ? "single" : "double"));
  if (is_single) description.set("rounding_error", kSingleRounding);
  return is_single ? Precision::single : Precision::full;
}

Moments feature_moments(std::span<const MappedRows> parts, ConstView extra, Precision precision,
                        const Context& context) {
  std::size_t width = extra.columns;
  for (const MappedRows& part : parts) width += part.map.count();
  const auto fill = [&](std::size_t begin, View block) {
    std::size_t first = 0;
    for (const MappedRows& part : parts) {
      const std::size_t end = first + part.map.count();
      part.map.fill(part.matched, begin, block.column_range(first, end), context);
      first = end;
    }
    if (extra.columns > 0)
      copy(extra.row_range(begin, begin + block.rows), block.column_range(first, width));
  };
  const std::size_t rows = parts.empty() ? extra.rows : parts[0].matched.rows();
  return wide_moments(rows, width, fill, precision, context);
}

}  // namespace causant
