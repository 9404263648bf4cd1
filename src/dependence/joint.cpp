#include "dependence/joint.hpp"

#include <algorithm>

#include "dependence/arguments.hpp"
#include "dependence/null/permutation.hpp"
#include "dependence/relate.hpp"
#include "kernel/choice.hpp"
#include "kernel/tiles.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// dHSIC (Pfister and others) = mean of Π K + Π mean of K - 2 mean over rows of Π row mean of K.
class Dhsic {
 public:
  void add(Gram gram, const Context& context) {
    row_means_.push_back(row_sums(gram, context));
    shift_and_scale(row_means_.back(), 0, 1.0 / gram.size());
    product_of_means_ *= sum(row_means_.back()) / gram.size();
    double peaks = 0;
    for (std::size_t row = 0; row < gram.size(); ++row) peaks += gram.peak(row);
    contrasts_.push_back(1 - sum(row_means_.back()) / peaks);
    grams_.push_back(std::move(gram));
  }

  double value(double own_score) const {
    const double n = grams_[0].size();
    double diagonal = 0;
    for (std::size_t row = 0; row < grams_[0].size(); ++row) {
      double product = 1;
      for (const Gram& gram : grams_) product *= gram.peak(row);
      diagonal += product;
    }
    return std::max(0.0, own_score + diagonal / (n * n) + product_of_means_);
  }

  // Whether chance moves the score by more than a tie.
  bool keeps_digits() const {
    std::vector<double> contrasts = contrasts_;
    std::ranges::sort(contrasts, std::greater());
    return contrasts[0] * contrasts[1] / grams_[0].size() > 1e-11;
  }

  // The terms that pairings change, but for the diagonal, which would drown them among many
  // variables. The rows of each variable but the first are as its pairing has them.
  double score(std::span<const Array<Row>> pairings, const Context& context) const {
    const double n = grams_[0].size();
    std::vector<Gram> moved;
    Array<double> means = row_means_[0];
    for (std::size_t k = 1; k < grams_.size(); ++k) {
      const Pairing pairing = pairings[k - 1];
      moved.push_back(pairing.empty() ? grams_[k] : grams_[k].take_rows(pairing));
      for (Row row = 0; row < means.size(); ++row)
        means[row] *= row_means_[k][partner(pairing, row)];
    }
    const TileFill others = [&](std::size_t row, std::size_t column, View tile, View scratch) {
      moved[0].fill(row, moved[0], column, tile);
      for (const Gram& gram : std::span(moved).subspan(1)) {
        gram.fill(row, gram, column, scratch);
        for (std::size_t j = 0; j < tile.columns; ++j)
          multiply_elements(tile.column(j), scratch.column(j), tile.column(j));
      }
      for (std::size_t j = 0; row == column && j < tile.columns; ++j) tile(j, j) = 0;
    };
    const Pairing unmoved;
    const double joint =
        weighted_sums(others, false, grams_[0], {&unmoved, 1}, context)[0] / (n * n);
    return joint - 2 * sum(means) / n;
  }

 private:
  std::vector<Gram> grams_;
  std::vector<Array<double>> row_means_;
  std::vector<double> contrasts_;  // The share of each trace that centring leaves.
  double product_of_means_ = 1;
};

// On the rows that are complete in all of them.
std::vector<Table> checked_variables(std::vector<Table> variables, const Context& context) {
  if (variables.size() == 1) {
    const Table whole = variables.back();
    variables.clear();
    for (std::size_t j = 0; j < whole.width(); ++j) variables.push_back(whole.select({&j, 1}));
  }
  if (variables.size() < 2)
    fail(Status::bad_data, "a joint test needs at least 2 variables, but has ", variables.size());
  Table all;
  for (std::size_t k = 0; k < variables.size(); ++k) {
    if (variables[k].width() == 0) fail(Status::bad_data, "variable ", k, " has no columns");
    if (variables[k].rows() != variables[0].rows()) {
      fail(Status::bad_data, "variable 0 has ", variables[0].rows(), " rows, but variable ", k,
           " has ", variables[k].rows());
    }
    if (!context.drops_missing()) variables[k].refuse_missing(concat("variable ", k));
    all = side_by_side(all, variables[k]);
  }
  const Array<Row> rows = all.complete_rows();
  if (rows.size() < kFewestTestRows) {
    fail(Status::bad_data, "a joint test needs at least ", kFewestTestRows,
         " complete rows, but there are ", rows.size());
  }
  for (Table& variable : variables) variable = variable.take_rows(rows);
  return variables;
}

}  // namespace

const std::vector<MethodInfo>& joint_methods() {
  static const std::vector<MethodInfo> table = {
      {"dhsic", "HSIC of many variables: finds dependence that no two of them show.",
       permutation_options() + kernel_options()}};
  return table;
}

Result test_jointly(std::vector<Table> variables, std::string_view method, const Options& options) {
  const MethodInfo& row =
      method_named(joint_methods(), method.empty() ? "dhsic" : method, "joint test");
  const Settings settings(options, row.options, row.name);
  const Context context(options);
  const KernelChoice choice(settings);
  variables = checked_variables(std::move(variables), context);
  const std::size_t rows = variables[0].rows();
  context.require_memory(rows * (150.0 + 64.0 * variables.size() * context.threads()), row.name,
                         "use fewer rows");

  Result result;
  Dhsic dhsic;
  std::vector<Shuffler> shufflers;
  std::vector<std::string> kernels;
  const Table* first = nullptr;
  for (const Table& variable : variables) {
    warn_of_constants(variable, concat("variable ", kernels.size()), result);
    const BoundKernel kernel = choice.bind(variable, {}, context);
    Result notes;
    kernel.describe(notes);
    if (notes.find("bandwidth_rule")) {
      const std::string& rule = notes.get<std::string>("bandwidth_rule");
      if (rule.find("subset") != std::string::npos) result.warn("a bandwidth is the " + rule);
    }
    kernels.push_back(kernel.settled().formula());
    if (variable.is_constant()) continue;
    dhsic.add(kernel.gram(context), context);
    if (first)
      shufflers.emplace_back(*first, variable,
                             ShufflePlan{.purpose = concat("joint ", shufflers.size())},
                             context.seed());
    if (!first) first = &variable;
  }
  double statistic = 0;
  PermutationTail tail{1, 0};
  if (!shufflers.empty()) {
    if (!dhsic.keeps_digits()) {
      fail(Status::numerical,
           "the kernels are so nearly constant that dhsic is lost to rounding; centre the data, or "
           "narrow the bandwidth");
    }
    const auto draw = [&](std::size_t replicate, std::size_t /*count*/) {
      std::vector<Array<Row>> pairings;
      pairings.reserve(shufflers.size());
      for (const Shuffler& shuffler : shufflers) pairings.push_back(shuffler.pairing(replicate));
      return std::vector{dhsic.score(pairings, context)};
    };
    const double score = dhsic.score(std::vector<Array<Row>>(shufflers.size()), context);
    statistic = dhsic.value(score);
    tail = permutation_tail(score, {draw, 1}, PermutationCount::of(settings), context);
  }
  result.set("method", row.name);
  result.set("statistic", statistic);
  result.set("p_value", tail.p);
  result.set("log_p_value", std::log(tail.p));
  result.set("n", rows);
  result.set("variables", variables.size());
  result.set("null", std::string(shufflers.empty() ? "none" : "permutation"));
  result.set("permutations", tail.drawn);
  result.set("kernels", std::move(kernels));
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant
