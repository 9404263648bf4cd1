// Running the tests that many pairs of nodes ask for, in parallel and with the same answers at any
// thread count.
#pragma once

#include <functional>
#include <tuple>

#include "causal/discovery/independences.hpp"

namespace causant {

// A series of tests on one pair. Only one thread uses it at a time.
class Inquiry {
 public:
  Inquiry(Node x, Node y) : x(x), y(y) {}
  virtual ~Inquiry() = default;

  // Writes the next set to condition on; false when there is none. Answers may lag behind.
  virtual bool next(Nodes& given) = 0;
  virtual void record(Columns given, const Verdict& verdict) = 0;
  // True once the remaining sets are not needed.
  virtual bool is_settled() const { return false; }

  const Node x;
  const Node y;
};

struct Effort {
  std::size_t tests = 0;
  std::size_t lacking_rows = 0;  // Tests that could not be made.
  std::size_t under_bounds = 0;  // Tests that the method's bounds concern.
  std::size_t rough = 0;         // Tests with a rough null.
  std::size_t depth = 0;         // The largest set.

  Effort& operator+=(const Effort& other);
};

using OpenInquiry = std::function<std::unique_ptr<Inquiry>(std::size_t index)>;

// Pursues open(0) to open(count - 1): pair by pair, or set by set if the tests share work that way.
Effort pursue(std::size_t count, const OpenInquiry& open, const Independences& independences,
              const Context& context, const char* stage);

// Whether x ⊥ y given a set in increasing order.
struct Question {
  Node x;
  Node y;
  Nodes given;
  bool operator<(const Question& other) const {
    return std::tie(x, y, given) < std::tie(other.x, other.y, other.given);
  }
};

// One test each, added to `effort`.
std::vector<Verdict> ask(std::span<const Question> questions, const Independences& independences,
                         const Context& context, const char* stage, Effort& effort);

}  // namespace causant
