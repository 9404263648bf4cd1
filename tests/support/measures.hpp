// Short ways to call the measures, and the kinds of data that they must all take.
#pragma once

#include "dependence/measure.hpp"
#include "dependence/relate.hpp"
#include "support/plain_grams.hpp"

namespace causant {

inline double measured(std::string_view method, const Variables& x, const Variables& y,
                       std::string_view options = "") {
  return measure(table_of(x), table_of(y), {}, method, Options::from_text(options))
      .get<double>("value");
}

inline Result tested(std::string_view method, const Variables& x, const Variables& y,
                     std::string_view options = "") {
  return test(table_of(x), table_of(y), {}, method, Options::from_text(options));
}

inline double p_of(const Result& result) { return result.get<double>("p_value"); }

inline Values five_valued(std::size_t n, RandomStream& random) {
  return values_of(n, [&](std::size_t) { return random.below(5); });
}

inline Values mostly_zeros(std::size_t n, RandomStream& random) {
  return values_of(n, [&](std::size_t) { return random.uniform() < 0.05 ? random.normal() : 0; });
}

inline Values plus(const Values& a, double weight, const Values& b) {
  return values_of(a.size(), [&](std::size_t i) { return a[i] + weight * b[i]; });
}

inline Values reordered(const Values& values, std::span<const Row> rows) {
  return values_of(rows.size(), [&](std::size_t i) { return values[rows[i]]; });
}

// Related variables that between them reach every engine.
inline std::vector<Variables> assorted_variables(std::size_t n, RandomStream& random) {
  const Values base = normals(n, random);
  const auto noisy = [&] { return plus(normals(n, random), 0.5, base); };
  return {{base},
          {plus(cauchys(n, random), 1, base)},
          {plus(cauchys(n, random), 2, base)},
          {values_of(n, [&](std::size_t i) { return std::round(base[i]); })},
          {mostly_zeros(n, random)},
          {noisy(), noisy()},
          {noisy(), noisy(), noisy(), cauchys(n, random)}};
}

// Calls visit(rows) for all n! orders.
template <class Visit>
void for_each_order(std::size_t n, const Visit& visit) {
  Array<Row> rows(n);
  std::iota(rows.begin(), rows.end(), 0);
  do {
    visit(rows);
  } while (std::ranges::next_permutation(rows).found);
}

inline bool is_among(std::string_view method, std::initializer_list<std::string_view> methods) {
  return std::ranges::find(methods, method) != methods.end();
}

inline bool is_symmetric(std::string_view method) { return method != "xi"; }
inline bool has_analytic_null(std::string_view method) {
  return !is_among(method, {"mi", "mic", "hsic_agg", "coco", "kcc", "kgv"});
}

// hsnic gives the rare rows in a tail such weight that only on ranks does its analytic null hold.
inline std::string analytic_options(std::string_view method) {
  return method == "hsnic" ? "copula=true " : "";
}

inline void expect_no_analytic_null(std::string_view method) {
  const Variables x = {{1, 2, 3, 4, 5, 6}};
  EXPECT_TRUE(refuses([&] { tested(method, x, x, "null=analytic"); }, Status::invalid_argument,
                      "no analytic null"));
}

// A test that runs once for each measure.
class EachMeasure : public testing::TestWithParam<std::string> {};

inline auto measure_names() { return testing::ValuesIn(method_names(measures())); }

}  // namespace causant
