// Measuring and testing one pair of variables.
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/conditional.hpp"
#include "jobs/sketch/description.hpp"
#include "jobs/sketch/measures.hpp"

namespace causant::sketches {
namespace {

constexpr std::int64_t kFewestRows = 4;

struct Arguments {
  std::vector<std::size_t> x, y, given, all;
};

Arguments arguments_of(const Sketch& sketch, const Names& x, const Names& y, const Names& given,
                       Result& result) {
  Arguments arguments;
  const auto positions = [&](const Names& names, std::string_view argument) {
    if (names.empty() && argument != "given")
      fail(Status::invalid_argument, argument, " has no columns");
    std::vector<std::size_t> found;
    for (const std::string& name : names) {
      const std::size_t j = sketch.plan().kept().position(name, argument);
      found.push_back(j);
      arguments.all.push_back(j);
      if (!sketch.tally(j).is_constant()) continue;
      result.warn(concat("column ", in_quotes(name), " of ", argument,
                         " is constant, so it carries no information"));
    }
    std::ranges::sort(found, {}, [&](std::size_t j) { return sketch.plan().columns()[j].name(); });
    return found;
  };
  arguments.x = positions(x, "x");
  arguments.y = positions(y, "y");
  arguments.given = positions(given, "given");
  return arguments;
}

void write_tail(double statistic, Tail tail, Result& result) {
  result.set("statistic", statistic);
  result.set("p_value", tail.p);
  result.set("log_p_value", tail.log_p);
}

void relate(const Blocks& blocks, const SketchMeasure& row, const Arguments& arguments,
            bool is_test, Result& result) {
  const SketchedVariable x(blocks, row, arguments.x);
  const SketchedVariable y(blocks, row, arguments.y);
  const auto sides = {std::pair(&x, "x"), {&y, "y"}};
  for (const auto& [variable, side] : sides) {
    if (variable->objection().empty()) continue;
    fail(Status::bad_data, row.name, " is not defined for ", side, ": ", variable->objection());
  }
  const Outcome outcome = x.test(y);
  if (is_test) {
    write_tail(outcome.statistic, outcome.tail, result);
    result.set("n", blocks.sketch().count());
    result.set("effect", outcome.effect);
    result.set("null", std::string(outcome.null));
    result.set("permutations", 0);
    if (!x.null_holds(y)) result.warn(std::string(kRoughNull));
  } else {
    result.set("value", outcome.statistic);
    result.set("n", blocks.sketch().count());
  }
  for (const auto& [variable, side] : sides) {
    for (const auto& [key, value] : variable->details().entries())
      result.set(concat(key, "_", side), value);
  }
}

// As a measure, a test gives the partial correlation or the root of 1 - Wilks's Λ if it has one.
double value_of(const Verdict& verdict, const Result& details) {
  if (details.find("partial_correlation")) return details.get<double>("partial_correlation");
  if (details.find("wilks_lambda")) return std::sqrt(1 - details.get<double>("wilks_lambda"));
  return verdict.statistic;
}

void relate(const Blocks& blocks, const SketchTest& row, const Arguments& arguments, bool is_test,
            const Context& context, Result& result) {
  blocks.require(arguments.all, row.role, row.name);
  Result details;
  const Verdict verdict =
      row.bind(blocks, context)->run(arguments.x, arguments.y, arguments.given, context, &details);
  require_rows(blocks.sketch(), verdict.rows_needed, row.name);
  if (is_test) {
    write_tail(verdict.statistic, verdict.tail, result);
  } else {
    result.set("value", value_of(verdict, details));
  }
  result.set("n", verdict.rows);
  result.set("deterministic", verdict.deterministic);
  for (const auto& [key, value] : details.entries()) result.set(key, value);
  for (const std::string& warning : details.warnings()) result.warn(warning);
}

Result ask(const Sketch& sketch, const Names& x, const Names& y, const Names& given,
           std::string_view method, bool is_test, const Options& options) {
  if (method == "pearson" && !given.empty()) method = "fisher_z";
  const bool is_conditional = !given.empty() || find_method(sketch_tests(), method);
  const SketchTest* test =
      is_conditional ? &sketch_method(sketch_tests(), method, "conditional test") : nullptr;
  const SketchMeasure* measure =
      is_conditional ? nullptr : &sketch_method(sketch_measures(), method, "measure");
  const Settings settings(options, {}, concat(method, " from a sketch"));
  const Context context(sketch.plan().with_missing(options));
  require_rows(sketch, kFewestRows, method);
  Result result;
  result.set("method", std::string(method));
  const Arguments arguments = arguments_of(sketch, x, y, given, result);
  const Blocks blocks(sketch, context);
  if (test) {
    relate(blocks, *test, arguments, is_test, context, result);
  } else {
    relate(blocks, *measure, arguments, is_test, result);
  }
  mark_as_sketched(sketch, arguments.all, test ? test->approximation : measure->approximation,
                   result);
  record_settings(settings, context, result);
  return result;
}

}  // namespace

void require_rows(const Sketch& sketch, std::int64_t fewest, std::string_view method) {
  if (sketch.count() >= fewest) return;
  fail(Status::bad_data, method, " needs at least ", fewest,
       " complete rows here, but the sketch has ", sketch.count(),
       sketch.count() + sketch.dropped() == 0 ? "; a plan holds none until they are added" : "");
}

Result measure(const Sketch& sketch, const Names& x, const Names& y, const Names& given,
               std::string_view method, const Options& options) {
  if (method.empty()) method = given.empty() ? "rdc" : "fisher_z";
  return ask(sketch, x, y, given, method, false, options);
}

Result test(const Sketch& sketch, const Names& x, const Names& y, const Names& given,
            std::string_view method, const Options& options) {
  if (method.empty()) method = given.empty() ? "hsic" : "rcot";
  return ask(sketch, x, y, given, method, true, options);
}

}  // namespace causant::sketches
