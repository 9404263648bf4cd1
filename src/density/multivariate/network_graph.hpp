// The DAG of a Bayesian network, over a layout's variables.
#pragma once

#include "density/multivariate/distribution.hpp"
#include "graph/graph.hpp"

namespace causant::density {

// With no edges.
Graph graph_over(const Layout& layout);

// The option `graph`, or else Chow and Liu's tree.
Graph network_graph(const Training& training);

}  // namespace causant::density
