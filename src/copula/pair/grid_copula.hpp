// A copula whose density is bilinear between knots, which are evenly spaced in normal scores. Its
// distribution, h-functions and their inverses are exact.
#pragma once

#include "copula/pair/pair_copula.hpp"
#include "numeric/matrix.hpp"

namespace causant::copula {

struct GridKnots {
  // The outermost knots stand for these scores, and are moved to 0 and 1.
  static constexpr double kReach = 3.5;

  explicit GridKnots(std::size_t size);
  std::size_t size() const { return levels.size(); }

  double step;  // In normal scores.
  std::vector<double> levels;
  std::vector<double> weights;  // Of the trapezium rule.
};

class GridCopula : public NamedCopula {
 public:
  // The heights' integrals along each row and each column are 1.
  GridCopula(Matrix heights, double smoothing, double parameter_count);

  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override;
  Batch solve(Given side, const Batch& given, const Batch& p) const override;
  double tau() const override;
  double spearman() const override;

  std::string name() const override { return "nonparametric"; }
  // The smoothing, and the knots on a side.
  std::span<const double> parameters() const override { return parameters_; }
  double parameter_count() const override { return parameter_count_; }
  void save(Fields& fields) const override;

 private:
  // A level's knot, and the weights of that knot and the next in a value and in an integral.
  struct Place {
    std::size_t knot;
    double value[2];
    double area[2];
  };
  Place place(double level, double score) const;
  template <class Integrand>
  double square_integral(const Integrand& integrand) const;

  GridKnots knots_;
  Matrix heights_;
  // The integrals up to each knot: along v, along u, and along both.
  Matrix along_v_, along_u_, along_both_;
  std::vector<double> parameters_;
  double parameter_count_;
};

}  // namespace causant::copula
