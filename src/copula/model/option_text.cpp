#include "copula/model/option_text.hpp"

namespace causant::copula {

Assignment assignment(const Model& model, std::string_view text, std::string_view option) {
  return density::assignment(model.names(), text, option);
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
