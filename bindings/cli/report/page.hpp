// The page that analyze writes for --report.
#pragma once

#include "invocation.hpp"

namespace cli {

// Before the analysis: refuses a report that cannot be made, and asks for what one needs.
void prepare_page(Invocation& invocation);
std::string page_of(const Invocation& invocation, const causant_data* data, const Result& analysis);

}  // namespace cli
