// What one test of equal distributions implements. Callers go through compare.hpp, which deals with
// missing cells, constant columns and too few rows.
#pragma once

#include <memory>

#include "base/method.hpp"
#include "base/result.hpp"
#include "dependence/two_sample/samples.hpp"
#include "numeric/distributions.hpp"

namespace causant::two_samples {

// A p-value and where it came from: "exact", "analytic", "permutation", "bound" or "none".
struct Verdict {
  Tail tail;
  const char* null = "none";
  std::size_t permutations = 0;
};

// A statistic of the samples, which must outlive it.
class Contrast {
 public:
  virtual ~Contrast() = default;

  virtual double value() const = 0;
  // What a test compares: larger means that the samples differ more. Under the null its spread is
  // not far below 1.
  virtual double score() const = 0;
  // The scores of these replicates of the permutation null.
  virtual std::vector<double> null_scores(std::size_t first, std::size_t count,
                                          const Context& context) const = 0;

  // Fails if there is no such null.
  virtual Verdict analytic(const Context& context) const = 0;
  // Whether that null can be trusted. It does not depend on the labels, so choosing by it does not
  // bias a test.
  virtual bool analytic_holds() const = 0;
  // No larger share of all relabellings reaches score().
  virtual double tail_bound() const { return 1; }

  // Bandwidths, degrees of freedom, warnings and the like.
  virtual void describe(Result& /*result*/) const {}
};

// One that scores a labelling at a time.
class LabelContrast : public Contrast {
 public:
  explicit LabelContrast(const Samples& samples) : samples_(samples) {}

  double score() const final { return score_of(samples_.labels); }
  std::vector<double> null_scores(std::size_t first, std::size_t count,
                                  const Context& context) const final;

 protected:
  virtual double score_of(Labels labels) const = 0;

  const Samples& samples_;
};

// The warning of a test that depends on the random order of equal rows.
void warn_of_broken_ties(const Samples& samples, Result& result);

struct Method : MethodInfo {
  // Null if all the rows are equal. With `permutes`, no analytic null will be asked for.
  std::unique_ptr<Contrast> (*make)(const Samples& samples, const Settings& settings, bool permutes,
                                    const Context& context);
};

// The table of tests.
const std::vector<Method>& methods();

}  // namespace causant::two_samples
