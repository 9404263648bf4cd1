#include "graph/pag_orienter.hpp"

#include "graph/paths.hpp"

namespace causant {

Graph with_circles(const Graph& graph) {
  Graph circles = graph;
  for (Node a = 0; a < graph.size(); ++a) {
    for (const Node b : graph.neighbours(a)) circles.set_edge(a, Mark::circle, Mark::circle, b);
  }
  return circles;
}

void PagOrienter::leave_out(Arrow arrow, const char* reason) {
  if (!frozen_.insert(arrow).second) return;
  frozen_.insert({arrow.to, arrow.from});
  conflicts_.push_back({arrow, reason});
}

// An arrowhead at a on the edge from b denies that a is an ancestor of b. Where a directed path
// says that it is, the new marks on both sides give way.
void PagOrienter::leave_out_cycles(const std::vector<Arrow>& changed) {
  const auto leads = [&](Node from, Node to) {
    return from == to || has_directed_path(pag_, from, to);
  };
  for (Node a = 0; a < pag_.size(); ++a) {
    for (const Node b : pag_.neighbours(a)) {
      context_.check_cancel();
      if (pag_.mark(b, a) != Mark::arrow || !leads(a, b)) continue;
      for (const auto& [c, d] : changed) {
        const auto [from, to] = pag_.directed(d, c) ? Arrow{d, c} : Arrow{c, d};
        if ((c == b && d == a) || (pag_.directed(from, to) && leads(a, from) && leads(to, b))) {
          leave_out({from, to}, "an arrowhead would point back at an ancestor");
        }
      }
    }
  }
}

std::size_t PagOrienter::add_markings(const std::set<Marking>& markings, bool is_known) {
  // An end is named by the arrow that points at it.
  std::set<Arrow> heads;
  std::set<Arrow> tails;
  for (const auto& [from, to, has_tail, has_head] : markings) {
    if (has_head) heads.insert({from, to});
    if (has_tail) tails.insert({to, from});
  }
  for (const auto& [from, to, has_tail, has_head] : markings) {
    if ((has_head && (pag_.mark(from, to) == Mark::tail || tails.contains({from, to}))) ||
        (has_tail && (pag_.mark(to, from) == Mark::arrow || heads.contains({to, from})))) {
      leave_out({from, to}, "the opposite mark is implied too");
    }
  }
  const auto set_end = [&](Arrow end, Mark mark) {
    pag_.set_edge(end.from, pag_.mark(end.to, end.from), mark, end.to);
  };
  std::vector<Arrow> changed;
  for (const auto& [ends, mark] : {std::pair(&heads, Mark::arrow), std::pair(&tails, Mark::tail)}) {
    for (const Arrow& end : *ends) {
      if (frozen_.contains(end) || pag_.mark(end.from, end.to) != Mark::circle) continue;
      set_end(end, mark);
      changed.push_back(end);
    }
  }
  if (!is_known && !changed.empty()) leave_out_cycles(changed);
  std::size_t count = changed.size();
  for (const Arrow& end : changed) {
    if (!frozen_.contains(end)) continue;
    set_end(end, Mark::circle);
    --count;
  }
  return count;
}

void PagOrienter::add_knowledge(const Constraints& knowledge) {
  std::set<Marking> markings;
  for (Node a = 0; a < pag_.size(); ++a) {
    for (const Node b : pag_.neighbours(a)) {
      if (knowledge.is_forbidden(b, a)) markings.insert({a, b, knowledge.is_required(a, b), true});
    }
  }
  add_markings(markings, true);
}

void PagOrienter::add_colliders(std::span<const Triple> colliders) {
  std::set<Marking> markings;
  for (const auto& [x, middle, y] : colliders) {
    context_.check_cancel();
    bool is_possible = true;
    for (const Node end : {x, y}) {
      if (pag_.mark(end, middle) != Mark::tail) continue;
      leave_out({end, middle}, kAgainstKnowledge);
      is_possible = false;
    }
    if (is_possible) markings.insert({{x, middle, false, true}, {y, middle, false, true}});
  }
  add_markings(markings);
}

std::set<Marking> PagOrienter::implied_by(int rule, const PathJudge& judge) const {
  std::set<Marking> markings;
  for (Node a = 0; a < pag_.size(); ++a) {
    for (const Node b : pag_.neighbours(a)) {
      if (pag_.mark(b, a) != Mark::circle || frozen_.contains({a, b})) continue;
      context_.check_cancel();
      apply_pag_rule(rule, pag_, ambiguous_, judge, a, b, markings);
    }
  }
  return markings;
}

void PagOrienter::apply_rules(const PathJudge& judge, bool allows_selection) {
  for (int rule = 1; rule <= kPagRules;) {
    const bool applies = allows_selection || rule < 5 || rule > 7;
    const std::size_t count = applies ? add_markings(implied_by(rule, judge)) : 0;
    rule_counts_[rule - 1] += count;
    rule = count > 0 ? 1 : rule + 1;
  }
}

}  // namespace causant
