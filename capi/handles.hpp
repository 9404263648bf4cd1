// What the opaque handles hold. Handles of the higher layers are defined beside their functions.
#pragma once

#include "base/error.hpp"
#include "base/options.hpp"
#include "base/result.hpp"
#include "base/source.hpp"

struct causant_error {
  causant::Status status;
  std::string message;
};

struct causant_buffer {
  std::string bytes;
};

struct causant_cancel {
  std::shared_ptr<causant::CancelToken> token;
};

struct causant_options {
  causant::Options options;
};

struct causant_result {
  causant::ResultPtr result;
};

struct causant_data {
  causant::Table table;
  std::vector<std::string> notes;  // What the reader assumed.
  causant::Source source = {};
};
