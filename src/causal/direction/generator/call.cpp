#include "causal/direction/generator/call.hpp"

#include <algorithm>

#include "base/context.hpp"
#include "causal/direction/generator/generator.hpp"

namespace causant::direction {

OptionSpecs generate_options() {
  return {
      {"rows", OptionType::integer, "1000", "The number of rows.", 3, 1e9},
      {"index", OptionType::integer, "0", "Which of the seed's pairs.", 0},
      choice_option("relation", {kRelationNames.begin(), kRelationNames.end()},
                    "How x and y are related. A series runs forward under x_causes_y."),
  };
}

Table generate(std::string_view recipe, const Options& options) {
  const Recipe& row =
      recipe.empty() ? recipes().front() : method_named(recipes(), recipe, "recipe");
  const Settings settings(options, row.options + generate_options(), row.name);
  const Context context(options);
  const std::size_t rows = settings.integer("rows");
  context.require_memory(120.0 * rows, "the generator", "ask for fewer rows");
  const auto relation = static_cast<Relation>(
      std::ranges::find(kRelationNames, settings.text("relation")) - kRelationNames.begin());
  auto [x, y] =
      Generator(row, settings, context.seed()).draw(settings.integer("index"), rows, relation);
  return Table({numeric_column("x", std::move(x)), numeric_column("y", std::move(y))});
}

}  // namespace causant::direction
