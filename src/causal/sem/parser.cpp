#include "causal/sem/parser.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "causal/sem/statements.hpp"

namespace causant::sem {
namespace {

constexpr std::size_t kDeepest = 200;
constexpr int kComparison = 1;  // Their precedence.

// Dijkstra's shunting yard, which needs no recursion.
class Parser {
 public:
  Parser(std::string_view formula, std::string_view node) : rest_(formula), node_(node) {}

  std::vector<Step> run() {
    while (!(rest_ = trim(rest_)).empty()) {
      wants_value_ ? read_value() : read_operator();
      if (waiting_.size() > kDeepest)
        refuse(concat("it is nested too deeply: over ", kDeepest, " levels"));
      limits::kEquationTerms.check(steps_.size() + waiting_.size());
    }
    if (wants_value_) refuse("it ends where a value is expected");
    release(0);
    if (!waiting_.empty()) refuse("a bracket is not closed");
    return std::move(steps_);
  }

 private:
  // An operator, or an open bracket with the function before it, if any.
  struct Waiting {
    const Function* function;
    bool is_bracket;
    std::size_t commas = 0;
  };

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... cause) const {
    fail(Status::invalid_argument, "the equation of ", in_quotes(node_), ": ", cause...);
  }

  bool take(std::string_view text) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view cut(std::size_t length) {
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  void push(Step value) {
    steps_.push_back(std::move(value));
    wants_value_ = false;
  }

  // Emits the waiting operators that bind at least so tightly.
  void release(int precedence) {
    for (; !waiting_.empty() && !waiting_.back().is_bracket &&
           waiting_.back().function->precedence >= precedence;
         waiting_.pop_back()) {
      steps_.push_back({Step::kFunction, 0, {}, waiting_.back().function});
    }
  }

  void open_call(const std::string& name) {
    const Function* function = find_function(ascii_lower(name));
    if (!function || function->precedence > 0) {
      std::vector<std::string> known;
      for (const Function& each : functions()) {
        if (each.precedence == 0) known.emplace_back(each.name);
      }
      refuse("there is no function ", in_quotes(name), " (known: ", join(known, ", "), ")");
    }
    if (!function->is_noise() || !take(")")) return waiting_.push_back({function, true});
    for (std::size_t k = 0; k < function->arity; ++k) push({Step::kNumber, function->usual[k]});
    push({Step::kFunction, 0, {}, function});
  }

  void read_value() {
    if (take("+")) return;
    if (take("-")) return waiting_.push_back({find_function("negative"), false});
    if (take("(")) return waiting_.push_back({nullptr, true});
    if (is_quote(rest_[0])) {
      const Step::Kind kind = rest_[0] == '`' ? Step::kName : Step::kLabel;
      return push({kind, 0, unquoted(cut(quoted_length(rest_)))});
    }
    if (rest_.find_first_of(".0123456789") == 0) {
      double number = 0;
      const auto [end, fault] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
      if (fault != std::errc()) refuse("there is a bad number at ", in_quotes(rest_.substr(0, 20)));
      cut(end - rest_.data());
      return push({Step::kNumber, number});
    }
    const std::string name(cut(std::ranges::find_if_not(rest_, is_name_letter) - rest_.begin()));
    if (name.empty()) refuse("a value is expected at ", in_quotes(rest_.substr(0, 20)));
    take("(") ? open_call(name) : push({Step::kName, 0, name});
  }

  void close_bracket() {
    const auto [function, is_bracket, commas] = waiting_.back();
    waiting_.pop_back();
    if (commas + 1 != (function ? function->arity : 1)) {
      function ? refuse(function->name, " takes ", function->arity, " arguments, not ", commas + 1)
               : refuse("a comma stands outside a function");
    }
    if (function) steps_.push_back({Step::kFunction, 0, {}, function});
  }

  // Read from the left, 1 < x < 2 would always be 1.
  void refuse_chain() {
    release(kComparison + 1);
    if (!waiting_.empty() && !waiting_.back().is_bracket)
      refuse("comparisons cannot be chained; multiply them, as in (1 < x) * (x < 2)");
  }

  void read_operator() {
    const bool is_comma = take(",");
    if (is_comma || take(")")) {
      release(0);
      if (waiting_.empty()) refuse("a comma or a closing bracket has no opening bracket");
      if (!is_comma) return close_bracket();
      ++waiting_.back().commas;
    } else {
      const Function* found = take("**") ? find_function("^") : nullptr;
      for (const Function& each : functions()) {
        if (!found && each.precedence > 0 && each.arity == 2 && take(each.name)) found = &each;
      }
      if (!found) refuse("an operator is expected at ", in_quotes(rest_.substr(0, 20)));
      if (found->precedence == kComparison) refuse_chain();
      // Powers group from the right.
      release(found->precedence + (found->name == "^"));
      waiting_.push_back({found, false});
    }
    wants_value_ = true;
  }

  std::string_view rest_;
  std::string_view node_;
  std::vector<Step> steps_;
  std::vector<Waiting> waiting_;
  bool wants_value_ = true;
};

}  // namespace

std::vector<Step> parse_formula(std::string_view formula, std::string_view node) {
  return Parser(formula, node).run();
}

}  // namespace causant::sem
