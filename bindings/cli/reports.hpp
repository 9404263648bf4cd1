// Results as text for people. Warnings and bounds always stand above what they qualify.
#pragma once

#include "catalog.hpp"

namespace cli {

// The result's warnings and bounds, and the columns that it left out.
std::string caution_report(const Result& result, const Catalog& catalog);
// A line for each value of a measure or a test.
std::string value_report(const Result& result);
// The first `top` of the ranked table under `key`; with 0, all.
std::string pair_report(const Result& result, const std::string& key, const std::string& measure,
                        std::size_t top);
std::string selection_report(const Result& result);
// A line for each pair whose direction was judged.
std::string verdict_report(const Result& result);
// Empty unless the method has members.
std::string vote_report(const Result& result);

}  // namespace cli
