#pragma once

#include "base/csv/reader.hpp"

struct causant_reader {
  causant::CsvReader reader;
};
