// What a call on a whole table studies: its columns, but for identifiers and dates that neither an
// option nor the knowledge names.
#pragma once

#include "base/result.hpp"
#include "base/source.hpp"

namespace causant {

class LeftOut {
 public:
  // The call's result, with a warning for each column that was left out.
  Result noted(Result result) const;

 protected:
  std::vector<std::string> warnings_;
};

struct Subject : LeftOut {
  // Only a search reads knowledge. A joint test takes a table of nothing but texts as it is.
  enum class Use { pairs, search, joint };
  Subject(const Table& data, const Source& source, Options given, Use use);

  // What to give the call.
  Table table;
  Options options;
};

// Of samples that are compared, each with its source. If nothing else would be left, all stays.
struct SubjectSamples : LeftOut {
  SubjectSamples(std::vector<Table> samples, std::span<const Source> sources,
                 const Options& options);

  std::vector<Table> tables;
};

}  // namespace causant
