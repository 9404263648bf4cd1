#include "causal/direction/learned/examples.hpp"

#include <algorithm>
#include <cmath>

#include "causal/direction/arguments.hpp"
#include "causal/direction/generator/generator.hpp"

namespace causant::direction {

std::size_t Examples::label_count() const {
  return std::ranges::max(labels) >= Relation::confounded ? 4 : 2;
}

OptionSpecs synthetic_options(const char* default_recipes, const char* default_pairs) {
  return {
      {"recipes", OptionType::texts, default_recipes,
       "The recipes of the synthetic pairs, taken in turn."},
      {"pairs", OptionType::integer, default_pairs, "How many synthetic pairs.", 4, 1e8},
      {"fewest_rows", OptionType::integer, "100", "The least size of a synthetic pair.",
       kFewestRows, 1e6},
      {"most_rows", OptionType::integer, "1500", "The greatest; sizes are log-uniform.",
       kFewestRows, 1e6},
      choice_option("labels", {"direction", "all"},
                    "Make causal pairs alone, or confounded and independent ones too."),
  };
}

std::vector<const Recipe*> chosen_recipes(const Settings& settings) {
  std::vector<const Recipe*> chosen;
  for (const std::string& name : settings.texts("recipes")) {
    chosen.push_back(&method_named(recipes(), name, "recipe"));
  }
  if (chosen.empty()) fail(Status::invalid_argument, "option 'recipes' is empty");
  return chosen;
}

std::function<std::size_t(std::size_t)> synthetic_rows(const Settings& settings,
                                                       std::uint64_t seed) {
  const double fewest = settings.integer("fewest_rows");
  const double most = settings.integer("most_rows");
  if (fewest > most) {
    fail(Status::invalid_argument, "option 'fewest_rows' is ", fewest, ", above 'most_rows', ",
         most);
  }
  return [=](std::size_t index) {
    const double share = RandomStream(seed, "rows of a pair", index).uniform();
    return std::lround(fewest * std::pow(most / fewest, share));
  };
}

Examples synthetic_examples(const Settings& settings, const Context& context) {
  const auto rows = synthetic_rows(settings, context.seed());
  std::vector<Generator> generators;
  for (const Recipe* recipe : chosen_recipes(settings)) {
    generators.emplace_back(*recipe, Settings({}, recipe->options, recipe->name), context.seed());
  }
  // Training mirrors every pair, so this makes the four labels equally common.
  constexpr std::array kInTurn{Relation::x_causes_y, Relation::confounded, Relation::y_causes_x,
                               Relation::independent};
  const std::size_t kinds = settings.text("labels") == "all" ? kInTurn.size() : 1;
  const auto label_of = [=, count = generators.size()](std::size_t index) {
    return kInTurn[index / count % kinds];
  };
  Examples examples;
  examples.labels.resize(settings.integer("pairs"));
  for (std::size_t index = 0; index < examples.size(); ++index) {
    examples.labels[index] = label_of(index);
  }
  examples.pair = [=](std::size_t index) {
    const auto [x, y] =
        generators[index % generators.size()].draw(index, rows(index), label_of(index));
    return Pair(x, y);
  };
  return examples;
}

Examples given_examples(std::span<const Table> pairs, std::vector<Relation> labels,
                        const Context& context) {
  std::vector<Table> tables;
  for (const Table& pair : pairs) {
    tables.push_back(informative_pair(pair, concat("pairs[", tables.size(), "]"), context));
  }
  return {std::move(labels),
          [tables = std::move(tables)](std::size_t index) { return pair_of(tables[index]); }};
}

}  // namespace causant::direction
