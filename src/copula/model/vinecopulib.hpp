// The JSON files of vinecopulib, for the families that both libraries have.
#pragma once

#include "copula/model/model.hpp"

namespace causant::copula {

// Of a vine, or of one pair copula. Such a file holds no margins.
ModelPtr from_vinecopulib(std::string_view json);
// A model made or fitted as a pair is written as vinecopulib's pair, and any other as its vine.
std::string to_vinecopulib(const Model& model);

}  // namespace causant::copula
