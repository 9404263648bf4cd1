// Upper tails of the classical distributions, with logarithms that outlive underflow.
#pragma once

namespace causant {

// A probability and its natural logarithm. The default is certainty.
struct Tail {
  double p = 1;
  double log_p = 0;

  static Tail from_p(double p);
  static Tail from_log(double log_p);
};

double normal_quantile(double probability);
// P(Z > z)
Tail normal_tail(double z);
// P(|Z| > |z|)
Tail two_sided_normal_tail(double z);
// P(χ² > x). With no degrees of freedom it is 1.
Tail chi_square_tail(double x, double degrees);
// P(B > x) for B ~ Beta(a, b).
Tail beta_tail(double x, double a, double b);

}  // namespace causant
