#include "causal/series/link_tests.hpp"

#include <algorithm>
#include <cmath>

#include "causal/discovery/evidence_tables.hpp"
#include "causal/series/lags.hpp"

namespace causant::series {
namespace {

constexpr std::size_t kFewestRows = 10;

// Incomplete rows stay, to be dropped test by test.
Table tested_table(const Window& window, std::size_t reach, const Context& context,
                   Result& description) {
  const Array<Row> rows = window.timeline().rows_with_past(reach);
  require_rows(description.get<std::string>("method"), kFewestRows, rows.size(), reach,
               window.timeline());
  description.set("n", rows.size());
  return lagged(window.series(), rows, 0, reach, context);
}

// Statistics decide only between equal p-values, as those of permutations often are.
std::pair<double, double> weakness(const Verdict& verdict) {
  if (verdict.lacks_rows()) return {HUGE_VAL, 0};
  return {verdict.tail.log_p, -std::abs(verdict.statistic)};
}

}  // namespace

LinkTests::LinkTests(const Window& window, const SearchInput& input, std::size_t lags,
                     std::size_t reach, Result& description, Result& settings_used)
    : window_(window),
      description_(description),
      graph_(window.empty_graph(lags, input.context)),
      table_(tested_table(window, reach, input.context, description)),
      input_{table_, input.settings, input.relations, input.context, no_knowledge_},
      search_(input_, description, settings_used),
      evidence_(graph_.size() * window.width()) {
  description.set("lags", lags);
}

PairEvidence& LinkTests::evidence(Node cause, Node effect) {
  return evidence_[std::max(cause, effect) * window_.width() + std::min(cause, effect)];
}

Question LinkTests::question(Node cause, Node effect, Nodes given) {
  std::erase(given, cause);
  std::ranges::sort(given);
  given.erase(std::unique(given.begin(), given.end()), given.end());
  return {std::min(cause, effect), std::max(cause, effect), std::move(given)};
}

std::vector<Verdict> LinkTests::ask(std::span<const Question> questions, const char* stage) {
  return causant::ask(questions, task().independences, task().context, stage, effort_);
}

void LinkTests::pursue(std::size_t count, const OpenInquiry& open, const char* stage) {
  effort_ += causant::pursue(count, open, task().independences, task().context, stage);
}

bool LinkTests::weigh(Node cause, Node effect, Columns given, const Verdict& verdict,
                      double alpha) {
  PairEvidence& held = evidence(cause, effect);
  if (verdict.lacks_rows()) return held.is_separated;
  if (held.verdict.lacks_rows() || weakness(verdict) > weakness(held.verdict)) {
    held.verdict = verdict;
    held.is_separated = verdict.tail.p > alpha;
    if (held.is_separated) held.given.assign(given.begin(), given.end());
  }
  return held.is_separated;
}

std::vector<Nodes> LinkTests::select_parents(std::vector<Nodes> candidates, double alpha) {
  for (std::size_t depth = 0;; ++depth) {
    std::vector<Question> questions;
    for (Node effect = 0; effect < candidates.size(); ++effect) {
      const Nodes& causes = candidates[effect];
      for (std::size_t k = 0; k < causes.size() && depth < causes.size(); ++k) {
        const Nodes strongest(causes.begin(), causes.begin() + depth + (k < depth));
        questions.push_back(question(causes[k], effect, strongest));
      }
    }
    if (questions.empty()) break;
    if (depth > task().limits.max_depth) {
      note_unfinished();
      break;
    }
    const std::vector<Verdict> verdicts = ask(questions, "selecting parents");
    for (std::size_t k = 0; k < questions.size(); ++k) {
      weigh(questions[k].y, questions[k].x, questions[k].given, verdicts[k], alpha);
    }
    for (Node effect = 0; effect < candidates.size(); ++effect) {
      std::erase_if(candidates[effect],
                    [&](Node cause) { return evidence(cause, effect).is_separated; });
      std::ranges::stable_sort(candidates[effect], {}, [&](Node cause) {
        return weakness(evidence(cause, effect).verdict);
      });
    }
  }
  return candidates;
}

Question LinkTests::momentary(Node cause, Node effect, const std::vector<Nodes>& parents) const {
  Nodes given = parents[effect];
  const std::size_t series = window_.series_of(cause);
  for (const Node parent : parents[series]) given.push_back(parent + cause - series);
  return question(cause, effect, std::move(given));
}

void LinkTests::note_unfinished() {
  search_.add_bound(concat("the search stopped at depth ", task().limits.max_depth,
                           " (option max_depth); larger conditioning sets might remove links"));
}

void LinkTests::add_required_links() {
  for (const auto& arrow : window_.unmet_requirements(graph_)) {
    const Node effect = arrow.second;
    const auto weakness_of = [&](Node cause) { return weakness(evidence(cause, effect).verdict); };
    Node best = window_.node(arrow.first, 1);
    for (Node cause = best; cause < graph_.size(); cause += window_.width()) {
      if (weakness_of(cause) < weakness_of(best)) best = cause;
    }
    graph_.set_directed(best, effect);
    window_.warn_of_forced_link(graph_, best, effect, description_);
  }
}

void LinkTests::finish() {
  add_required_links();
  std::vector<Removal> removals;
  std::size_t untested = 0;
  for (Node effect = 0; effect < window_.width(); ++effect) {
    for (Node cause = effect + 1; cause < graph_.size(); ++cause) {
      const PairEvidence& held = evidence(cause, effect);
      if (graph_.adjacent(cause, effect)) {
        untested += held.is_untested();
      } else if (!held.is_untested()) {
        removals.push_back({cause, effect, &held});
      }
    }
  }
  search_.describe_tests(effort_, untested);
  describe_edges(
      graph_, [&](Node cause, Node effect) -> auto& { return evidence(cause, effect); },
      description_);
  describe_removals(task().names, removals, {}, description_);
}

}  // namespace causant::series
