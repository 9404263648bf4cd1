#include "causal/direction/automatic.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/records.hpp"
#include "causal/direction/judge.hpp"

namespace causant::direction {
namespace {

struct Member {
  const char* method;
  double weight;
};

// evidence and loci read the mechanism, and are sure where it shows. rcc reads mostly the margins
// and is seldom sure, so it decides only where they are not. `./dev study direction` checks the
// weights by leaving out sources.
constexpr std::array<Member, 4> kMembers{
    {{"evidence", 0.45}, {"loci", 0.45}, {"ncc", 0.3}, {"rcc", 1.3}}};

// No member is trusted beyond odds of 99 to 1.
double log_odds_of(double score, Scores scores) {
  constexpr double kSurest = 0.98;
  constexpr double kPerNat = 20;
  const double nats = std::atanh(std::clamp(score, -kSurest, kSurest));
  return scores == Scores::probabilities ? 2 * nats : std::asinh(kPerNat * nats);
}

Finder make(const Settings& /*settings*/) {
  std::vector<Finder> finders;
  for (const Member& member : kMembers) {
    const DirectionMethod& method = direction_method(member.method);
    finders.push_back(method.make(Settings({}, method.options, method.name)));
  }
  return [finders](const Pair& pair, const Context& context) {
    Finding combined;
    std::array<Result, kMembers.size()> votes;
    double total = 0;
    for (std::size_t k = 0; k < kMembers.size(); ++k) {
      const auto [method, weight] = kMembers[k];
      const Finding finding = finders[k](pair, context);
      const double log_odds = weight * log_odds_of(finding.score, direction_method(method).scores);
      total += log_odds;
      votes[k].set("method", method);
      votes[k].set("score", finding.score);
      votes[k].set("log_odds", log_odds);
      for (const char* key : {"confounded", "independent", "blocks"}) {
        if (const Result::Value* value = finding.details.find(key))
          combined.details.set(key, *value);
      }
    }
    combined.score = std::tanh(total / 2);
    combined.details.set_records("votes", fields_of(votes));
    return combined;
  };
}

}  // namespace

DirectionMethod automatic_method() {
  return {{"auto", "A weighted vote of evidence, loci, ncc and rcc: the most accurate.", {}},
          make,
          Scores::probabilities};
}

}  // namespace causant::direction
