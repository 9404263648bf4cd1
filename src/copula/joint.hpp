// A copula of any number of variables, seen one variable at a time. Densities, Rosenblatt's
// transform, sampling and conditioning are all walks through the variables.
#pragma once

#include "base/result.hpp"
#include "copula/pair/cells.hpp"

namespace causant::copula {

// One batch of rows. Each step is fixed, or kept, before the next is touched.
class Walk {
 public:
  virtual ~Walk() = default;

  // Fixes the step's variable. Adds its log density given the earlier ones to `log_density`, and
  // writes the cell that it fills in their conditional distribution to `rank`; both may be null.
  virtual void fix(std::size_t step, const Cell& value, Batch* log_density, Cell* rank) = 0;
  // Its conditional distribution function, and the inverse.
  virtual Batch probability(std::size_t step, const Batch& level) = 0;
  virtual Batch quantile(std::size_t step, const Batch& p) = 0;
  // Fixes it at what quantile() last returned.
  virtual void keep(std::size_t step) = 0;
};

// An order of the variables, shared by the threads.
class Route {
 public:
  virtual ~Route() = default;
  virtual std::unique_ptr<Walk> walk() const = 0;

  std::vector<std::size_t> order;
};

class Joint {
 public:
  virtual ~Joint() = default;

  virtual std::size_t dimension() const = 0;
  // Variables of a higher priority come as early as the model allows. The joint must outlive it.
  virtual std::unique_ptr<Route> route(std::span<const int> priorities) const = 0;
  std::unique_ptr<Route> usual_route() const { return route(std::vector(dimension(), 0)); }

  // Whether later variables depend on a discrete one through its cell, and not its latent level.
  virtual bool conditions_on_cells() const { return false; }
  // Why it has no density; empty if it has one.
  virtual std::string lack_of_density() const { return {}; }
  virtual Batch cdf(std::span<const Batch> /*levels*/) const {
    fail(Status::invalid_argument,
         "this model's distribution function has no exact form; a scenario estimates the "
         "probability of any box, with its error");
  }

  virtual void describe(std::span<const std::string> names, Result& description) const = 0;
  virtual void save(Fields& fields) const = 0;
};
using JointPtr = std::shared_ptr<const Joint>;

}  // namespace causant::copula
