// The terms in which one variable is regressed on others.
#pragma once

#include "learn/inputs.hpp"
#include "learn/ridge.hpp"

namespace causant::sem {

// The standardised numbers and one-hot codes and, for a curved basis, their products and Gaussian
// bumps: of each column at up to three widths, and of all together.
class Basis {
 public:
  // Linear.
  explicit Basis(const Table& table);
  // Of about `most` terms. The first `straight` columns enter linearly alone. Bumps are centred on
  // rows drawn by position, so sort them first.
  Basis(const Table& table, std::size_t straight, std::size_t most, const Context& context);
  explicit Basis(const Fields& saved);
  Fields save() const;

  const Inputs& inputs() const { return inputs_; }
  std::size_t size() const;
  // Where to start learning the prior of a basis that was not loaded.
  const RidgePrior& prior() const { return prior_; }

  // Writes the terms of the rows from `begin`; the inputs' numbers come first.
  void fill(const Table& table, std::size_t begin, View block) const;
  // Terms × weights, with the same bits for a row wherever it stands.
  Matrix project(const Table& table, ConstView weights, const Context& context) const;

 private:
  struct Bumps {
    std::vector<std::int32_t> numbers;
    std::vector<double> centres;  // One after another.
    std::vector<double> widths;
  };

  void add_curve(std::size_t number, std::span<const double> sorted, std::size_t count);
  void add_products(std::span<const InputColumn> columns, std::size_t room);
  void add_surface(const Table& table, std::size_t straight, std::size_t count,
                   const Context& context);
  void set_prior();

  Inputs inputs_;
  std::vector<std::int32_t> products_;  // Pairs of numbers.
  std::vector<Bumps> bumps_;
  RidgePrior prior_;
};

// The rows in an order that depends on their values alone, and the columns as they are.
Table in_value_order(const Table& table);

}  // namespace causant::sem
