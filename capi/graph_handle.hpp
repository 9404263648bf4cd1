#pragma once

#include "graph/described.hpp"

struct causant_graph {
  std::shared_ptr<const causant::DescribedGraph> described;
};
