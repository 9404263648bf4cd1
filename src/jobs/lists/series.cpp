#include "causal/series/granger.hpp"
#include "causal/series/independence.hpp"
#include "jobs/lists/entries.hpp"

namespace causant {

void list_series_methods(MethodEntries& entries) {
  entries.add("granger_test", series::granger_methods());
  entries.add("series_test", series::independence_methods());
  entries.add_call({"granger", "Tests whether the past of one series helps to predict another.",
                    series::granger_options()});
  entries.add_call({"series-test", "Tests two autocorrelated series for independence, lag by lag.",
                    series::independence_options()});
}

}  // namespace causant
