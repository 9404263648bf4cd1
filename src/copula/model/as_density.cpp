#include "copula/model/as_density.hpp"

#include "copula/model/operations.hpp"
#include "copula/model/sampling.hpp"
#include "density/multivariate/operations.hpp"

namespace causant::copula {
namespace {

class CopulaDensity : public density::Density {
 public:
  explicit CopulaDensity(ModelPtr model) : model_(std::move(model)) {}
  const Model& model() const { return *model_; }

  const std::string& method() const override { return model_->method; }
  std::size_t width() const override { return model_->columns.size(); }
  const std::string& name(std::size_t column) const override {
    return model_->columns[column].name;
  }
  std::span<const std::string> labels(std::size_t column) const override {
    return model_->columns[column].labels;
  }

  Result describe() const override { return copula::describe(*model_); }
  std::string summary() const override { return copula::summary(*model_); }
  SavedModel saved() const override { return copula::saved(*model_); }

  Result outputs(std::string_view operation, const Options& options) const override {
    if (!find_method(operations(), operation) && find_method(density::operations(), operation)) {
      fail(Status::invalid_argument, "the copula method ", in_quotes(method()),
           " has no operation ", in_quotes(operation));
    }
    return outputs_of(*model_, operation, options);
  }
  Result apply(const Table& data, std::string_view operation, const Options& options,
               const Output& output) const override {
    return copula::apply(*model_, data, operation, options, output);
  }
  Result sample(const Options& options, const Output& output) const override {
    return copula::sample(*model_, options, output);
  }

 private:
  ModelPtr model_;
};

}  // namespace

density::DensityPtr as_density(ModelPtr model) {
  return std::make_shared<const CopulaDensity>(std::move(model));
}

const Model& model_in(const density::Density& density, std::string_view verb) {
  if (const auto* held = dynamic_cast<const CopulaDensity*>(&density)) return held->model();
  fail(Status::invalid_argument, in_quotes(verb), " needs a copula, and the method ",
       in_quotes(density.method()), " has none");
}

}  // namespace causant::copula
