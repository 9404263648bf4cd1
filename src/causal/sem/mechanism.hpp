// How one node follows from its parents and its own noise.
#pragma once

#include <map>

#include "base/context.hpp"
#include "base/model/fields.hpp"
#include "base/table.hpp"

namespace causant::sem {

// One node's randomness for some rows of a block. It is keyed by the node's name, so a row keeps
// its noise under any intervention elsewhere.
struct Noise {
  static constexpr std::size_t kBlockRows = 4096;

  std::uint64_t seed;
  std::string_view node;
  std::uint64_t block;
  std::size_t skipped;  // The block's rows before these.
  std::size_t rows;

  // A uniform for each row, independent of those of any other `slot`.
  Array<double> uniforms(std::size_t slot) const;
  // Uses the slots `slot` and `slot + 1`.
  Array<double> normals(std::size_t slot) const;
};

// What a description says of a mechanism.
struct Account {
  std::string kind;
  std::string text;  // The right side of its equation.
  // If it is linear: by parent, or by "parent=label".
  std::map<std::string, double> coefficients = {};
  double r_squared = NAN;
};

class Mechanism {
 public:
  virtual ~Mechanism() = default;

  virtual std::vector<std::string> parents() const = 0;
  // Whether it is a function of the parents, plus noise that does not depend on them.
  virtual bool is_additive() const = 0;
  // Numbers, or codes of the node's labels; NaN where there is none. `parents` are those above,
  // with no missing cell.
  virtual Array<double> draw(const Table& parents, const Noise& noise,
                             const Context& context) const = 0;
  virtual Account account() const = 0;
  // With the key `form`, by which it is loaded.
  virtual Fields save() const = 0;
};
using MechanismPtr = std::shared_ptr<const Mechanism>;

// The position at which the running sum of `weights` passes this share of their total. NaN unless
// they are finite, none is negative and one is positive.
double pick(std::span<const double> weights, double share);

}  // namespace causant::sem
