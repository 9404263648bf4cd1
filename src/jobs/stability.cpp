#include "jobs/stability.hpp"

#include "causal/trust/bootstrap.hpp"

namespace causant {

void report_stability(const Table& nodes, const SearchMethod& search, Options searching,
                      const Options& screening, const Settings& settings, Result& result) {
  if (settings.integer("resamples") == 0) return;
  searching.values["resamples"] = settings.at("resamples");
  // Left to itself, the bootstrap of a search over time makes its blocks long enough for the lags.
  if (settings.has("time") && (settings.has("block") || !search.is_temporal)) {
    searching.values["block"] = screening.values.at("block");
  }
  try {
    Result stability = bootstrap_edges(nodes, search.name, searching);
    if (const auto failures = stability.get<std::int64_t>("failures"); failures > 0)
      result.warn(concat("the search failed on ", failures, " resamples, which are not counted"));
    result.set("stability", std::move(stability));
  } catch (const Error& error) {
    // Rows that are enough for the search may be too few once they are halved.
    if (error.status() != Status::bad_data && error.status() != Status::numerical) throw;
    result.warn(concat("the edges' stability is unknown: in the resamples, ", error.what()));
  }
}

}  // namespace causant
