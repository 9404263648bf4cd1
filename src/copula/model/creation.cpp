#include "copula/model/creation.hpp"

#include <numeric>

#include "copula/elliptical.hpp"
#include "copula/families/parametric.hpp"
#include "copula/model/option_text.hpp"
#include "copula/vine/vine.hpp"

namespace causant::copula {
namespace {

OptionSpec names_option() {
  return {"names", OptionType::texts, "", "Of the columns. Unset, they are numbered from 0."};
}

void name_columns(const Settings& settings, std::size_t count, Model& model) {
  model.columns = numbered_columns(count);
  if (!settings.has("names")) return;
  const std::vector<std::string> names = settings.texts("names");
  if (names.size() != count)
    fail(Status::invalid_argument, "option 'names' has ", names.size(), " names for ", count,
         " columns");
  for (std::size_t j = 0; j < count; ++j) model.columns[j].name = names[j];
  variables_of(model, settings, "names");
}

// The other parameters are given in order, without the one that τ sets.
std::vector<double> parameters_at_tau(const Family& family, std::vector<double> others,
                                      double tau) {
  if (family.parameters.empty() || !family.components.empty()) {
    fail(Status::invalid_argument, "tau sets no parameter of ", in_quotes(family.name));
  }
  const std::string& name = family.parameters[family.strength].name;
  if (others.size() + 1 != family.parameters.size()) {
    fail(Status::invalid_argument, "tau sets ", name, " of ", in_quotes(family.name),
         ", so option 'parameters' must hold its ", family.parameters.size() - 1, " others");
  }
  others.insert(others.begin() + family.strength, family.parameters[family.strength].fitted.high);
  // This checks the others.
  parametric({FamilyPtr(), &family}, others, 0);
  others = with_tau(family, std::move(others), tau, &Parameter::allowed);
  const double reached = family.make(others)->tau();
  if (std::abs(reached - tau) > 1e-8) {
    fail(Status::invalid_argument, "before rotation, ", in_quotes(family.name),
         " comes no nearer to a tau of ", tau, " than ", rounded_text(reached, 6));
  }
  return others;
}

void create_pair(const Settings& settings, Model& model) {
  const FamilyPtr family = family_named(settings.text("family"));
  const int rotation = checked_rotation(settings.integer("rotation"));
  std::vector<double> parameters = reals_of(settings, "parameters");
  if (settings.has("tau")) {
    parameters = parameters_at_tau(*family, std::move(parameters),
                                   settings.real("tau") * (is_quarter_turn(rotation) ? -1 : 1));
  }
  name_columns(settings, 2, model);
  model.joint = single_edge({parametric(family, parameters, rotation)});
}

std::vector<PairFit> listed_pairs(const Settings& settings) {
  const std::vector<std::string> names = settings.texts("families");
  const std::vector<double> parameters = reals_of(settings, "parameters");
  std::vector<std::string> rotations = settings.texts("edge_rotations");
  if (rotations.empty()) rotations.resize(names.size(), "0");
  if (rotations.size() != names.size())
    fail(Status::invalid_argument, "there are ", names.size(), " families, but ", rotations.size(),
         " rotations");
  std::vector<PairFit> pairs;
  Parameters rest = parameters;
  for (const std::string& name : names) {
    const FamilyPtr family = family_named(name);
    const std::size_t count = std::min(rest.size(), family->parameters.size());
    const OptionValue rotation =
        OptionSpec{"edge_rotations", OptionType::integer}.checked(rotations[pairs.size()]);
    pairs.push_back({parametric(family, rest.first(count),
                                checked_rotation(std::get<std::int64_t>(rotation)))});
    rest = rest.subspan(count);
  }
  if (!rest.empty())
    fail(Status::invalid_argument, "option 'parameters' has ", rest.size(),
         " more than the families take");
  return pairs;
}

void create_vine(const Settings& settings, Model& model) {
  const std::vector<std::string> edges = settings.texts("edges");
  const std::size_t first_tree = std::ranges::count_if(
      edges, [](const std::string& edge) { return std::ranges::count(edge, ':') == 1; });
  const std::size_t width = settings.has("order") ? settings.texts("order").size() : first_tree + 1;
  if (width < 2)
    fail(Status::invalid_argument,
         "a vine needs the option 'edges' with a first tree, or 'order' with at least two columns");
  name_columns(
      settings,
      settings.has("names") ? std::max<std::size_t>(2, settings.texts("names").size()) : width,
      model);
  const std::vector<PairFit> listed = listed_pairs(settings);
  std::size_t trees = 0;
  while (trees + 1 < width && Structure(width).tree_start(trees) < listed.size()) ++trees;
  const std::vector<Link> links = given_links(model, settings, trees);
  if (links.size() != listed.size())
    fail(Status::invalid_argument, "there are ", links.size(), " edges, but ", listed.size(),
         " families");
  std::vector<std::size_t> by_tree(links.size());
  std::iota(by_tree.begin(), by_tree.end(), 0);
  std::ranges::sort(by_tree, {}, [&](std::size_t edge) {
    return std::pair(links[edge].conditioning.size(), edge);
  });
  std::vector<PairFit> pairs;
  pairs.reserve(listed.size());
  for (const std::size_t edge : by_tree) pairs.push_back(listed[edge]);
  model.joint = std::make_shared<Vine>(Structure(model.names(), links), std::move(pairs));
}

void create_elliptical(const Settings& settings, Model& model) {
  const std::vector<double> cells = reals_of(settings, "correlation");
  const auto width = static_cast<std::size_t>(std::lround(std::sqrt(cells.size())));
  if (width == 0 || width * width != cells.size()) {
    fail(Status::invalid_argument, "option 'correlation' must hold a square matrix, but has ",
         cells.size(), " numbers");
  }
  name_columns(settings, width, model);
  model.joint = elliptical(transposed({cells.data(), width, width, width}),
                           settings.has("nu") ? settings.real("nu") : HUGE_VAL);
}

}  // namespace

const std::vector<CreateMethod>& create_methods() {
  const OptionSpec correlation = {"correlation", OptionType::texts, "",
                                  "The whole matrix, row by row."};
  static const std::vector<CreateMethod> table = {
      {{"pair",
        "A copula of two uniforms.",
        {{"family", OptionType::text, "independence",
          "A family, or a mixture such as clayton+gumbel@180."},
         {"parameters", OptionType::texts, "",
          "In the family's order. A mixture has its components', and then the share that each but "
          "the last takes of the weight still left."},
         {"tau", OptionType::real, "",
          "Kendall's tau, in place of the parameter that it determines.", -1, 1},
         {"rotation", OptionType::integer, "0", "Counter-clockwise: 0, 90, 180 or 270."},
         names_option()}},
       create_pair},
      {{"vine", "A vine of given pair copulas.",
        structure_options() +
            OptionSpecs{
                {"families", OptionType::texts, "",
                 "One for each edge; with an order, tree by tree."},
                {"parameters", OptionType::texts, "", "Those of all edges, one after another."},
                {"edge_rotations", OptionType::texts, "", "One for each edge. Unset, all are 0."},
                names_option()}},
       create_vine},
      {{"gaussian", "The Gaussian copula.", {correlation, names_option()}}, create_elliptical},
      {{"student",
        "Student's copula.",
        {correlation,
         {"nu", OptionType::real, "4", "Degrees of freedom.", 0.5, 1e6},
         names_option()}},
       create_elliptical},
  };
  return table;
}

ModelPtr create(std::string_view method, const Options& options) {
  const CreateMethod& row =
      method_named(create_methods(), method.empty() ? "pair" : method, "copula to create");
  Model model = {row.name};
  row.create(Settings(options, row.options, concat("the method ", in_quotes(row.name))), model);
  return std::make_shared<const Model>(std::move(model));
}

const Vine& vine_of(const Model& model, std::string_view what) {
  const auto* vine = dynamic_cast<const Vine*>(model.joint.get());
  if (!vine)
    fail(Status::invalid_argument, what, " needs a vine or a pair copula, but the model is ",
         in_quotes(model.method));
  return *vine;
}

ModelPtr edge_model(const Model& model, std::int64_t edge) {
  const Vine& vine = vine_of(model, "an edge");
  if (static_cast<std::size_t>(edge) >= vine.pairs().size()) {
    fail(Status::invalid_argument, "edge is ", edge, ", but there are only ", vine.pairs().size(),
         ", counted from 0");
  }
  if (vine.pairs()[edge].copula->is_conditional()) {
    fail(Status::invalid_argument, "the copula of edge ", edge,
         " depends on other columns; the operation 'tau' reads it at their values");
  }
  return std::make_shared<const Model>(
      Model{"pair", numbered_columns(2), single_edge(vine.pairs()[edge])});
}

}  // namespace causant::copula
