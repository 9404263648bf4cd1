#include "copula/families/family.hpp"

#include "copula/families/parametric.hpp"
#include "copula/families/shapes.hpp"

namespace causant::copula {
namespace {

constexpr std::size_t kMostComponents = 8;

// The summary ends with the parameters' ranges.
Family row(std::string name, std::string summary, std::vector<Parameter> parameters,
           std::function<PairPtr(Parameters)> make, bool rotates = false,
           std::string peer_name = {}, std::size_t strength = 0,
           std::vector<std::vector<double>> starts = {{0}}) {
  for (const Parameter& parameter : parameters) {
    summary += concat(&parameter == parameters.data() ? " Parameters: " : ", ", parameter.name,
                      " in [", parameter.allowed.low, ", ", parameter.allowed.high, "]");
  }
  if (parameters.empty()) starts = {{}};
  if (!parameters.empty()) summary += ".";
  return {{std::move(name), std::move(summary), {}},
          std::move(parameters),
          std::move(make),
          rotates,
          std::move(peer_name),
          strength,
          std::move(starts)};
}

auto of(PairPtr (*make)()) {
  return [=](Parameters /*none*/) { return make(); };
}
auto of(PairPtr (*make)(double)) {
  return [=](Parameters p) { return make(p[0]); };
}
auto of(PairPtr (*make)(double, double)) {
  return [=](Parameters p) { return make(p[0], p[1]); };
}

// Where vinecopulib has the family, the fitted range is within the one that its files allow.
std::vector<Family> make_table() {
  const Parameter rho = {"rho", {-1, 1}, {-0.9999, 0.9999}, Scale::atanh};
  const auto from_one = [](const char* name, double most, double most_fitted) {
    return Parameter{name, {1, most}, {1, most_fitted}, Scale::log};
  };
  const auto from_zero = [](const char* name, double most, Bounds fitted) {
    return Parameter{name, {0, most}, fitted, Scale::asinh};
  };
  const auto share = [](const char* name, double least = 1e-4) {
    return Parameter{name, {0, 1}, {least, 1}};
  };
  const Parameter signed_unit = {"theta", {-1, 1}, {-1, 1}};
  return {
      row("independence", "The product copula.", {}, of(independence), false, "Independence"),
      row("upper_frechet", "V = U. No density.", {}, of(upper_frechet)),
      row("lower_frechet", "V = 1 - U. No density.", {}, of(lower_frechet)),
      row("gaussian", "Elliptical, without tail dependence.", {rho}, of(gaussian), false,
          "Gaussian"),
      row("student", "Elliptical, with equal tails.",
          {rho, {"nu", {0.5, 1e6}, {2, 50}, Scale::log}}, of(student), false, "Student", 0,
          {{0, 8}}),
      row("amh", "Ali-Mikhail-Haq: Archimedean, for weak dependence.", {signed_unit},
          of(ali_mikhail_haq), true),
      row("clayton", "Archimedean, with a lower tail.",
          {{"theta", {-1, 1000}, {1e-10, 28}, Scale::asinh}}, of(clayton), true, "Clayton"),
      row("kimeldorf_sampson", "Clayton's family, for positive dependence.",
          {from_zero("theta", 1000, {1e-10, 28})}, of(clayton), true, "Clayton"),
      row("frank", "Archimedean, symmetric, without tail dependence.",
          {{"theta", {-500, 500}, {-35, 35}, Scale::asinh}}, of(frank), false, "Frank"),
      row("gumbel", "Archimedean and extreme-value, with an upper tail.",
          {from_one("theta", 1000, 50)}, of(gumbel), true, "Gumbel"),
      row("joe", "Archimedean, with a heavy upper tail.", {from_one("theta", 1000, 30)}, of(joe),
          true, "Joe"),
      row("bb1", "Clayton-Gumbel, with both tails.",
          {from_zero("theta", 100, {1e-4, 7}), from_one("delta", 100, 7)}, of(bb1), true, "BB1", 1,
          {{0.3, 0}}),
      row("bb6", "Joe-Gumbel, with an upper tail.",
          {from_one("theta", 100, 6), from_one("delta", 100, 8)}, of(bb6), true, "BB6", 1,
          {{1.2, 0}}),
      row("bb7", "Joe-Clayton, with both tails.",
          {from_one("theta", 100, 6), from_zero("delta", 100, {0.01, 25})}, of(bb7), true, "BB7", 1,
          {{1.3, 0}}),
      row("bb8", "Joe-Frank.", {from_one("theta", 100, 8), share("delta")}, of(bb8), true, "BB8", 0,
          {{0, 0.7}, {0, 0.98}}),
      row("galambos", "Extreme-value.", {from_zero("theta", 1000, {0.05, 50})}, of(galambos), true),
      row("husler_reiss", "Extreme-value.", {from_zero("theta", 1000, {0.15, 50})},
          of(husler_reiss), true),
      row("tawn", "Extreme-value, asymmetric.",
          {share("alpha"), share("beta"), from_one("gamma", 1000, 60)},
          [](Parameters p) { return tawn(p[0], p[1], p[2]); }, true, "Tawn", 2,
          {{0.95, 0.6, 0}, {0.6, 0.95, 0}}),
      row("marshall_olkin", "Extreme-value, with mass on a curve. No density.",
          {share("alpha"), share("beta")}, of(marshall_olkin), true, {}, 0, {{0, 0.95}, {0, 0.5}}),
      row("fgm", "Farlie-Gumbel-Morgenstern, for weak dependence.", {signed_unit},
          of(farlie_gumbel_morgenstern)),
      row("plackett", "A constant odds ratio.", {{"theta", {0, 1e8}, {1e-4, 1e4}, Scale::log}},
          of(plackett)),
      row("raftery", "With a lower tail.", {{"theta", {0, 1}, {0, 0.999}, Scale::atanh}},
          of(raftery), true),
  };
}

FamilyPtr table_row(std::string_view name) {
  const Family* found = find_method(families(), name);
  if (!found) {
    const std::vector<std::string> known = method_names(families());
    fail(Status::invalid_argument, "there is no family ", in_quotes(name), "; the nearest is ",
         in_quotes(nearest_name(name, known)), " (known: ", join(known, ", "), ")");
  }
  return {FamilyPtr(), found};
}

FamilyPtr mixture_family(std::string_view name) {
  auto family = std::make_shared<Family>();
  family->name = name;
  for (const std::string& part : split(name, '+')) {
    const std::size_t at = part.find('@');
    const auto degrees = at == std::string::npos ? 0 : parse_integer(part.substr(at + 1));
    if (!degrees)
      fail(Status::invalid_argument, "in ", in_quotes(part), ", a rotation must follow the @");
    const FamilyPtr component = table_row(part.substr(0, at));
    family->components.emplace_back(component, checked_rotation(*degrees));
    for (Parameter parameter : component->parameters) {
      parameter.name += to_text(family->components.size());
      family->parameters.push_back(std::move(parameter));
    }
  }
  const std::size_t count = family->components.size();
  if (count > kMostComponents)
    fail(Status::invalid_argument, "a mixture has at most ", kMostComponents, " components");
  for (std::size_t k = 1; k < count; ++k)
    family->parameters.push_back({concat("share", k), {0, 1}, {0, 1}});
  family->make = [components = family->components](Parameters rest) {
    const Parameters shares = rest.last(components.size() - 1);
    std::vector<PairPtr> parts;
    std::vector<double> weights;
    double left = 1;
    for (const auto& [component, rotation] : components) {
      const std::size_t size = component->parameters.size();
      weights.push_back(left * (parts.size() < shares.size() ? shares[parts.size()] : 1));
      left -= weights.back();
      parts.push_back(parametric(component, rest.first(size), rotation));
      rest = rest.subspan(size);
    }
    return mixture(std::move(parts), std::move(weights));
  };
  return family;
}

}  // namespace

double Parameter::to_scale(double value) const {
  if (scale == Scale::log) return std::log(value);
  if (scale == Scale::asinh) return std::asinh(value);
  return scale == Scale::atanh ? std::atanh(value) : value;
}

double Parameter::from_scale(double scaled) const {
  if (scaled <= to_scale(fitted.low)) return fitted.low;
  if (scaled >= to_scale(fitted.high)) return fitted.high;
  if (scale == Scale::log) return std::exp(scaled);
  if (scale == Scale::asinh) return std::sinh(scaled);
  return scale == Scale::atanh ? std::tanh(scaled) : scaled;
}

const std::vector<Family>& families() {
  static const std::vector<Family> table = make_table();
  return table;
}

FamilyPtr family_named(std::string_view name) {
  return name.find_first_of("+@") == std::string_view::npos ? table_row(name)
                                                            : mixture_family(name);
}

int checked_rotation(std::int64_t degrees) {
  if (degrees < 0 || degrees > 270 || degrees % 90) {
    fail(Status::invalid_argument, "a rotation must be 0, 90, 180 or 270, not ", degrees);
  }
  return static_cast<int>(degrees);
}

std::vector<double> with_tau(const Family& family, std::vector<double> parameters, double tau,
                             Bounds Parameter::*range, double tolerance) {
  double& strength = parameters[family.strength];
  const auto excess = [&](double value) {
    strength = value;
    return family.make(parameters)->tau() - tau;
  };
  auto [low, high] = family.parameters[family.strength].*range;
  double below = excess(low);
  if (below >= 0) return parameters;
  double above = excess(high);
  if (above <= 0) return parameters;
  // False position, with the Illinois rule, on a scale where τ is nearer to straight.
  low = std::asinh(low);
  high = std::asinh(high);
  for (int step = 0, last_side = 0; step < 200; ++step) {
    const double x = (low * above - high * below) / (above - below);
    const double error = excess(std::sinh(x));
    if (std::abs(error) <= tolerance || x <= low || x >= high) break;
    const int side = error < 0 ? -1 : 1;
    (side < 0 ? low : high) = x;
    (side < 0 ? below : above) = error;
    if (side == last_side) (side < 0 ? above : below) /= 2;
    last_side = side;
  }
  const Bounds bounds = family.parameters[family.strength].*range;
  strength = std::clamp(strength, bounds.low, bounds.high);
  return parameters;
}

}  // namespace causant::copula
