#include "jobs/chance_edges.hpp"

#include <algorithm>
#include <set>

#include "jobs/checks/checks.hpp"

namespace causant {
namespace {

constexpr double kDiscoveryRate = 0.05;
constexpr std::size_t kEdgesNamed = 5;

}  // namespace

void warn_of_chance_edges(const Result& pairs, const Result& edges, Result& analysis) {
  const auto& x = pairs.get<Grid<std::string>>("x").cells;
  const auto& y = pairs.get<Grid<std::string>>("y").cells;
  const auto& q = pairs.get<Grid<double>>("q_value").cells;
  std::set<std::pair<std::string_view, std::string_view>> undiscovered;
  for (std::size_t k = 0; k < q.size(); ++k) {
    if (q[k] > kDiscoveryRate) undiscovered.emplace(std::minmax(x[k], y[k]));
  }
  const auto& from = edges.get<Grid<std::string>>("from").cells;
  const auto& to = edges.get<Grid<std::string>>("to").cells;
  const auto& p = edges.get<Grid<double>>("p_value").cells;
  std::vector<std::string> doubted;
  for (std::size_t k = 0; k < p.size(); ++k) {
    // A small p-value stands by itself, since the measure may be blind to what the test saw.
    if (p[k] * q.size() > kDiscoveryRate && undiscovered.contains(std::minmax(from[k], to[k]))) {
      doubted.push_back(concat(from[k], " - ", to[k]));
    }
  }
  if (doubted.empty()) return;
  analysis.warn(concat(doubted.size(), " of the ", p.size(), " edges may be chance, having q over ",
                       kDiscoveryRate,
                       " among the dependences: ", named_briefly(doubted, kEdgesNamed),
                       "; a lower alpha keeps fewer such edges"));
}

}  // namespace causant
