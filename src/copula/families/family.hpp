// The table of parametric families.
#pragma once

#include <functional>

#include "base/method.hpp"
#include "copula/pair/pair_copula.hpp"
#include "numeric/maximise.hpp"

namespace causant::copula {

// The scale on which a parameter is fitted.
enum class Scale { plain, log, asinh, atanh };

struct Parameter {
  std::string name;
  Bounds allowed;
  Bounds fitted;
  Scale scale = Scale::plain;

  double to_scale(double value) const;
  // Kept within the fitted range, whose ends it gives exactly.
  double from_scale(double scaled) const;
};

using Parameters = std::span<const double>;

struct Family : MethodInfo {
  std::vector<Parameter> parameters;
  std::function<PairPtr(Parameters)> make;
  // Whether it needs rotations to reach negative dependence, or the other tail.
  bool rotates = false;
  // Its name in vinecopulib's files, if it has one.
  std::string peer_name = {};
  // The parameter that τ sets, and where fits start: τ then overwrites that one.
  std::size_t strength = 0;
  std::vector<std::vector<double>> starts = {{0}};
  // Of a mixture, whose τ sets no single parameter.
  std::vector<std::pair<std::shared_ptr<const Family>, int>> components = {};
};
using FamilyPtr = std::shared_ptr<const Family>;

const std::vector<Family>& families();

// A row of the table, or a mixture such as "clayton+gumbel@180". Its parameters are those of its
// components, and then the share that each but the last takes of the weight still left.
FamilyPtr family_named(std::string_view name);

// A rotation in degrees: 0, 90, 180 or 270.
int checked_rotation(std::int64_t degrees);

// Sets the parameter that τ determines, as near to it as `range` allows.
std::vector<double> with_tau(const Family& family, std::vector<double> parameters, double tau,
                             Bounds Parameter::*range, double tolerance = 1e-13);

}  // namespace causant::copula
