#include "copula/model/vinecopulib.hpp"

#include "base/json.hpp"
#include "copula/families/parametric.hpp"
#include "copula/model/creation.hpp"
#include "copula/vine/vine.hpp"

namespace causant::copula {
namespace {

template <class... Parts>
[[noreturn]] void fail_file(const Parts&... reason) {
  fail(Status::bad_data, "the text is not a vinecopulib model: ", reason...);
}

// A whole number from `lowest` to `highest`.
std::size_t whole(const Json& value, std::size_t lowest, std::size_t highest,
                  std::string_view what) {
  const double number = value.number();
  if (number != std::floor(number) || number < lowest || number > highest)
    fail_file(what, " is not a whole number from ", lowest, " to ", highest);
  return number;
}

PairFit read_pair(const Json& pair) {
  const std::string& name = pair.at("fam").text();
  const auto family = std::ranges::find(families(), name, &Family::peer_name);
  if (name.empty() || family == families().end())
    fail(Status::bad_data, "vinecopulib's family ", in_quotes(name), " has no counterpart here");
  std::vector<double> parameters;
  for (const Json& value : pair.at("par").at("data").items()) parameters.push_back(value.number());
  return {parametric(
      family_named(family->name), parameters,
      checked_rotation(static_cast<std::int64_t>(whole(pair.at("rot"), 0, 270, "a rotation"))))};
}

// Edge e of tree t joins order[e] and order[array[t][e] - 1], given those that the trees above
// name.
Model read_vine(const Json& file) {
  Variables order;
  const std::span<const Json> listed = file.at("structure").at("order").items();
  for (const Json& entry : listed)
    order.push_back(whole(entry, 1, listed.size(), "an entry of the order") - 1);
  if (order.empty()) fail_file("it has no variables");
  const Json& array = file.at("structure").at("array").at("data");
  const Json& copulas = file.at("pair copulas");
  std::vector<Link> links;
  std::vector<PairFit> pairs;
  std::vector<Variables> conditioning(order.size());
  for (std::size_t tree = 0; tree < copulas.key_count(); ++tree) {
    for (std::size_t edge = 0; edge + tree + 1 < order.size(); ++edge) {
      const std::size_t partner =
          order[whole(array.at(tree).at(edge), 1, order.size(), "an entry of the array") - 1];
      links.push_back({order[edge], partner, conditioning[edge]});
      conditioning[edge].push_back(partner);
      pairs.push_back(read_pair(copulas.at(concat("tree", tree)).at(concat("pc", edge))));
    }
  }
  Model model = {"vine", numbered_columns(order.size())};
  model.joint =
      std::make_shared<Vine>(Structure(model.names(), std::move(links)), std::move(pairs));
  return model;
}

std::string types_of(const Model& model, const Variables& variables) {
  std::vector<std::string_view> types;
  for (const std::size_t j : variables) types.push_back(model.columns[j].is_discrete() ? "d" : "c");
  return json_list_of(types);
}

double written_likelihood(const PairFit& pair) {
  return std::isfinite(pair.log_likelihood) ? pair.log_likelihood : 0;
}

// With `first` as its first argument.
std::string written_pair(const Model& model, const Link& link, const PairFit& pair,
                         std::size_t first) {
  const NamedCopula& copula = *pair.copula;
  const Family* family = find_method(families(), copula.name());
  if (!family || family->peer_name.empty())
    fail(Status::invalid_argument, "vinecopulib has no family ", in_quotes(copula.name()));
  std::vector<double> parameters(copula.parameters().begin(), copula.parameters().end());
  int rotation = copula.rotation();
  if (first != link.first) {
    if (is_quarter_turn(rotation)) rotation = 360 - rotation;
    if (family->name == "tawn") std::swap(parameters[0], parameters[1]);
  }
  // It rotates no symmetric family.
  if (!family->rotates && is_quarter_turn(rotation) && !parameters.empty())
    parameters[0] = -parameters[0];
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    const Parameter& spec = family->parameters[k];
    if (spec.name == "rho" ||
        (parameters[k] >= spec.fitted.low && parameters[k] <= spec.fitted.high))
      continue;
    fail(Status::invalid_argument, "for vinecopulib, the ", spec.name, " of ",
         in_quotes(family->name), " must lie in [", spec.fitted.low, ", ", spec.fitted.high,
         "], but is ", parameters[k]);
  }
  const std::vector<std::size_t> shape = {parameters.size(), !parameters.empty()};
  return json_object(
      {{"fam", json_of(family->peer_name)},
       {"rot", json_of(family->rotates ? rotation : 0)},
       {"par", json_object({{"data", parameters.empty() ? "null" : json_list_of(parameters)},
                            {"shape", json_list_of(shape)}})},
       {"vt", types_of(model, {first, link.first + link.second - first})},
       {"npars", json_of(copula.parameter_count())},
       {"nobs", json_of(model.rows)},
       {"ll", json_of(written_likelihood(pair))}});
}

std::string written_vine(const Model& model, const Vine& vine) {
  const Structure& structure = vine.structure();
  std::vector<Structure::Step> steps = structure.steps(std::vector(vine.dimension(), 0));
  std::ranges::reverse(steps);
  Variables order, place(steps.size()), all;
  for (const Structure::Step& step : steps) {
    all.push_back(order.size());
    order.push_back(step.variable + 1);
    place[step.variable] = order.size();
  }
  std::vector<Variables> array(structure.trees());
  std::vector<JsonMembers> pairs(structure.trees());
  double log_likelihood = 0;
  for (const auto& [variable, edges] : steps) {
    for (std::size_t tree = 0; tree < edges.size(); ++tree) {
      const Link& link = structure.links()[edges[tree]];
      const PairFit& pair = vine.pairs()[edges[tree]];
      pairs[tree].emplace_back(concat("pc", array[tree].size()),
                               written_pair(model, link, pair, variable));
      array[tree].push_back(place[link.first + link.second - variable]);
      log_likelihood += written_likelihood(pair);
    }
  }
  std::vector<std::string> rows;
  JsonMembers copulas;
  for (std::size_t tree = 0; tree < array.size(); ++tree) {
    rows.push_back(json_list_of(array[tree]));
    copulas.emplace_back(concat("tree", tree), json_object(pairs[tree]));
  }
  const std::string triangle = json_object(
      {{"d", json_of(order.size())}, {"t", json_of(array.size())}, {"data", json_list(rows)}});
  return json_object(
      {{"structure", json_object({{"order", json_list_of(order)}, {"array", triangle}})},
       {"pair copulas", json_object(copulas)},
       {"var_types", types_of(model, all)},
       {"nobs_", json_of(model.rows)},
       {"loglik", json_of(log_likelihood)},
       {"threshold", json_of(0.0)}});
}

}  // namespace

ModelPtr from_vinecopulib(std::string_view json) try {
  const Json file = Json::parse(json);
  const bool is_pair = file.find("fam") != nullptr;
  Model model =
      is_pair ? Model{"pair", numbered_columns(2), single_edge(read_pair(file))} : read_vine(file);
  const Json* types = file.find(is_pair ? "vt" : "var_types");
  if (types && std::ranges::count(types->items(), "d", &Json::text) > 0) {
    model.warnings.emplace_back(
        "the file has discrete variables but not their margins, so here they are continuous "
        "uniforms");
  }
  return std::make_shared<const Model>(std::move(model));
} catch (const JsonError& error) {
  fail_file(error.what());
} catch (const Error& error) {
  if (error.status() == Status::invalid_argument) fail_file(error.what());
  throw;
}

std::string to_vinecopulib(const Model& model) {
  const Vine& vine = vine_of(model, "vinecopulib's format");
  const bool is_pair = model.method == "pair" && vine.pairs().size() == 1;
  return (is_pair ? written_pair(model, vine.structure().links()[0], vine.pairs()[0], 0)
                  : written_vine(model, vine)) +
         "\n";
}

}  // namespace causant::copula
