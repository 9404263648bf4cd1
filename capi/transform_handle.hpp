// What the handle of a transform holds.
#pragma once

#include "component/transform.hpp"

struct causant_transform {
  causant::component::TransformPtr transform;
};
