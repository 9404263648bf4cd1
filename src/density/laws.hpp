// The table of parametric distributions of one variable.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace causant::density {

enum class Support { line, positive, from_zero, unit, counts, excess };

// What a fit starts from.
struct Summary {
  double least, median, mean, deviation;
  double spread;  // The deviation, or less if the quartiles say so.
  double log_mean, log_deviation;
};

// How a fit moves a parameter from its start.
enum class Move { by_spread, by_unit, by_factor, fixed };

struct Law {
  using Values = std::array<double, 3>;

  std::string name;
  std::vector<std::string> parameters;
  std::vector<Move> moves;
  Support support;
  Values (*start)(const Summary& data);
  // These three need x inside the support, and 0 < p < 1.
  double (*log_density)(double x, const Values& at);
  // P(X > x) if `is_upper`, or else P(X <= x).
  double (*tail)(double x, const Values& at, bool is_upper);
  double (*quantile)(double p, const Values& at);
};

const std::vector<Law>& laws();

}  // namespace causant::density
