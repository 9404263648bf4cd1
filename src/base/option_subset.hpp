// The options that one part of a call reads, before the call itself checks them all.
#pragma once

#include "base/settings.hpp"

namespace causant {

inline Options only(const Options& options, const OptionSpecs& specs) {
  Options subset{{}, options.cancel, options.progress};
  for (const OptionSpec& spec : specs) {
    const auto given = options.values.find(spec.key);
    if (given != options.values.end()) subset.values.insert(*given);
  }
  return subset;
}

inline Settings settings_among(const Options& options, const OptionSpecs& specs) {
  return {only(options, specs), specs, "the call"};
}

}  // namespace causant
