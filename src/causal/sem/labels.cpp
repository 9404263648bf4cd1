// Fitted chances of a node's labels, given its parents.
#include "base/model/checks.hpp"
#include "base/parallel.hpp"
#include "causal/sem/fitted.hpp"
#include "causal/sem/regression.hpp"
#include "learn/saved_matrix.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sem {
namespace {

// Of a logit's coefficient for a standardised input: it matters only where labels are separable.
constexpr double kLinearVariance = 100;
constexpr std::size_t kMostWeights = 4000;
constexpr int kMostNewtonSteps = 50;

class Counts final : public Mechanism {
 public:
  Counts(const Column& node, const Table& parents) : parents_(parents.names()) {
    totals_.resize(node.labels.size());
    for (std::size_t row = 0; row < node.values.size(); ++row) {
      std::vector<double>& counts = table_[key_of(parents, row)];
      counts.resize(totals_.size());
      ++counts[static_cast<std::size_t>(node.values[row])];
      ++totals_[static_cast<std::size_t>(node.values[row])];
    }
  }

  Counts(const Fields& saved, const Column& node)
      : parents_(saved.texts("parents").begin(), saved.texts("parents").end()),
        totals_(saved.numbers<double>("totals", node.labels.size())) {
    const std::size_t rows = saved.numbers<double>("counts").size() / totals_.size();
    require_between(totals_, 0, kMaxRows, "totals");
    require_between(saved.numbers<double>("counts"), 0, kMaxRows, "counts");
    const Matrix keys = load_matrix(saved, "keys", parents_.size(), rows);
    const Matrix counts = load_matrix(saved, "counts", totals_.size(), rows);
    for (std::size_t k = 0; k < rows; ++k) {
      table_[{keys.column(k).begin(), keys.column(k).end()}].assign(counts.column(k).begin(),
                                                                    counts.column(k).end());
    }
  }

  std::vector<std::string> parents() const override { return parents_; }
  bool is_additive() const override { return false; }

  // Parents that were never seen together say nothing.
  Array<double> draw(const Table& parents, const Noise& noise,
                     const Context& /*context*/) const override {
    Array<double> codes = noise.uniforms(0);
    for (std::size_t row = 0; row < codes.size(); ++row) {
      const auto found = table_.find(key_of(parents, row));
      codes[row] = pick(found == table_.end() ? totals_ : found->second, codes[row]);
    }
    return codes;
  }

  Account account() const override {
    return {"table", parents_.empty() ? "its own labels, resampled"
                                      : concat("a table of counts by ", join(parents_, ", "))};
  }

  Fields save() const override {
    std::vector<double> keys;
    std::vector<double> counts;
    for (const auto& [key, own] : table_) {
      keys.insert(keys.end(), key.begin(), key.end());
      counts.insert(counts.end(), own.begin(), own.end());
    }
    Fields saved;
    saved.set("form", std::string("table"));
    saved.set("parents", parents_);
    saved.set("totals", totals_);
    saved.set("keys", std::move(keys));
    saved.set("counts", std::move(counts));
    return saved;
  }

 private:
  static std::vector<double> key_of(const Table& parents, std::size_t row) {
    std::vector<double> key(parents.width());
    for (std::size_t j = 0; j < key.size(); ++j) key[j] = parents[j].values[row];
    return key;
  }

  std::vector<std::string> parents_;
  std::vector<double> totals_;
  std::map<std::vector<double>, std::vector<double>> table_;
};

// Turns each row's logits, which are against the first label, into the chances of the other
// labels. Returns -log likelihood.
double to_chances(Matrix& logits, std::span<const double> codes) {
  double loss = 0;
  for (std::size_t i = 0; i < logits.rows(); ++i) {
    double top = 0;
    for (std::size_t k = 0; k < logits.columns(); ++k) top = std::max(top, logits(i, k));
    loss += top - (codes[i] > 0 ? logits(i, static_cast<std::size_t>(codes[i]) - 1) : 0);
    double total = std::exp(-top);
    for (std::size_t k = 0; k < logits.columns(); ++k)
      total += logits(i, k) = std::exp(logits(i, k) - top);
    for (std::size_t k = 0; k < logits.columns(); ++k) logits(i, k) /= total;
    loss += std::log(total);
  }
  return loss;
}

// The lower triangle of the Hessian, for weights with a standard normal prior.
Matrix curvature(const Matrix& terms, const Matrix& chances, const Context& context) {
  const std::size_t size = terms.columns();
  Matrix hessian(size * chances.columns(), size * chances.columns(), 0.0);
  Matrix weighted(terms.rows(), size);
  Array<double> weights(terms.rows());
  for (std::size_t k = 0; k < chances.columns(); ++k) {
    for (std::size_t l = 0; l <= k; ++l) {
      for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = chances(i, k) * ((k == l) - chances(i, l));
      for (std::size_t j = 0; j < size; ++j)
        multiply_elements(terms.column(j), weights, weighted.column(j));
      const View part = hessian.view().row_range(k * size, (k + 1) * size);
      multiply_in_tiles(terms, Op::transposed, weighted, Op::plain,
                        part.column_range(l * size, (l + 1) * size), context);
    }
  }
  for (std::size_t j = 0; j < hessian.rows(); ++j) hessian(j, j) += 1;
  return hessian;
}

// By Newton's method, halving a step that does not help.
Matrix likeliest_weights(const Matrix& terms, const Column& node, const Context& context) {
  Matrix weights(terms.columns(), node.labels.size() - 1, 0.0);
  Matrix chances;
  const auto loss_at = [&](const Matrix& point) {
    chances = product(terms, point);
    return to_chances(chances, node.values) + squared_norm(point) / 2;
  };
  double loss = loss_at(weights);
  for (int step = 0; step < kMostNewtonSteps; ++step) {
    Matrix inverse = curvature(terms, chances, context);
    if (!invert_cholesky_factor(inverse, context))
      fail(Status::numerical, "the logistic regression of ", in_quotes(node.name), " is singular");
    for (std::size_t i = 0; i < terms.rows(); ++i) {
      if (node.values[i] > 0) chances(i, static_cast<std::size_t>(node.values[i]) - 1) -= 1;
    }
    Matrix gradient = cross_product(terms, chances);
    add_scaled(weights.cells(), 1, gradient.cells());
    const Matrix white =
        product(inverse, {gradient.cells().data(), inverse.rows(), 1, inverse.rows()});
    const Matrix change = cross_product(inverse, white);
    add_scaled(change.cells(), -1, weights.cells());
    if (squared_norm(white) < 1e-4) break;
    const double before = loss;
    for (int halving = 1; !((loss = loss_at(weights)) <= before) && halving < 30; ++halving)
      add_scaled(change.cells(), std::ldexp(1, -halving), weights.cells());
  }
  return weights;
}

// Each term's prior deviation: for curves, what least squares learns on the labels' indicators.
std::vector<double> prior_deviations(const Basis& basis, const Column& node, const Table& parents,
                                     const Context& context) {
  std::vector<double> deviations(basis.size() + 1, std::sqrt(kLinearVariance));
  if (basis.size() == basis.inputs().width()) return deviations;
  Matrix indicators(parents.rows(), node.labels.size(), 0.0);
  for (std::size_t i = 0; i < parents.rows(); ++i)
    indicators(i, static_cast<std::size_t>(node.values[i])) = 1;
  const RidgeFit fit =
      learn_prior(basis, term_moments(basis, parents, indicators, context), context);
  // A chance moves by p(1 - p) for each unit of its logit, and p(1 - p) is also its noise.
  const double noise = (1 - 1.0 / node.labels.size()) / node.labels.size();
  for (std::size_t j = basis.inputs().width(); j < basis.size(); ++j)
    deviations[j] = std::sqrt(std::min(fit.improved.variances[j] / noise, kLinearVariance));
  return deviations;
}

class Logistic final : public Mechanism {
 public:
  Logistic(Basis basis, const Column& node, const Table& parents, const Context& context)
      : basis_(std::move(basis)) {
    const std::size_t size = basis_.size();
    const std::size_t count = (size + 1) * (node.labels.size() - 1);
    if (count > kMostWeights) {
      fail(Status::bad_data, in_quotes(node.name), " has ", node.labels.size(),
           " labels, which with its parents' terms is too many for a logistic regression");
    }
    context.require_memory(
        8.0 * count * count + 16.0 * parents.rows() * (size + node.labels.size()),
        concat("the logistic regression of ", in_quotes(node.name)), "use fewer rows");
    const std::vector<double> deviations = prior_deviations(basis_, node, parents, context);
    Matrix terms(parents.rows(), size + 1, 1.0);
    parallel_blocks(
        context, parents.rows(), Noise::kBlockRows, [&](std::size_t begin, std::size_t end) {
          basis_.fill(parents, begin, terms.view().row_range(begin, end).column_range(0, size));
        });
    for (std::size_t j = 0; j <= size; ++j) shift_and_scale(terms.column(j), 0, deviations[j]);
    weights_ = likeliest_weights(terms, node, context);
    for (std::size_t k = 0; k < weights_.columns(); ++k)
      multiply_elements(weights_.column(k), deviations, weights_.column(k));
  }

  Logistic(const Fields& saved, const Column& node, const Table& nodes)
      : basis_(saved.part("basis")),
        weights_(load_matrix(saved, "weights", basis_.size() + 1, node.labels.size() - 1)) {
    check_inputs(basis_.inputs(), nodes);
  }

  std::vector<std::string> parents() const override { return basis_.inputs().names(); }
  bool is_additive() const override { return false; }

  Array<double> draw(const Table& parents, const Noise& noise,
                     const Context& context) const override {
    const std::size_t size = basis_.size();
    const Matrix logits = basis_.project(parents, weights_.view().row_range(0, size), context);
    Array<double> codes = noise.uniforms(0);
    std::vector<double> odds(logits.columns() + 1);
    for (std::size_t i = 0; i < codes.size(); ++i) {
      odds[0] = 0;
      for (std::size_t k = 0; k < logits.columns(); ++k)
        odds[k + 1] = logits(i, k) + weights_(size, k);
      const double top = std::ranges::max(odds);
      for (double& each : odds) each = std::exp(each - top);
      codes[i] = pick(odds, codes[i]);
    }
    return codes;
  }

  Account account() const override {
    return {"logistic", concat("a logistic regression on ", join(parents(), ", "))};
  }

  Fields save() const override {
    Fields saved;
    saved.set("form", std::string("logistic"));
    saved.set("basis", std::vector{basis_.save()});
    saved.set("weights", saved_cells(weights_));
    return saved;
  }

 private:
  Basis basis_;
  Matrix weights_;  // The intercepts are the last row.
};

}  // namespace

MechanismPtr fit_labels(const Column& node, const Table& parents, FitChoices choices,
                        const Context& context) {
  const auto has_labels = [](const ColumnPtr& parent) { return !parent->labels.empty(); };
  if (node.labels.size() == 1 || std::ranges::all_of(parents.columns(), has_labels)) {
    double rows = 1;
    for (const ColumnPtr& parent : parents.columns())
      rows = std::min<double>(parents.rows(),
                              rows * (has_labels(parent) ? parent->labels.size() : HUGE_VAL));
    context.require_memory(8 * rows * (node.labels.size() + parents.width()),
                           concat("the table of ", in_quotes(node.name)), "use fewer labels");
    return std::make_shared<const Counts>(node, parents);
  }
  const std::size_t most = std::min(parents.rows() / 10, 300 / node.labels.size());
  return std::make_shared<const Logistic>(
      choices.is_curved ? Basis(parents, 0, most, context) : Basis(parents), node, parents,
      context);
}

MechanismPtr load_labels(const Fields& saved, const Column& node, const Table& nodes) {
  if (saved.get<std::string>("form") == "table") return std::make_shared<const Counts>(saved, node);
  return std::make_shared<const Logistic>(saved, node, nodes);
}

}  // namespace causant::sem
