// Causal graphs from a sketch.
#pragma once

#include "causal/discovery/search.hpp"
#include "jobs/sketch/blocks.hpp"

namespace causant::sketches {

struct SearchOfSketch {
  const Blocks& blocks;
  // The plan's column for each node. Nodes are in name order, so that ties go by name.
  std::vector<std::size_t> columns;
  std::vector<std::string> names;
  const Settings& settings;
  const Relations& relations;
  Constraints knowledge;
  const Context& context;
};

struct SketchSearch : MethodInfo {
  // Writes its evidence, its warnings and `approximation`, and the options as it resolved them.
  Graph (*search)(const SearchOfSketch& input, Result& description, Result& settings_used);
};

// Each row's options include the knowledge and the choice of columns.
const std::vector<SketchSearch>& sketch_searches();
SketchSearch sketched_pc();
SketchSearch sketched_ges();

// An empty method is pc.
DescribedGraph discover(const Sketch& sketch, std::string_view method, const Options& options,
                        const Relations& relations = {});

OptionSpecs analyze_options();
Result analyze(const Sketch& sketch, const Options& options);

}  // namespace causant::sketches
