#include "kernel/formula.hpp"

#include <algorithm>
#include <cctype>

#include "base/limits.hpp"

namespace causant {
namespace {

// Splits at each separator outside brackets, but not at the sign of an exponent.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  bool is_inside = false;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (text[k] == '(' || text[k] == ')') is_inside = text[k] == '(';
    const bool is_sign = k >= 2 && text[k - 1] == 'e' && text[k - 2] >= '0' && text[k - 2] <= '9';
    if (text[k] != separator || is_inside || is_sign) continue;
    parts.push_back(trim(text.substr(begin, k - begin)));
    limits::kKernelTerms.check(parts.size() / 2.0);  // Each may have a weight.
    begin = k + 1;
  }
  parts.push_back(trim(text.substr(begin)));
  return parts;
}

KernelTerm parse_term(std::string_view text) {
  const std::size_t bracket = text.find('(');
  KernelTerm term{std::string(trim(text.substr(0, bracket)))};
  if (!find_method(kernels(), term.name)) {
    const std::vector<std::string> known = method_names(kernels());
    fail(Status::invalid_argument, "kernel: there is no kernel ", in_quotes(term.name),
         "; the nearest is ", in_quotes(nearest_name(term.name, known)),
         " (known: ", join(known, ", "), ")");
  }
  if (bracket == std::string_view::npos) return term;
  if (!text.ends_with(')')) {
    fail(Status::invalid_argument, "kernel: ", in_quotes(text), " does not end with its bracket");
  }
  // A number with no key goes on the list before it.
  std::string* list = nullptr;
  for (const std::string& part : split(text.substr(bracket + 1, text.size() - bracket - 2), ',')) {
    const std::size_t equals = part.find('=');
    if (equals != std::string::npos) {
      const std::string_view view = part;
      OptionValue& value = term.parameters.values[std::string(trim(view.substr(0, equals)))];
      list = &value.emplace<std::string>(trim(view.substr(equals + 1)));
    } else if (list) {
      *list += "," + part;
    } else {
      fail(Status::invalid_argument, "kernel: ", in_quotes(part), " is not key=value");
    }
  }
  term.settings();  // Refuses bad parameters now.
  return term;
}

std::string term_formula(const KernelTerm& term) {
  const Settings settings = term.settings();
  std::vector<std::string> parameters;
  for (const auto& [key, given] : term.parameters.values) {
    std::vector<std::string> numbers;
    if (const auto* whole = std::get_if<std::int64_t>(&settings.at(key))) {
      numbers.push_back(to_text(*whole));
    } else {
      for (const double number : settings.reals(key)) numbers.push_back(to_text(number));
    }
    parameters.push_back(concat(key, "=", join(numbers, ",")));
  }
  return parameters.empty() ? term.name : concat(term.name, "(", join(parameters, ","), ")");
}

OptionSpecs options_of(const KernelTerm& term) {
  return term.callback ? OptionSpecs() : find_method(kernels(), term.name)->options;
}

}  // namespace

const std::vector<MethodInfo>& kernels() {
  static const OptionSpecs scaled = {
      {"bandwidth", OptionType::reals, "",
       "The length scale, or one for each numeric column. Unless set, the median distance.",
       1e-300},
      {"per_column", OptionType::flag, "false",
       "Gives each column its own median distance, times the root of the number of columns."},
      {"scale", OptionType::real, "1", "Multiplies the bandwidth.", 1e-100, 1e100}};
  static const OptionSpec normalised = {"normalised", OptionType::flag, "false",
                                        "Divides by the lengths of the two vectors of counts."};
  static const std::vector<MethodInfo> table = {
      {"gaussian", "exp(-r^2 / 2), where r is the distance over the bandwidth.", scaled},
      {"laplacian", "exp(-r).", scaled},
      {"cauchy", "1 / (1 + r^2).", scaled},
      {"matern", "Between laplacian and gaussian in smoothness.",
       scaled + OptionSpecs{{"nu", OptionType::real, "1.5", "0.5, 1.5 or 2.5.", 0.5, 2.5}}},
      {"linear", "The inner product.", {}},
      {"polynomial",
       "(inner product + offset)^degree.",
       {{"degree", OptionType::integer, "2", "The power.", 1, 20},
        {"offset", OptionType::real, "1", "The weight of the lower powers.", 0}}},
      {"arccos",
       "Cho and Saul's arc-cosine kernel: an endless layer of rectifiers.",
       {{"degree", OptionType::integer, "1", "0 for steps, 1 for ramps, 2 for squared ramps.", 0,
         2}}},
      {"distance",
       "(|a|^q + |b|^q - |a - b|^q) / 2, the kernel behind dcor and energy.",
       {{"exponent", OptionType::real, "1", "q.", 1e-3, 2}}},
      {"delta", "1 if two rows are equal, otherwise 0.", {}},
      {"words", "For text: the inner product of the counts of words.", {normalised}},
      {"spectrum",
       "For text: the inner product of the counts of substrings of one length.",
       {{"length", OptionType::integer, "3", "In characters.", 1, 1000}, normalised}},
      {"precomputed", "The variable is its own Gram matrix, with a column for each row.", {}},
  };
  return table;
}

bool KernelTerm::takes(std::string_view parameter) const {
  return std::ranges::count(options_of(*this), parameter, &OptionSpec::key) > 0;
}

Settings KernelTerm::settings() const {
  return {parameters, options_of(*this), concat("the kernel ", name)};
}

Kernel Kernel::parse(std::string_view formula) {
  limits::kOptionBytes.check(formula.size());
  Kernel kernel;
  std::size_t terms = 0;
  for (const std::string_view summand : split_outside_brackets(formula, '+')) {
    Product product;
    for (const std::string_view factor : split_outside_brackets(summand, '*')) {
      if (const std::optional<double> weight = parse_real(factor)) {
        product.weight *= *weight;
      } else if (!factor.empty()) {
        limits::kKernelTerms.check(++terms);
        product.terms.push_back(parse_term(factor));
      }
    }
    if (product.terms.empty() || !(product.weight > 0 && product.weight < 1e300)) {
      fail(Status::invalid_argument, "kernel: ", in_quotes(summand),
           " must name a kernel, and any weight must be positive");
    }
    kernel.products.push_back(std::move(product));
  }
  return kernel;
}

Kernel Kernel::of_callback(KernelCallback callback) {
  return {{{1, {{"callback", {}, std::move(callback)}}}}};
}

Kernel Kernel::of_option(const OptionValue& value) {
  if (const auto* handle = std::get_if<OptionHandle>(&value))
    return *static_cast<const Kernel*>(handle->object.get());
  return parse(std::get<std::string>(value));
}

OptionHandle Kernel::as_option() const {
  return {formula(), std::make_shared<const Kernel>(*this), single() && single()->callback};
}

std::string Kernel::formula() const {
  std::vector<std::string> summands;
  for (const Product& product : products) {
    std::vector<std::string> factors;
    if (product.weight != 1) factors.push_back(to_text(product.weight));
    for (const KernelTerm& term : product.terms) factors.push_back(term_formula(term));
    summands.push_back(join(factors, "*"));
  }
  return join(summands, "+");
}

const KernelTerm* Kernel::single() const {
  const bool is_single = products.size() == 1 && products[0].terms.size() == 1;
  return is_single && products[0].weight == 1 ? products[0].terms.data() : nullptr;
}

bool Kernel::offer(const std::string& parameter, const OptionValue& value) {
  bool is_taken = false;
  for (Product& product : products) {
    for (KernelTerm& term : product.terms) {
      if (!term.takes(parameter)) continue;
      is_taken |= term.parameters.values.emplace(parameter, value).second;
    }
  }
  return is_taken;
}

}  // namespace causant
