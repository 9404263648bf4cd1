// Models made from their parameters, without data.
#pragma once

#include "base/settings.hpp"
#include "copula/model/model.hpp"

namespace causant::copula {

struct CreateMethod : MethodInfo {
  // Sets the columns and the copula.
  void (*create)(const Settings& settings, Model& model);
};
const std::vector<CreateMethod>& create_methods();

// An empty method is pair.
ModelPtr create(std::string_view method, const Options& options);

// The pair copula of one edge of a vine, as a model of two uniforms.
ModelPtr edge_model(const Model& model, std::int64_t edge);

class Vine;
// Fails unless the model's copula is a vine, naming `what` needs one.
const Vine& vine_of(const Model& model, std::string_view what);

}  // namespace causant::copula
