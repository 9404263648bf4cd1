#include "copula/model/option_text.hpp"

namespace causant::copula {

Assignment assignment(const Model& model, std::string_view text, std::string_view option) {
  std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    fail(Status::invalid_argument, "option ", in_quotes(option),
         " takes entries of the form column=value, not ", in_quotes(text));
  }
  for (std::size_t at = equals; at != std::string_view::npos; at = text.find('=', at + 1)) {
    if (std::ranges::find(model.columns, text.substr(0, at), &ModelColumn::name) ==
        model.columns.end())
      continue;
    equals = at;
    break;
  }
  return {model.position(text.substr(0, equals), option), std::string(text.substr(equals + 1))};
}

double real_in(std::string_view text, std::string_view option) {
  const auto value = parse_real(trim(text));
  if (!value || !std::isfinite(*value)) {
    fail(Status::invalid_argument, "option ", in_quotes(option), " needs a finite number, not ",
         in_quotes(text));
  }
  return *value;
}

std::vector<double> reals_of(const Settings& settings, std::string_view option) {
  std::vector<double> values;
  for (const std::string& text : settings.texts(option)) values.push_back(real_in(text, option));
  return values;
}

Bounds interval_in(std::string_view text, std::string_view option) {
  const std::size_t colon = text.find(':');
  const auto end = [&](std::string_view part, double open) {
    return trim(part).empty() || parse_real(trim(part)) == open ? open : real_in(part, option);
  };
  if (colon != std::string_view::npos) {
    const Bounds interval = {end(text.substr(0, colon), -HUGE_VAL),
                             end(text.substr(colon + 1), HUGE_VAL)};
    if (interval.low < interval.high) return interval;
  }
  fail(Status::invalid_argument, "option ", in_quotes(option),
       " needs low:high with low below high, not ", in_quotes(text));
}

Variables variables_of(const Model& model, const Settings& settings, std::string_view option) {
  Variables variables;
  for (const std::string& name : settings.texts(option)) {
    variables.push_back(model.position(name, option));
    if (std::ranges::count(variables, variables.back()) > 1) {
      fail(Status::invalid_argument, "option ", in_quotes(option), " names ", in_quotes(name),
           " twice");
    }
  }
  return variables;
}

Result used_settings(const Settings& settings, const Context& context) {
  Result used;
  settings.describe(used);
  context.describe(used);
  return used;
}

OptionSpecs structure_options() {
  return {
      choice_option("structure", {"regular", "c", "d"},
                    "Any regular vine, a C-vine of stars, or a D-vine of paths."),
      {"order", OptionType::texts, "",
       "All columns, as the roots of a C-vine or the path of a D-vine."},
      {"edges", OptionType::texts, "",
       "Whole trees, from the first. The edge a:b:c:d joins a and b given c and d."},
  };
}

std::vector<Link> given_links(const Model& model, const Settings& settings, std::size_t trees) {
  const std::string& shape = settings.text("structure");
  if (settings.has("edges") && (shape != "regular" || settings.has("order"))) {
    fail(Status::invalid_argument,
         "option 'edges' fixes the structure, so it goes with neither 'structure' nor 'order'");
  }
  if (settings.has("order")) {
    const Variables order = variables_of(model, settings, "order");
    if (shape == "regular")
      fail(Status::invalid_argument, "option 'order' needs structure=c or structure=d");
    if (order.size() != model.columns.size()) {
      fail(Status::invalid_argument, "option 'order' names ", order.size(), " of the ",
           model.columns.size(), " columns");
    }
    return shape == "c" ? c_vine_links(order, trees) : d_vine_links(order, trees);
  }
  std::vector<Link> links;
  for (const std::string& text : settings.texts("edges")) {
    Variables variables;
    for (const std::string& name : split(text, ':'))
      variables.push_back(model.position(name, "edges"));
    if (variables.size() < 2)
      fail(Status::invalid_argument, "option 'edges': ", in_quotes(text),
           " does not join two columns, as a:b does");
    links.push_back({variables[0], variables[1], {variables.begin() + 2, variables.end()}});
  }
  return links;
}

}  // namespace causant::copula
