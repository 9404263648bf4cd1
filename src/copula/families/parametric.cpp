#include "copula/families/parametric.hpp"

namespace causant::copula {
namespace {

Batch reflected(const Batch& u) { return interior(1 - u); }

class Parametric : public NamedCopula {
 public:
  Parametric(FamilyPtr family, Parameters parameters, int rotation)
      : family_(std::move(family)),
        parameters_(parameters.begin(), parameters.end()),
        rotation_(rotation),
        reflects_u_(rotation == 90 || rotation == 180),
        reflects_v_(rotation >= 180),
        shape_(family_->make(parameters)) {}

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    if (rotation_ == 0) return shape_->compute(u, v, wanted);
    const Wanted swapped = {wanted.cdf, wanted.log_density, wanted.h2, wanted.h1};
    if (rotation_ == 90) shape_->compute(v, reflected(u), swapped);
    if (rotation_ == 180) shape_->compute(reflected(u), reflected(v), wanted);
    if (rotation_ == 270) shape_->compute(reflected(v), u, swapped);
    if (wanted.cdf) {
      *wanted.cdf =
          rotation_ == 180 ? u + v - 1 + *wanted.cdf : (reflects_u_ ? v : u) - *wanted.cdf;
    }
    if (wanted.h1 && reflects_v_) *wanted.h1 = 1 - *wanted.h1;
    if (wanted.h2 && reflects_u_) *wanted.h2 = 1 - *wanted.h2;
  }

  Batch solve(Given side, const Batch& given, const Batch& p) const override {
    if (rotation_ == 0) return shape_->solve(side, given, p);
    const bool is_first = side == Given::first;
    const Given inner = is_first == is_quarter_turn(rotation_) ? Given::second : Given::first;
    const Batch known = (is_first ? reflects_u_ : reflects_v_) ? reflected(given) : given;
    if (is_first ? reflects_v_ : reflects_u_) return 1 - shape_->solve(inner, known, reflected(p));
    return shape_->solve(inner, known, p);
  }

  double sign() const { return is_quarter_turn(rotation_) ? -1 : 1; }
  bool has_density() const override { return shape_->has_density(); }
  double tau() const override { return sign() * shape_->tau(); }
  double spearman() const override { return sign() * shape_->spearman(); }
  Corners tail_dependence() const override {
    Corners at = shape_->tail_dependence();
    for (int turned = 0; turned < rotation_; turned += 90) {
      at = {at.low_high, at.high_low, at.upper, at.lower};
    }
    return at;
  }

  std::string name() const override { return family_->name; }
  int rotation() const override { return rotation_; }
  Parameters parameters() const override { return parameters_; }
  void save(Fields& fields) const override {
    fields.set("rotation", std::int64_t{rotation_});
    fields.set("parameters", parameters_);
  }

  FamilyPtr family_;
  std::vector<double> parameters_;
  int rotation_;
  bool reflects_u_;
  bool reflects_v_;
  PairPtr shape_;
};

}  // namespace

NamedPtr parametric(FamilyPtr family, Parameters parameters, int rotation) {
  const std::vector<Parameter>& specs = family->parameters;
  if (parameters.size() != specs.size()) {
    std::vector<std::string> names;
    names.reserve(specs.size());
    for (const Parameter& spec : specs) names.push_back(spec.name);
    fail(Status::invalid_argument, "the family ", in_quotes(family->name), " takes ",
         specs.empty() ? "no parameters" : concat("the parameters (", join(names, ", "), ")"),
         ", but the count given is ", parameters.size());
  }
  for (std::size_t k = 0; k < specs.size(); ++k) {
    const auto [low, high] = specs[k].allowed;
    if (parameters[k] >= low && parameters[k] <= high) continue;
    fail(Status::invalid_argument, "the parameter ", specs[k].name, " of ", in_quotes(family->name),
         " must lie in [", low, ", ", high, "], but is ", parameters[k]);
  }
  return std::make_shared<Parametric>(std::move(family), parameters, rotation);
}

}  // namespace causant::copula
