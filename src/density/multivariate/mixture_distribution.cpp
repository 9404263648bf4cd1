#include "density/multivariate/mixture_distribution.hpp"

#include "density/multivariate/mixture_search.hpp"

namespace causant::density {
namespace {

const Texts& covariance_names() {
  static const Texts names = {"full", "diagonal", "spherical", "tied"};
  return names;
}

// What a fit learnt besides the mixture. A conditional distribution has none of it.
struct FitFacts {
  double parameter_count = 0;
  std::int64_t steps = 0;
  std::int64_t has_converged = 0;
  std::vector<std::int64_t> collapsed;
  // A triple for each fit that BIC compared: components, parameters and log-likelihood.
  std::vector<double> candidates;
};

class MixtureDistribution : public Distribution {
 public:
  MixtureDistribution(Mixture mixture, bool is_normal, FitFacts facts = {})
      : mixture_(std::move(mixture)), is_normal_(is_normal), facts_(std::move(facts)) {}

  const Mixture& mixture() const { return mixture_; }
  bool is_normal() const { return is_normal_; }

  void log_densities(ConstView rows, std::span<double> out,
                     const Context& /*context*/) const override {
    mixture_.log_densities(rows, out);
  }

  Sampler sampler(const Evidence& evidence, std::size_t /*draws*/,
                  const Context& context) const override {
    const Positions free = others_than(evidence.known, mixture_.width());
    return {[free, rest = mixture_.conditional(evidence, free, context)](
                std::span<RandomStream> streams, View rows) {
      const ConstView weights = {rest.weights.data(), 1, rest.size(), 1};
      Matrix point(1, free.size());
      for (std::size_t i = 0; i < rows.rows; ++i) {
        const Gaussian& component = rest.components[pick(weights, 0, streams[i].uniform()).index];
        for (std::size_t k = 0; k < free.size(); ++k) {
          rows(i, free[k]) = point(0, k) = component.mean_after(point, 0, k) +
                                           component.deviation_after(k) * streams[i].normal();
        }
      }
    }};
  }

  Forecast forecast(const Question& question, const Context& context) const override {
    Positions order = question.known;
    order.push_back(question.target);
    return [levels = question.levels, joint = mixture_.marginal(order, context)](ConstView known,
                                                                                 View answers) {
      const Matrix shares = joint.posterior(known);
      for (std::size_t i = 0; i < known.rows; ++i) {
        LineMixture line;
        for (std::size_t k = 0; k < joint.size(); ++k) {
          line.add(shares(i, k), joint.components[k].mean_after(known, i, known.columns),
                   joint.components[k].deviation_after(known.columns));
        }
        line.summarise(levels, answers, i);
      }
    };
  }

  void describe(const Layout& layout, Result& description) const override {
    std::vector<double> means, covariances;
    for (const Gaussian& component : mixture_.components) {
      layout.append_point(component.mean(), means);
      layout.append_covariance(component.covariance(), covariances);
    }
    if (is_normal_) {
      description.set("mean", std::move(means));
      description.set("covariance", Grid<double>{std::move(covariances), layout.size()});
      description.set("entropy", mixture_.components.front().entropy() - layout.log_jacobian());
    } else {
      description.set("components", mixture_.size());
      description.set("weights", mixture_.weights);
      description.set("means", Grid<double>{std::move(means), layout.size()});
      description.set("covariances", Grid<double>{std::move(covariances), layout.size()});
    }
    if (facts_.parameter_count == 0) return;
    description.set("parameter_count", facts_.parameter_count);
    if (!is_normal_) describe_search(layout, description);
  }

  std::string overview(const Layout& layout, const Result& /*description*/) const override {
    std::vector<Texts> rows = {{"component", "weight", "column", "mean", "deviation"}};
    for (std::size_t k = 0; k < mixture_.size(); ++k) {
      const Gaussian& component = mixture_.components[k];
      for (const std::size_t j : layout.places) {
        const Variable& variable = layout.variables[j];
        const bool is_first = j == layout.places.front();
        rows.push_back(
            {is_first ? to_text(k) : "", is_first ? rounded_text(mixture_.weights[k], 4) : "",
             variable.name, rounded_text(variable.in_units(component.mean()[j]), 6),
             rounded_text(variable.deviation * std::sqrt(component.covariance()(j, j)), 4)});
      }
    }
    for (Texts& row : rows) row.erase(row.begin(), row.begin() + (is_normal_ ? 2 : 0));
    return aligned(rows);
  }

  void save(Fields& fields) const override {
    mixture_.save(fields);
    fields.set("parameter_count", facts_.parameter_count);
    fields.set("steps", facts_.steps);
    fields.set("converged", facts_.has_converged);
    fields.set("collapsed", facts_.collapsed);
    fields.set("candidates", facts_.candidates);
  }

 private:
  void describe_search(const Layout& layout, Result& description) const {
    description.set("steps", facts_.steps);
    description.set("converged", facts_.has_converged);
    description.set("collapsed", facts_.collapsed);
    const double rows = description.get<std::int64_t>("n");
    std::vector<std::int64_t> components;
    std::vector<double> log_likelihoods, bics;
    for (std::size_t k = 0; k + 2 < facts_.candidates.size(); k += 3) {
      components.push_back(std::llround(facts_.candidates[k]));
      log_likelihoods.push_back(facts_.candidates[k + 2] + rows * layout.log_jacobian());
      bics.push_back(std::log(rows) * facts_.candidates[k + 1] - 2 * log_likelihoods.back());
    }
    Result fields;
    fields.set("components", std::move(components));
    fields.set("log_likelihood", std::move(log_likelihoods));
    fields.set("bic", std::move(bics));
    description.set_records("candidates", std::move(fields));
  }

  Mixture mixture_;
  bool is_normal_;
  FitFacts facts_;
};

FitFacts facts_of(const MixtureFit& fit, const MixturePlan& plan) {
  FitFacts facts = {plan.rules.parameter_count(fit.mixture.size()),
                    static_cast<std::int64_t>(fit.steps), fit.has_converged};
  for (std::size_t k = 0; k < fit.mixture.size(); ++k) {
    if (fit.is_widened[k]) facts.collapsed.push_back(static_cast<std::int64_t>(k));
  }
  std::size_t count = plan.fewest;
  for (const double log_likelihood : fit.log_likelihoods) {
    facts.candidates.insert(facts.candidates.end(),
                            {1.0 * count, plan.rules.parameter_count(count), log_likelihood});
    ++count;
  }
  return facts;
}

void warn_of(const MixtureFit& fit, const MixturePlan& plan, Result& notes) {
  if (fit.flat_directions > 0) {
    notes.warn(concat("the rows have no spread in ", fit.flat_directions, " of ",
                      fit.mixture.width(),
                      " directions (constant or dependent columns, or too few "
                      "rows), so the variance there is raised to a floor; the option 'regulariser' "
                      "raises it further"));
  }
  if (const auto count = std::count(fit.is_widened.begin(), fit.is_widened.end(), true)) {
    notes.warn(concat(count, " of ", fit.mixture.size(),
                      " components collapsed onto tied or too few rows, and each was widened by "
                      "one row's worth of the table's covariance"));
  }
  if (!fit.has_converged && plan.rules.tolerance > 0) {
    notes.warn(
        concat("EM had not converged after ", fit.steps, " steps; the option 'steps' allows more"));
  }
  if (plan.fewest < plan.most && fit.mixture.size() == plan.most) {
    notes.warn(concat("BIC chose the most components allowed, ", plan.most,
                      "; the option 'max_components' allows more"));
  }
}

template <bool kIsNormal>
Fitted fit_mixture_density(Training& training) {
  const Settings& settings = training.settings;
  MixturePlan plan =
      MixturePlan::of(settings, training.layout, others_than({}, training.layout.size()));
  plan.rules.regulariser = settings.real("regulariser");
  if (kIsNormal) {
    plan.most = 1;
  } else {
    plan.rules.covariance =
        static_cast<Covariance>(std::ranges::find(covariance_names(), settings.text("covariance")) -
                                covariance_names().begin());
    plan.rules.tolerance = settings.real("tolerance");
    plan.rules.steps = settings.integer("steps");
    plan.reports_progress = true;
    plan.starts = settings.integer("starts");
  }
  MixtureFit found = fit_mixture(training.rows, plan, training.context);
  if (found.mixture.size() == 0) {
    fail(Status::bad_data, "option 'components' is ", plan.fewest,
         ", but the table has fewer distinct rows than that");
  }
  warn_of(found, plan, training.notes);
  FitFacts facts = facts_of(found, plan);
  return {
      std::make_shared<MixtureDistribution>(std::move(found.mixture), kIsNormal, std::move(facts)),
      found.log_likelihood};
}

template <bool kIsNormal>
DistributionPtr load_mixture_density(const Fields& fields, const Layout& layout) {
  Mixture mixture = Mixture::load(fields, layout.size());
  if (kIsNormal && mixture.size() > 1) fail_damaged("a normal distribution has one component");
  return std::make_shared<MixtureDistribution>(
      std::move(mixture), kIsNormal,
      FitFacts{fields.get<double>("parameter_count"), fields.get<std::int64_t>("steps"),
               fields.integer("converged", 0, 1), fields.numbers<std::int64_t>("collapsed"),
               fields.numbers<double>("candidates")});
}

OptionSpec regulariser_option() {
  return {"regulariser",
          OptionType::real,
          "0",
          "Added to each variance, as a share of that column's.",
          0,
          1e6};
}

}  // namespace

const Mixture* mixture_in(const Distribution& distribution) {
  const auto* held = dynamic_cast<const MixtureDistribution*>(&distribution);
  return held ? &held->mixture() : nullptr;
}

DistributionPtr conditional_distribution(const Distribution& distribution, const Evidence& evidence,
                                         const Positions& kept, const Context& context) {
  const auto& whole = dynamic_cast<const MixtureDistribution&>(distribution);
  return std::make_shared<MixtureDistribution>(whole.mixture().conditional(evidence, kept, context),
                                               whole.is_normal());
}

Estimator normal_estimator() {
  return {{"multivariate_normal",
           "The Gaussian distribution with the table's mean and covariance.",
           {regulariser_option()}},
          fit_mixture_density<true>,
          load_mixture_density<true>,
          false};
}

Estimator mixture_estimator() {
  const MixturePlan usual;
  return {{"gaussian_mixture", "A mixture of Gaussians by EM, with their number chosen by BIC.",
           component_options() +
               OptionSpecs{
                   choice_option("covariance", covariance_names(),
                                 "Of each component: any, without correlations, with one variance "
                                 "for all columns, or the same as the others'."),
                   regulariser_option(),
                   {"starts", OptionType::integer, to_text(usual.starts),
                    "Starts from k-means. Those after the first are tried on a subset of the rows.",
                    1, 10000},
                   {"tolerance", OptionType::real, to_text(usual.rules.tolerance),
                    "EM stops once the mean log density changes by less.", 0},
                   {"steps", OptionType::integer, to_text(usual.rules.steps),
                    "The most steps of EM from each start.", 1, 1e9},
               }},
          fit_mixture_density<false>,
          load_mixture_density<false>};
}

}  // namespace causant::density
