// Reading the options that name columns: "loss=1000", "loss=0:", "a:b:c".
#pragma once

#include "base/context.hpp"
#include "base/settings.hpp"
#include "copula/model/model.hpp"
#include "copula/vine/structure.hpp"

namespace causant::copula {

struct Assignment {
  std::size_t column;
  std::string value;
};
// Splits at the first = that ends a column's name.
Assignment assignment(const Model& model, std::string_view text, std::string_view option);

double real_in(std::string_view text, std::string_view option);
std::vector<double> reals_of(const Settings& settings, std::string_view option);
// "low:high", where an empty end is infinite.
Bounds interval_in(std::string_view text, std::string_view option);

// Distinct columns.
Variables variables_of(const Model& model, const Settings& settings, std::string_view option);

// The settings of a call, with its common ones.
Result used_settings(const Settings& settings, const Context& context);

// structure, order and edges.
OptionSpecs structure_options();
// The edges that those options give, in no more than `trees` trees if they give an order.
std::vector<Link> given_links(const Model& model, const Settings& settings, std::size_t trees);

}  // namespace causant::copula
