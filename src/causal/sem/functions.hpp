// The operators, functions and distributions of formulas.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace causant::sem {

struct Function {
  enum Shape {
    kCurve,
    kSum,       // Linear in its arguments.
    kProduct,   // Linear in each.
    kQuotient,  // Linear in the first.
    kNoise,
    kShiftedNoise,  // Its first argument is added to the noise.
  };
  std::string_view name;
  std::size_t arity;
  Shape shape;
  // Of the arguments a and b and, for noise, of two uniforms.
  double (*value)(double a, double b, double u, double v);
  int precedence = 0;  // Of an operator.
  // The arguments of noise that is given none.
  std::array<double, 2> usual = {0, 1};

  bool is_noise() const { return shape >= kNoise; }
};

std::span<const Function> functions();
// Null if there is none. "negative" is the sign.
const Function* find_function(std::string_view name);

}  // namespace causant::sem
