// A distribution on finitely many values.
#pragma once

#include "density/margin.hpp"

namespace causant::density {

class Steps : public Margin {
 public:
  // Kaplan-Meier's estimate, which without censoring is the empirical distribution. What censoring
  // leaves over goes to the largest value.
  explicit Steps(const MarginData& data);
  // `masses` need not sum to 1.
  Steps(std::string name, std::vector<double> atoms, std::span<const double> masses, double count,
        double left_over);
  explicit Steps(const Fields& fields);

  std::span<const double> atoms() const { return atoms_; }
  // The share that censoring leaves beyond the largest value.
  double left_over() const { return left_over_; }
  double mass(std::size_t atom) const { return cumulative_[atom] - below(atom); }

  std::string name() const override { return name_; }
  bool is_discrete() const override { return is_discrete_; }
  double cdf(double x) const override;
  double cdf_before(double x) const override;
  double score(double x) const override { return (Margin::score(x) * count_ + 0.5) / (count_ + 1); }
  double quantile(double p) const override;
  Bounds informed() const override;
  bool has_density() const override { return is_discrete_; }
  double log_density(double x) const override { return std::log(cdf(x) - cdf_before(x)); }
  void save(Fields& fields) const override;

 private:
  double below(std::size_t atom) const { return atom ? cumulative_[atom - 1] : 0; }

  std::string name_ = "empirical";
  std::vector<double> atoms_;
  std::vector<double> cumulative_;
  double count_;
  bool is_discrete_;
  double left_over_ = 0;
};

void warn_of_censored_top(const MarginData& data, std::string_view margin, Result& notes);
MarginPtr fit_steps(const MarginData& data, Result& notes);

}  // namespace causant::density
