// Zhang's ten rules, which between them find every mark that a class of MAGs shares.
#pragma once

#include <functional>
#include <optional>

#include "graph/orientation.hpp"

namespace causant {

// What is known of an edge: a tail at `from`, an arrowhead at `to`, or both.
struct Marking {
  Node from;
  Node to;
  bool has_tail;
  bool has_head;
  bool operator<(const Marking& other) const {
    return std::tie(from, to, has_tail, has_head) <
           std::tie(other.from, other.to, other.has_tail, other.has_head);
  }
};

// Given a path d, ..., a, b, c that discriminates b: whether b is a collider on it, if known.
using PathJudge = std::function<std::optional<bool>(const Nodes& path)>;

constexpr int kPagRules = 10;

// Adds what one rule, from 1 to 10, says of the circle at `node` on its edge to `other`. The rules
// draw nothing from an `ambiguous` triple.
void apply_pag_rule(int rule, const Graph& pag, const std::set<Triple>& ambiguous,
                    const PathJudge& judge, Node node, Node other, std::set<Marking>& markings);

}  // namespace causant
