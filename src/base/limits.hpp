// The bounds on what is read from files and texts. docs/limits.md states them.
#pragma once

#include <string_view>

#include "base/error.hpp"

namespace causant {

struct Limit {
  std::size_t most;
  std::string_view what;  // As in "more than 5 edges".
  Status status = Status::bad_data;

  // The count is a double, so that a product of counts cannot overflow.
  void check(double count) const {
    if (count > most) fail(status, "the limit of ", most, " ", what, " is exceeded");
  }
};

namespace limits {

inline constexpr Limit kNameBytes{10'000, "bytes in a name"};

// Of tables. A row may span lines, within quotes.
inline constexpr Limit kColumns{1'000'000, "columns"};
inline constexpr Limit kRowBytes{50'000'000, "bytes in a row"};
inline constexpr Limit kCellBytes{1'000'000, "bytes in a cell"};
inline constexpr Limit kLabels{10'000'000, "labels in a column"};

inline constexpr Limit kModelBytes{16'000'000'000, "bytes in a model"};
inline constexpr Limit kModelValues{20'000'000, "fields, maps and texts in a model"};
inline constexpr Limit kNetworkColumns{20'000, "columns in a vine or a Bayesian network"};

// Of graphs, knowledge and vinecopulib's models.
inline constexpr Limit kTextBytes{1'000'000'000, "bytes of text"};
inline constexpr Limit kTextLines{10'000'000, "lines"};
inline constexpr Limit kTextCells{50'000'000, "cells or values"};
inline constexpr Limit kTextDepth{100, "levels of nesting"};
inline constexpr Limit kEdges{5'000'000, "edges"};
inline constexpr Limit kEdgeNameBytes{1'000'000'000, "bytes in the names at the ends of all edges"};

inline constexpr Limit kOptionBytes{50'000'000, "bytes of options", Status::invalid_argument};
inline constexpr Limit kOptionKeys{1'000, "options", Status::invalid_argument};
inline constexpr Limit kKernelTerms{100, "terms in a kernel's formula", Status::invalid_argument};
inline constexpr Limit kEquationBytes{50'000'000, "bytes of equations", Status::invalid_argument};
inline constexpr Limit kEquations{10'000, "equations", Status::invalid_argument};
inline constexpr Limit kEquationTerms{100'000, "numbers, names and operations in a formula",
                                      Status::invalid_argument};
inline constexpr Limit kEquationLabels{1'000, "labels in categorical(...)",
                                       Status::invalid_argument};
inline constexpr Limit kEquationLookups{10'000'000, "labels of the names in an equation",
                                        Status::invalid_argument};

}  // namespace limits

// Refuses JSON that is too long or too deep, before a parser makes a tree of it.
void check_json_limits(std::string_view json);

}  // namespace causant
