#include "copula/vine/vine.hpp"

namespace causant::copula {
namespace {

// Rows of unequal length, padded with NaN.
Grid<double> padded(const std::vector<std::span<const double>>& rows) {
  Grid<double> grid{{}, 1};
  for (const auto row : rows) grid.columns = std::max(grid.columns, row.size());
  for (const auto row : rows) {
    grid.cells.insert(grid.cells.end(), row.begin(), row.end());
    grid.cells.insert(grid.cells.end(), grid.columns - row.size(), NAN);
  }
  return grid;
}

Result edge_records(const Vine& vine, std::span<const std::string> names) {
  Result fields;
  const auto add = [&](std::string_view key, const auto& field) {
    std::vector<decltype(field(Link(), PairFit()))> values;
    values.reserve(vine.pairs().size());
    for (const Link& link : vine.structure().links())
      values.push_back(field(link, vine.pairs()[values.size()]));
    if constexpr (std::is_same_v<decltype(values), std::vector<Parameters>>) {
      fields.set(key, padded(values));
    } else {
      fields.set(key, std::move(values));
    }
  };
  add("tree", [](const Link& link, auto&&) {
    return static_cast<std::int64_t>(link.conditioning.size()) + 1;
  });
  add("first", [&](const Link& link, auto&&) { return names[link.first]; });
  add("second", [&](const Link& link, auto&&) { return names[link.second]; });
  add("given", [&](const Link& link, auto&&) {
    std::vector<std::string> given;
    given.reserve(link.conditioning.size());
    for (const std::size_t variable : link.conditioning) given.push_back(names[variable]);
    return join(given, ", ");
  });
  add("family", [](auto&&, const PairFit& pair) { return pair.copula->name(); });
  add("rotation",
      [](auto&&, const PairFit& pair) { return std::int64_t{pair.copula->rotation()}; });
  add("parameters", [](auto&&, const PairFit& pair) { return pair.copula->parameters(); });
  add("standard_errors",
      [](auto&&, const PairFit& pair) { return Parameters(pair.standard_errors); });
  add("tau", [](auto&&, const PairFit& pair) { return pair.copula->tau(); });
  add("lower_tail",
      [](auto&&, const PairFit& pair) { return pair.copula->tail_dependence().lower; });
  add("upper_tail",
      [](auto&&, const PairFit& pair) { return pair.copula->tail_dependence().upper; });
  add("log_likelihood", [](auto&&, const PairFit& pair) { return pair.log_likelihood; });
  return fields;
}

void describe_pair(const PairFit& pair, Result& description) {
  const NamedCopula& copula = *pair.copula;
  description.set("family", copula.name());
  description.set("rotation", copula.rotation());
  description.set("parameters",
                  std::vector(copula.parameters().begin(), copula.parameters().end()));
  description.set("standard_errors", pair.standard_errors);
  description.set("tau", copula.tau());
  description.set("spearman", copula.spearman());
  description.set("lower_tail", copula.tail_dependence().lower);
  description.set("upper_tail", copula.tail_dependence().upper);
}

}  // namespace

std::string Vine::lack_of_density() const {
  for (const PairFit& pair : pairs_) {
    if (pair.copula->has_density()) continue;
    return concat("the copula ", in_quotes(pair.copula->name()), " has no density",
                  pair.copula->parameters().empty() ? "" : " at these parameters",
                  ": it puts mass on a curve");
  }
  return {};
}

Batch Vine::cdf(std::span<const Batch> levels) const {
  if (pairs_.size() > 1) return Joint::cdf(levels);
  Batch cdf = 1;
  if (pairs_.empty()) {
    for (const Batch& level : levels) cdf = cdf * level;
  } else {
    const Link& link = structure_.links().front();
    pairs_.front().copula->evaluate(levels[link.first], levels[link.second], {.cdf = &cdf});
  }
  return cdf;
}

void Vine::describe(std::span<const std::string> names, Result& description) const {
  double log_likelihood = 0;
  double parameter_count = 0;
  for (const PairFit& pair : pairs_) {
    log_likelihood += pair.log_likelihood;
    parameter_count += pair.copula->parameter_count();
  }
  description.set("log_likelihood", log_likelihood);
  description.set("parameter_count", parameter_count);
  description.set("trees", structure_.trees());
  if (pairs_.size() == 1) describe_pair(pairs_.front(), description);
  description.set_records("edges", edge_records(*this, names));
}

void Vine::save(Fields& fields) const {
  std::vector<Fields> edges(pairs_.size());
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const Link& link = structure_.links()[edge];
    std::vector<std::int32_t> variables = {static_cast<std::int32_t>(link.first),
                                           static_cast<std::int32_t>(link.second)};
    variables.insert(variables.end(), link.conditioning.begin(), link.conditioning.end());
    edges[edge].set("variables", std::move(variables));
    edges[edge].set("family", pairs_[edge].copula->name());
    edges[edge].set("log_likelihood", pairs_[edge].log_likelihood);
    edges[edge].set("standard_errors", pairs_[edge].standard_errors);
    pairs_[edge].copula->save(edges[edge]);
  }
  fields.set("edges", std::move(edges));
}

JointPtr single_edge(PairFit pair) {
  const std::vector<std::string> names(2);
  return std::make_shared<Vine>(Structure(names, {Link{0, 1}}), std::vector{std::move(pair)});
}

JointPtr load_vine(const Fields& fields, std::span<const std::string> names) {
  std::vector<Link> links;
  std::vector<PairFit> pairs;
  for (const Fields& edge : fields.parts("edges")) {
    const auto& stored = edge.get<std::vector<std::int32_t>>("variables");
    const Variables variables(stored.begin(), stored.end());
    if (variables.size() < 2 + (links.empty() ? 0 : links.back().conditioning.size()) ||
        std::ranges::max(variables) >= names.size()) {
      fail_damaged("an edge has the wrong variables");
    }
    links.push_back({variables[0], variables[1], {variables.begin() + 2, variables.end()}});
    pairs.push_back({load_pair(edge, variables.size() - 2), edge.get<double>("log_likelihood"),
                     edge.get<std::vector<double>>("standard_errors")});
  }
  return std::make_shared<Vine>(Structure(names, std::move(links)), std::move(pairs));
}

}  // namespace causant::copula
