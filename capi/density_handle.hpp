// What the handle of a density holds.
#pragma once

#include "density/density.hpp"

struct causant_density {
  causant::density::DensityPtr model;
};
