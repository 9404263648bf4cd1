// A search tests each pair at one level, however many pairs there are, so on a wide table it keeps
// some edges between independent columns. The screen allows for their number.
#pragma once

#include "base/result.hpp"

namespace causant {

// Names the edges that neither the screen's q-value nor their own p-value sets apart from chance.
void warn_of_chance_edges(const Result& pairs, const Result& edges, Result& analysis);

}  // namespace causant
