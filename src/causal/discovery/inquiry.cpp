#include "causal/discovery/inquiry.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/parallel.hpp"

namespace causant {
namespace {

// A pair that one set settles is spared the sets of later waves, and the sets of one wave run in
// parallel. Neither size may depend on the threads.
constexpr std::size_t kSetsInWave = 16;
constexpr std::size_t kQuestionsInRound = 1 << 18;

void note(Inquiry& inquiry, Columns given, const Verdict& verdict, Effort& effort) {
  inquiry.record(given, verdict);
  effort += {1, verdict.lacks_rows(), verdict.is_under_bounds, verdict.is_rough, given.size()};
}

Effort pursue_by_pair(std::size_t count, const OpenInquiry& open,
                      const Independences& independences, const Context& context,
                      const char* stage) {
  Effort total;
  std::mutex total_mutex;
  const auto pursue_block = [&](std::size_t begin, std::size_t end) {
    Effort effort;
    Nodes given;
    for (std::size_t index = begin; index < end; ++index) {
      const std::unique_ptr<Inquiry> inquiry = open(index);
      while (!inquiry->is_settled() && inquiry->next(given)) {
        context.check_cancel();
        note(*inquiry, given, independences.test(inquiry->x, inquiry->y, given, context), effort);
      }
    }
    const std::lock_guard lock(total_mutex);
    total += effort;
  };
  parallel_blocks(context, count, 1 + count / 128, pursue_block, stage);
  return total;
}

struct SetOfRound {
  Nodes given;
  std::vector<Inquiry*> askers;
  std::vector<Verdict> verdicts;
};

// Every pair's first choice, then every pair's second, and so on, grouped by set.
std::vector<SetOfRound> plan_round(std::vector<Inquiry*>& live, const Context& context) {
  std::vector<SetOfRound> sets;
  std::map<Nodes, std::size_t> place_of;
  Nodes given;
  for (std::size_t questions = 0; !live.empty() && questions < kQuestionsInRound;) {
    context.check_cancel();
    std::vector<Inquiry*> still_live;
    for (Inquiry* inquiry : live) {
      if (inquiry->is_settled() || !inquiry->next(given)) continue;
      const auto [place, is_new] = place_of.try_emplace(given, sets.size());
      if (is_new) sets.push_back({given});
      sets[place->second].askers.push_back(inquiry);
      still_live.push_back(inquiry);
    }
    live = std::move(still_live);
    questions += live.size();
  }
  return sets;
}

void run_wave(std::span<SetOfRound> wave, const Independences& independences,
              const Context& context, Effort& effort) {
  for (SetOfRound& set : wave) {
    std::erase_if(set.askers, [](const Inquiry* inquiry) { return inquiry->is_settled(); });
    set.verdicts.resize(set.askers.size());
  }
  // With a lone set, such as the empty one, the inner loop gets the workers.
  parallel_for(context, wave.size(), [&](std::size_t index) {
    SetOfRound& set = wave[index];
    parallel_for(context, set.askers.size(), [&](std::size_t k) {
      set.verdicts[k] = independences.test(set.askers[k]->x, set.askers[k]->y, set.given, context);
    });
  });
  for (SetOfRound& set : wave) {
    for (std::size_t k = 0; k < set.askers.size(); ++k) {
      note(*set.askers[k], set.given, set.verdicts[k], effort);
    }
    set = {};
  }
}

Effort pursue_by_set(std::size_t count, const OpenInquiry& open, const Independences& independences,
                     const Context& context, const char* stage) {
  std::vector<std::unique_ptr<Inquiry>> inquiries;
  std::vector<Inquiry*> live;
  for (std::size_t index = 0; index < count; ++index) {
    context.check_cancel();
    live.push_back(inquiries.emplace_back(open(index)).get());
  }
  Effort effort;
  for (double done = 0; !live.empty();) {
    std::vector<SetOfRound> sets = plan_round(live, context);
    // How many rounds there will be is unknown, so one that is not the last takes half the rest.
    const double share = live.empty() ? 1 - done : (1 - done) / 2;
    for (std::size_t first = 0; first < sets.size(); first += kSetsInWave) {
      context.report(stage, done + share * first / sets.size());
      run_wave(std::span(sets).subspan(first, std::min(kSetsInWave, sets.size() - first)),
               independences, context, effort);
    }
    done += share;
  }
  context.report(stage, 1);
  return effort;
}

class OneTest final : public Inquiry {
 public:
  OneTest(const Question& question, Verdict& answer)
      : Inquiry(std::min(question.x, question.y), std::max(question.x, question.y)),
        given_(question.given),
        answer_(answer) {}

  bool next(Nodes& given) override {
    if (std::exchange(is_asked_, true)) return false;
    given = given_;
    return true;
  }
  void record(Columns /*given*/, const Verdict& verdict) override { answer_ = verdict; }

 private:
  const Nodes& given_;
  Verdict& answer_;
  bool is_asked_ = false;
};

}  // namespace

Effort& Effort::operator+=(const Effort& other) {
  tests += other.tests;
  lacking_rows += other.lacking_rows;
  under_bounds += other.under_bounds;
  rough += other.rough;
  depth = std::max(depth, other.depth);
  return *this;
}

Effort pursue(std::size_t count, const OpenInquiry& open, const Independences& independences,
              const Context& context, const char* stage) {
  const auto schedule = independences.shares_work_by_set() ? pursue_by_set : pursue_by_pair;
  return schedule(count, open, independences, context, stage);
}

std::vector<Verdict> ask(std::span<const Question> questions, const Independences& independences,
                         const Context& context, const char* stage, Effort& effort) {
  if (questions.empty()) return {};
  std::vector<Verdict> verdicts(questions.size());
  const auto open = [&](std::size_t index) {
    return std::make_unique<OneTest>(questions[index], verdicts[index]);
  };
  effort += pursue(questions.size(), open, independences, context, stage);
  return verdicts;
}

}  // namespace causant
