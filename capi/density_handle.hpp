// What the handle of a density holds.
#pragma once

#include "copula/model/model.hpp"

struct causant_density {
  causant::copula::ModelPtr model;
};
