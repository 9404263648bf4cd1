#include "causal/sem/functions.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace causant::sem {
namespace {

template <auto kFormula>
double unary(double a, double /*b*/, double /*u*/, double /*v*/) {
  return kFormula(a);
}

// NaN stays NaN, though a comparison would hide it.
template <auto kFormula>
double binary(double a, double b, double /*u*/, double /*v*/) {
  return std::isnan(a) || std::isnan(b) ? NAN : kFormula(a, b);
}

double wave(double share) { return std::cos(2 * std::numbers::pi * share); }

double normal(double mean, double deviation, double u, double v) {
  return deviation >= 0 ? mean + deviation * std::sqrt(-2 * std::log(u)) * wave(v) : NAN;
}

double laplace(double centre, double scale, double u, double v) {
  return scale >= 0 ? centre + scale * std::log(u / v) : NAN;
}

double uniform(double low, double high, double u, double /*v*/) {
  return low <= high ? low + (high - low) * u : NAN;
}

double exponential(double mean, double /*b*/, double u, double /*v*/) {
  return mean >= 0 ? -mean * std::log(u) : NAN;
}

// Bailey's polar form.
double student(double degrees, double /*b*/, double u, double v) {
  return degrees > 0 ? std::sqrt(degrees * std::expm1(-2 * std::log(u) / degrees)) * wave(v) : NAN;
}

double bernoulli(double chance, double /*b*/, double u, double /*v*/) {
  return chance >= 0 && chance <= 1 ? static_cast<double>(u < chance) : NAN;
}

using enum Function::Shape;
constexpr Function kFunctions[] = {
    {"==", 2, kCurve, binary<std::equal_to<double>{}>, 1},
    {"!=", 2, kCurve, binary<std::not_equal_to<double>{}>, 1},
    {"<=", 2, kCurve, binary<std::less_equal<double>{}>, 1},
    {">=", 2, kCurve, binary<std::greater_equal<double>{}>, 1},
    {"<", 2, kCurve, binary<std::less<double>{}>, 1},
    {">", 2, kCurve, binary<std::greater<double>{}>, 1},
    {"+", 2, kSum, binary<std::plus<double>{}>, 2},
    {"-", 2, kSum, binary<std::minus<double>{}>, 2},
    {"*", 2, kProduct, binary<std::multiplies<double>{}>, 3},
    {"/", 2, kQuotient, binary<std::divides<double>{}>, 3},
    {"negative", 1, kSum, unary<std::negate<double>{}>, 4},
    {"^", 2, kCurve, binary<[](double a, double b) { return std::pow(a, b); }>, 5},
    {"abs", 1, kCurve, unary<[](double a) { return std::abs(a); }>},
    {"sqrt", 1, kCurve, unary<[](double a) { return std::sqrt(a); }>},
    {"exp", 1, kCurve, unary<[](double a) { return std::exp(a); }>},
    {"log", 1, kCurve, unary<[](double a) { return std::log(a); }>},
    {"sin", 1, kCurve, unary<[](double a) { return std::sin(a); }>},
    {"cos", 1, kCurve, unary<[](double a) { return std::cos(a); }>},
    {"tanh", 1, kCurve, unary<[](double a) { return std::tanh(a); }>},
    {"sigmoid", 1, kCurve, unary<[](double a) { return 1 / (1 + std::exp(-a)); }>},
    {"floor", 1, kCurve, unary<[](double a) { return std::floor(a); }>},
    {"min", 2, kCurve, binary<[](double a, double b) { return std::min(a, b); }>},
    {"max", 2, kCurve, binary<[](double a, double b) { return std::max(a, b); }>},
    {"normal", 2, kShiftedNoise, normal},
    {"laplace", 2, kShiftedNoise, laplace},
    {"uniform", 2, kNoise, uniform},
    {"exponential", 1, kNoise, exponential, 0, {1}},
    {"student", 1, kNoise, student, 0, {5}},
    {"bernoulli", 1, kNoise, bernoulli, 0, {0.5}},
};

}  // namespace

std::span<const Function> functions() { return kFunctions; }

const Function* find_function(std::string_view name) {
  const auto* found = std::ranges::find(kFunctions, name, &Function::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace causant::sem
