// What a call on a whole table studies: its columns, but for identifiers and dates that neither an
// option nor the knowledge names.
#pragma once

#include "base/result.hpp"
#include "base/source.hpp"

namespace causant {

struct Subject {
  // Only a search reads knowledge.
  enum class Use { pairs, search };
  Subject(const Table& data, const Source& source, Options given, Use use);

  // The call's result, with a warning for each column that was left out.
  Result noted(Result result) const;

  // What to give the call.
  Table table;
  Options options;

 private:
  std::vector<std::string> warnings_;
};

}  // namespace causant
