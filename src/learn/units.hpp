// A column's mean and standard deviation, kept to put later values in the same units and back.
#pragma once

#include "learn/inputs.hpp"

namespace causant {

struct Units {
  double centre = 0;
  double spread = 1;

  // Of finite numbers, at any offset and size. A constant has the spread 1.
  static Units of(Array<double> values) {
    const Inputs inputs(Table({numeric_column("", std::move(values))}), Scaling::standardise);
    return {inputs.columns()[0].centre, 1 / inputs.columns()[0].scale};
  }

  double standard(double value) const { return (value - centre) / spread; }
  Array<double> standard(Array<double> values) const {
    for (double& value : values) value = standard(value);
    return values;
  }
};

}  // namespace causant
