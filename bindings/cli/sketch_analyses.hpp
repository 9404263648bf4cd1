// Running an analysis on a sketch, and printing what it finds.
#pragma once

#include "invocation.hpp"

inline void release(causant_sketch* handle) { causant_sketch_free(handle); }

namespace cli {

using Sketch = Owned<causant_sketch>;

Sketch load_sketch(const std::string& path);

// Its warnings, and then JSON or a summary.
void print_sketch(const Invocation& invocation, const causant_sketch* sketch);

// The analysis is named as the command that runs it on a table. `source` is the file's path.
void run_analysis(Invocation& invocation, const std::string& analysis, const causant_sketch* sketch,
                  const std::string& source);

}  // namespace cli
