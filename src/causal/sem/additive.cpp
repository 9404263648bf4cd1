// A fitted function of the parents, plus noise.
#include "causal/sem/fitted.hpp"
#include "causal/sem/regression.hpp"
#include "causal/sem/statements.hpp"
#include "learn/saved_matrix.hpp"
#include "learn/units.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sem {
namespace {

constexpr std::size_t kMostResiduals = 10000;
constexpr std::size_t kMostTerms = 400;

// All of them in order or, of more, evenly spaced quantiles.
std::vector<double> kept_values(Array<double> values) {
  sort_values(values);
  std::vector<double> kept(std::min(values.size(), kMostResiduals));
  for (std::size_t k = 0; k < kept.size(); ++k)
    kept[k] = values[(2 * k + 1) * values.size() / (2 * kept.size())];
  return kept;
}

class Additive final : public Mechanism {
 public:
  Additive(const Column& node, const Table& parents, FitChoices choices, const Context& context) {
    const Units units = Units::of(node.values);
    const double rows = node.values.size();
    if (parents.width() == 0) {
      // Its own values, so that whole numbers stay whole.
      if (!choices.has_gaussian_noise) residuals_ = kept_values(node.values);
      intercept_ = choices.has_gaussian_noise ? units.centre : 0;
      deviation_ = node.constant ? 0 : units.spread * std::sqrt(rows / (rows - 1));
      return;
    }
    basis_ = choices.is_curved
                 ? Basis(parents, 0, std::min(kMostTerms, parents.rows() / 3), context)
                 : Basis(parents);
    const Regression fit(*basis_, parents, units.standard(node.values),
                         choices.is_curved ? Smoothing::best : Smoothing::none, context);
    if (rows < fit.degrees() + 0.5) {
      fail(Status::bad_data, "the mechanism of ", in_quotes(node.name), " needs more than ", rows,
           " rows");
    }
    weights_ = Matrix(fit.coefficients());
    shift_and_scale(weights_.cells(), 0, units.spread);
    intercept_ = units.centre + units.spread * fit.intercept();
    Array<double> errors = fit.residuals(context);
    const double unexplained = dot(errors, errors) / rows;
    r_squared_ = node.constant ? 0 : 1 - unexplained;
    // Residuals are smaller than the noise, by what the fit took from it.
    const double scale = units.spread * std::sqrt(rows / (rows - fit.degrees()));
    deviation_ = scale * std::sqrt(unexplained);
    shift_and_scale(errors, 0, scale);
    if (!choices.has_gaussian_noise) residuals_ = kept_values(std::move(errors));
  }

  Additive(const Fields& saved, const Table& nodes)
      : residuals_(saved.numbers<double>("residuals")) {
    const std::vector<double>& numbers = saved.numbers<double>("numbers", 3);
    intercept_ = numbers[0];
    deviation_ = numbers[1];
    r_squared_ = numbers[2];
    if (!saved.has("basis")) return;
    check_inputs(basis_.emplace(saved.part("basis")).inputs(), nodes);
    weights_ = load_matrix(saved, "weights", basis_->size(), 1);
  }

  std::vector<std::string> parents() const override {
    return basis_ ? basis_->inputs().names() : std::vector<std::string>();
  }
  bool is_additive() const override { return true; }

  Array<double> draw(const Table& parents, const Noise& noise,
                     const Context& context) const override {
    Array<double> values = residuals_.empty() ? noise.normals(0) : noise.uniforms(0);
    for (double& value : values) {
      value = intercept_ + (residuals_.empty()
                                ? deviation_ * value
                                : residuals_[static_cast<std::size_t>(value * residuals_.size())]);
    }
    if (basis_) add_scaled(basis_->project(parents, weights_, context).cells(), 1, values);
    return values;
  }

  Account account() const override {
    const std::string noise = concat(residuals_.empty() ? "normal" : "resampled",
                                     " noise of deviation ", rounded_text(deviation_, 4));
    if (!basis_) {
      return {"root", residuals_.empty() ? concat(rounded_text(intercept_, 4), " + ", noise)
                                         : "its own values, resampled"};
    }
    if (basis_->size() > basis_->inputs().width())
      return {"nonlinear", concat("f(", join(parents(), ", "), ") + ", noise), {}, r_squared_};
    Account account{"linear", "", {}, r_squared_};
    double intercept = intercept_;
    const auto add = [&](const std::string& term, const std::string& text, double value) {
      account.coefficients[term] = value;
      account.text +=
          concat(value < 0 ? " - " : " + ", rounded_text(std::abs(value), 4), " * ", text);
    };
    for (const InputColumn& column : basis_->inputs().columns()) {
      const double first = weights_(column.first, 0);
      intercept += column.is_categorical() ? first : -first * column.scale * column.centre;
      if (!column.is_categorical()) add(column.name, name_text(column.name), first * column.scale);
      for (std::size_t k = 1; k < column.width(); ++k) {
        add(column.name + "=" + column.labels[k],
            concat("(", name_text(column.name), " == ", quoted(column.labels[k], '"'), ")"),
            weights_(column.first + k, 0) - first);
      }
    }
    account.text = concat(rounded_text(intercept, 4), account.text, " + ", noise);
    return account;
  }

  Fields save() const override {
    Fields saved;
    saved.set("form", std::string("additive"));
    saved.set("numbers", std::vector{intercept_, deviation_, r_squared_});
    saved.set("residuals", residuals_);
    if (!basis_) return saved;
    saved.set("basis", std::vector{basis_->save()});
    saved.set("weights", saved_cells(weights_));
    return saved;
  }

 private:
  std::optional<Basis> basis_;
  Matrix weights_;
  double intercept_ = 0;
  double deviation_ = 0;
  double r_squared_ = 0;
  std::vector<double> residuals_;  // None for Gaussian noise.
};

}  // namespace

MechanismPtr fit_additive(const Column& node, const Table& parents, FitChoices choices,
                          const Context& context) {
  return std::make_shared<const Additive>(node, parents, choices, context);
}

MechanismPtr load_additive(const Fields& saved, const Table& nodes) {
  return std::make_shared<const Additive>(saved, nodes);
}

void check_inputs(const Inputs& inputs, const Table& nodes) {
  for (const InputColumn& input : inputs.columns()) {
    const auto is_it = [&](const ColumnPtr& node) {
      return node->name == input.name && node->labels == input.labels;
    };
    if (std::ranges::none_of(nodes.columns(), is_it))
      fail_damaged("the parent ", in_quotes(input.name), " is not a node with those labels");
  }
}

}  // namespace causant::sem
