// The distribution of one column.
#pragma once

#include <memory>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/model/fields.hpp"
#include "base/result.hpp"
#include "numeric/maximise.hpp"

namespace causant::density {

class Margin {
 public:
  virtual ~Margin() = default;

  virtual std::string name() const = 0;
  virtual bool is_discrete() const { return false; }
  // P(X <= x)
  virtual double cdf(double x) const = 0;
  // P(X < x)
  virtual double cdf_before(double x) const { return cdf(x); }
  // The pseudo-observation of x: for an empirical margin its mid-rank over n + 1.
  virtual double score(double x) const { return (cdf_before(x) + cdf(x)) / 2; }
  // The least x whose cdf reaches p.
  virtual double quantile(double p) const = 0;
  // The probabilities outside which a quantile only repeats an extreme of the data.
  virtual Bounds informed() const { return {0, 1}; }

  virtual bool has_density() const { return true; }
  // For a discrete margin, the log of a probability.
  virtual double log_density(double x) const = 0;

  // Its fitted numbers, by name.
  virtual std::vector<std::pair<std::string, double>> parameters() const { return {}; }
  virtual void save(Fields& fields) const = 0;
};
using MarginPtr = std::shared_ptr<const Margin>;

struct Observation {
  double value;
  double weight = 1;
  bool is_censored = false;  // The true value is larger.
};

struct MarginData {
  const Context& context;
  std::string column;
  // In increasing order, censored ones after their ties. The weights sum to the effective count.
  std::vector<Observation> rows;
  bool is_discrete = false;
  Bounds support = {-INFINITY, INFINITY};
  double bandwidth = 0;  // 0 means chosen from the data.
  double tail_share = 0.1;

  // Sorts the rows and scales their weights.
  void prepare();
  double count() const;
};

struct MarginMethod : MethodInfo {
  std::function<MarginPtr(const MarginData& data, Result& notes)> fit;
};
const std::vector<MarginMethod>& margin_methods();

// Refuses data that the method cannot describe, naming the column.
MarginPtr fit_margin(std::string_view method, MarginData data, Result& notes);

Fields saved_margin(const Margin& margin);
MarginPtr load_margin(const Fields& fields);

}  // namespace causant::density
