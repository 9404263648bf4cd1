// Margins and a copula, as one kind of density.
#pragma once

#include "copula/model/model.hpp"
#include "density/density.hpp"

namespace causant::copula {

density::DensityPtr as_density(ModelPtr model);

// Refuses a density that has no copula, naming the `verb` that needs one.
const Model& model_in(const density::Density& density, std::string_view verb);

}  // namespace causant::copula
