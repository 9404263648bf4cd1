// Knowledge may speak of columns that were left out when its table was read.
#pragma once

#include "graph/knowledge.hpp"
#include "guard.hpp"

namespace causant::capi {

// The options, with the knowledge among them cut down to the columns that `data` still has.
inline Options search_options(const causant_data* data, const causant_options* given) {
  Options options = options_of(given);
  Options stated;
  for (const OptionSpec& spec : knowledge_options()) {
    if (options.values.contains(spec.key)) stated.values[spec.key] = options.values.at(spec.key);
  }
  if (stated.values.empty() || non_null(data, "data")->source_names.empty()) return options;
  const std::vector<std::string> kept = data->table.names();
  std::vector<std::string> all = data->source_names;
  all.insert(all.end(), kept.begin(), kept.end());
  if (std::set(all.begin(), all.end()).size() == kept.size()) return options;
  set_knowledge(options,
                knowledge_in(Settings(stated, knowledge_options(), "knowledge")).among(kept, all));
  return options;
}

}  // namespace causant::capi
