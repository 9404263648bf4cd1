// The report's HTML, as report.cmake joins it.
#pragma once

namespace cli {

// With a mark where the data goes. Empty in a build without reports.
const char* blank_page();

}  // namespace cli
