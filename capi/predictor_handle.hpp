#pragma once

#include "learn/predictors/predictor.hpp"

struct causant_predictor {
  causant::predictors::PredictorPtr predictor;
};
