// The envelope of every saved model: format name, kind, the kind's version, length and checksum.
#pragma once

#include "base/model/fields.hpp"

namespace causant {

struct SavedModel {
  std::string kind;  // The noun of its C handle.
  std::int64_t version = 1;
  Fields body;

  // Fails unless it is of this kind, in a version from 1 to `newest`.
  void expect(std::string_view wanted_kind, std::int64_t newest) const;
};

std::string encode_model(const SavedModel& model);
// Checks the envelope. The kind's own reader checks every shape and index in the body.
SavedModel decode_model(std::string_view bytes);

SavedModel read_model(const std::string& path);

}  // namespace causant
