#include "graph/pag_rules.hpp"

#include <algorithm>
#include <map>

namespace causant {
namespace {

// The circle at a on the edge a o-* b. In the comments, * is any mark.
class Circle {
 public:
  Circle(const Graph& pag, const std::set<Triple>& ambiguous, Node a, Node b)
      : pag_(pag), ambiguous_(ambiguous), a_(a), b_(b) {}

  // 1: c *-> a o-* b
  bool follows_an_arrow() const {
    return any_near([&](Node c) { return has_head(c, a_) && is_non_collider(c, a_, b_); });
  }

  // 2: b --> c *-> a, or b *-> c --> a
  bool ends_a_chain() const {
    return any_near([&](Node c) {
      return (pag_.directed(b_, c) && has_head(c, a_)) || (has_head(b_, c) && pag_.directed(c, a_));
    });
  }

  // 3: c *-> a <-* d and c *-o b o-* d
  bool faces_a_collider() const {
    const auto is_side = [&](Node c) {
      return has_head(c, a_) && pag_.mark(c, b_) == Mark::circle;
    };
    return any_near([&](Node c) {
      return is_side(c) &&
             any_near([&](Node d) { return is_side(d) && is_non_collider(c, b_, d); });
    });
  }

  // 4: d *-> ... <-> c <-* a o-* b, where d is not adjacent to b and the nodes between d and a are
  // colliders and parents of b. Shorter paths are judged first.
  void discriminate(const PathJudge& judge, std::set<Marking>& markings) const {
    std::map<Node, Node> next_of = {{a_, b_}};
    Nodes queue = {a_};
    for (std::size_t k = 0; k < queue.size(); ++k) {
      const Node node = queue[k];
      for (const Node d : pag_.neighbours(node)) {
        if (d == b_ || next_of.contains(d) || (node != a_ && !has_head(d, node))) continue;
        if (pag_.directed(d, b_) && has_head(node, d)) {
          next_of[d] = node;
          queue.push_back(d);
        }
        if (node == a_ || pag_.adjacent(d, b_)) continue;
        Nodes path = {d, node};
        while (path.back() != b_) path.push_back(next_of[path.back()]);
        const std::optional<bool> is_collider = judge(path);
        if (!is_collider) continue;
        markings.insert({a_, b_, !*is_collider, true});
        if (*is_collider) {
          markings.insert({{path.end()[-3], a_, false, true}, {b_, a_, false, true}});
        }
        return;
      }
    }
  }

  // 5: a o-o b lies on an uncovered cycle of such edges.
  bool is_on_a_ring() const {
    const auto is_circles = [&](Node c, Node d) {
      return pag_.mark(c, d) == Mark::circle && pag_.mark(d, c) == Mark::circle;
    };
    return is_circles(a_, b_) && walk_reaches({a_, b_}, is_circles, [&](Node last, Node end) {
             return end == a_ && is_non_collider(last, a_, b_);
           });
  }

  // 6: c --- a o-* b
  bool follows_selection() const {
    return any_near([&](Node c) { return pag_.undirected(c, a_); });
  }

  // 7: c --o a o-* b
  bool follows_a_tail() const {
    return any_near([&](Node c) {
      return pag_.mark(a_, c) == Mark::tail && pag_.mark(c, a_) == Mark::circle &&
             is_non_collider(c, a_, b_);
    });
  }

  // 8: a --> c --> b, or a --o c --> b
  bool starts_a_chain() const {
    return any_near([&](Node c) {
      return pag_.mark(c, a_) == Mark::tail && may_direct(a_, c) && pag_.directed(c, b_);
    });
  }

  // 9: an uncovered path a, c, ..., b that might be directed, with c not adjacent to b.
  bool starts_a_detour() const {
    return any_near([&](Node c) {
      return is_non_collider(b_, a_, c) && may_lead(c, [&](Node end) { return end == b_; });
    });
  }

  // 10: two such paths to parents of b, whose first nodes after a are not adjacent.
  bool starts_a_fork() const {
    Nodes firsts = pag_.neighbours(a_);
    std::erase_if(firsts, [&](Node c) {
      return c == b_ || !may_lead(c, [&](Node end) { return pag_.directed(end, b_); });
    });
    return std::ranges::any_of(firsts, [&](Node c) {
      return std::ranges::any_of(firsts, [&](Node d) { return is_non_collider(c, a_, d); });
    });
  }

 private:
  using OfTwoNodes = std::function<bool(Node, Node)>;

  template <class Condition>
  bool any_near(const Condition& condition) const {
    return std::ranges::any_of(pag_.neighbours(a_),
                               [&](Node c) { return c != b_ && condition(c); });
  }
  bool has_head(Node from, Node to) const { return pag_.mark(from, to) == Mark::arrow; }
  bool may_direct(Node from, Node to) const {
    return !has_head(to, from) && pag_.mark(from, to) != Mark::tail;
  }
  // Of a triple whose marks do not make it a collider.
  bool is_non_collider(Node x, Node middle, Node y) const {
    return x != y && !pag_.adjacent(x, y) &&
           !ambiguous_.contains({std::min(x, y), middle, std::max(x, y)});
  }

  // Follows the uncovered walks that begin with `first`. An arrowhead would spread along a walk
  // just as along a path, so the rules hold for walks, and those take polynomial time to search.
  bool walk_reaches(Arrow first, const OfTwoNodes& may_step, const OfTwoNodes& is_goal) const {
    std::set<Arrow> seen = {first};
    for (std::vector<Arrow> open = {first}; !open.empty();) {
      const auto [last, node] = open.back();
      open.pop_back();
      if (is_goal(last, node)) return true;
      for (const Node next : pag_.neighbours(node)) {
        if (may_step(node, next) && is_non_collider(last, node, next) &&
            seen.insert({node, next}).second) {
          open.push_back({node, next});
        }
      }
    }
    return false;
  }

  bool may_lead(Node first, const std::function<bool(Node)>& is_goal) const {
    return may_direct(a_, first) &&
           walk_reaches(
               {a_, first}, [&](Node from, Node to) { return may_direct(from, to); },
               [&](Node, Node end) { return is_goal(end); });
  }

  const Graph& pag_;
  const std::set<Triple>& ambiguous_;
  Node a_;
  Node b_;
};

}  // namespace

void apply_pag_rule(int rule, const Graph& pag, const std::set<Triple>& ambiguous,
                    const PathJudge& judge, Node node, Node other, std::set<Marking>& markings) {
  const Circle circle(pag, ambiguous, node, other);
  const Marking directed{node, other, true, true};
  const Marking head{other, node, false, true};
  const Marking tail{node, other, true, false};
  const bool points_away = pag.mark(node, other) == Mark::arrow;
  if (rule == 1 && circle.follows_an_arrow()) markings.insert(directed);
  if (rule == 2 && circle.ends_a_chain()) markings.insert(head);
  if (rule == 3 && circle.faces_a_collider()) markings.insert(head);
  if (rule == 4) circle.discriminate(judge, markings);
  if (rule == 5 && circle.is_on_a_ring()) markings.insert(tail);
  if (rule == 6 && circle.follows_selection()) markings.insert(tail);
  if (rule == 7 && circle.follows_a_tail()) markings.insert(tail);
  if (rule == 8 && points_away && circle.starts_a_chain()) markings.insert(tail);
  if (rule == 9 && points_away && circle.starts_a_detour()) markings.insert(tail);
  if (rule == 10 && points_away && circle.starts_a_fork()) markings.insert(tail);
}

}  // namespace causant
