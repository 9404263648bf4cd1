// A distribution of rows in a layout's order and standard units, and the ways to estimate one.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "density/multivariate/layout.hpp"
#include "density/summary_text.hpp"

namespace causant::density {

// Positions among a layout's variables.
using Positions = std::vector<std::size_t>;

// The rows that one task takes. Not a power of two, which would crowd cache sets.
inline constexpr std::size_t kRowsAtOnce = 288;

// The values of some variables, in increasing order of position.
struct Evidence {
  Positions known;
  std::vector<double> values;

  ConstView row() const { return {values.data(), 1, values.size(), 1}; }
};

struct Sampler {
  // Fills each row from its own stream alone. The known columns need not be written.
  std::function<void(std::span<RandomStream> streams, View rows)> draw;
  // Of the weighted draws that rows are taken from; NaN if they are exact.
  double effective_size = NAN;
};

// What `predict` asks of each row.
struct Question {
  Positions known;
  std::size_t target;
  std::vector<double> levels;
  std::size_t draws;
};
// From a column for each known variable, writes the target's mean, deviation and quantiles, or the
// probability of each of its labels. One that samples adds its effective sample size.
using Forecast = std::function<void(ConstView known, View answers)>;

// Any thread may call it, and a row's bits do not depend on the rows beside it.
class Distribution {
 public:
  virtual ~Distribution() = default;

  virtual void log_densities(ConstView rows, std::span<double> out,
                             const Context& context) const = 0;
  virtual Sampler sampler(const Evidence& evidence, std::size_t draws,
                          const Context& context) const = 0;
  // Empty if it has no conditionals.
  virtual Forecast forecast(const Question& /*question*/, const Context& /*context*/) const {
    return {};
  }
  virtual bool forecasts_by_sampling() const { return false; }

  // The description already has `n`.
  virtual void describe(const Layout& layout, Result& description) const = 0;
  // The text under the summary's headline.
  virtual std::string overview(const Layout& layout, const Result& description) const = 0;
  virtual void save(Fields& fields) const = 0;
};
using DistributionPtr = std::shared_ptr<const Distribution>;

struct Training {
  const Layout& layout;
  Matrix rows;
  const Settings& settings;
  const Context& context;
  Result& notes;
};

struct Fitted {
  DistributionPtr distribution;
  // Of the training rows in standard units; NaN where it says nothing of the fit.
  double log_likelihood = NAN;
};

struct Estimator : MethodInfo {
  Fitted (*fit)(Training& training);
  DistributionPtr (*load)(const Fields& fields, const Layout& layout);
  // Whether it makes random choices among the rows, which are then sorted first.
  bool sorts_rows = true;
  bool takes_discrete = false;
};
const std::vector<Estimator>& estimators();

Estimator normal_estimator();
Estimator mixture_estimator();
Estimator kde_estimator();
Estimator gaussianization_estimator();
Estimator network_estimator();

double log_likelihood_of(const Distribution& distribution, ConstView rows, const Context& context);

// The positions below `count` that are not among `taken`.
Positions others_than(const Positions& taken, std::size_t count);
Matrix gather_columns(ConstView rows, const Positions& columns);

}  // namespace causant::density
