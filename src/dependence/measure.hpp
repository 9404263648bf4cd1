// What one measure of dependence implements. Callers go through relate.hpp and screen.hpp, which
// deal with missing cells, constant columns and too few rows.
#pragma once

#include <memory>
#include <optional>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "kernel/pairing.hpp"
#include "numeric/distributions.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// What will be asked of a variable. A value alone often costs less.
enum class Purpose { value, test };

// Which argument a variable is. A screen's columns are `either`.
enum class Side { x, y, either };

// All the work that one variable needs whatever it is paired with.
class Variable {
 public:
  virtual ~Variable() = default;

  // Columns whose cross products with another variable's are all that a pair needs, or null.
  virtual const Matrix* features() const { return nullptr; }
  virtual double bytes() const = 0;
  // Bandwidths, ranks and the like.
  virtual void describe(Result& /*details*/) const {}
};

// Writes what the variable describes with the suffix _side, and passes on its warnings.
inline void describe_side(const Variable& variable, std::string_view side, Result& result) {
  Result details;
  variable.describe(details);
  for (const auto& [key, value] : details.entries()) result.set(concat(key, "_", side), value);
  for (const std::string& warning : details.warnings()) result.warn(warning);
}

// Two variables, which must outlive it. All but value() need them prepared for a test.
class Pair {
 public:
  virtual ~Pair() = default;

  virtual double value() const = 0;
  // From 0 to 1, and comparable between pairs.
  virtual double effect() const = 0;

  // What a test compares: larger means more dependence.
  virtual double score() const = 0;
  virtual std::vector<double> scores(std::span<const Pairing> pairings,
                                     const Context& context) const = 0;
  // Scores this close are ties. It suits a score that is a difference of terms near 1.
  virtual double score_rounding() const { return 1e-14; }
  // How many pairings scores() should get at once.
  virtual std::size_t batch_size() const { return 8; }

  virtual Tail analytic_tail() const {
    fail(Status::invalid_argument, "null: this measure has no analytic null");
  }
  // Whether that tail can be trusted to 0.001. It depends on the margins alone, so choosing by it
  // does not bias a test.
  virtual bool analytic_holds() const { return false; }
  // No larger share of all permutations reaches score(), by its exact mean and variance.
  virtual double tail_bound() const { return 1; }
  // The bias-corrected correlation of the Gram matrices, for the measures that have one.
  virtual std::optional<double> corrected_correlation() const { return {}; }

  // Settings that it chose.
  virtual void describe(Result& /*details*/) const {}
};

class Measure {
 public:
  virtual ~Measure() = default;

  // Why the measure is not defined for this variable; empty if it is.
  virtual std::string objection(const Table& /*variable*/) const { return {}; }
  virtual std::size_t fewest_rows() const { return 2; }
  // False if swapping x and y changes the value, so that a screen tests both directions.
  virtual bool is_symmetric() const { return true; }

  // The variable has no missing cell and is not constant.
  virtual std::unique_ptr<Variable> prepare(const Table& variable, Side side, Purpose purpose,
                                            const Context& context) const = 0;
  // `cross` is null, or the product of the features of x, transposed, and those of y.
  virtual std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                                     const Context& context) const = 0;
};

struct MeasureMethod : MethodInfo {
  std::unique_ptr<Measure> (*make)(const Settings& settings);
  // The conditional test that is its conditional form, if it has one.
  std::string conditional = {};
};

// The table of measures.
const std::vector<MeasureMethod>& measures();

}  // namespace causant
