// Graphs, and what is said of them, as text for people.
#pragma once

#include "library.hpp"

namespace cli {

std::string graph_report(const Result& result, const std::string& search);
// Empty if the analysis has no open edge.
std::string suggestion_report(const Result& result);
std::string bootstrap_report(const Result& result);
std::string check_report(const Result& result);

}  // namespace cli
