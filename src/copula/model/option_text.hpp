// Reading the options that name columns: "loss=1000", "loss=0:", "a:b:c".
#pragma once

#include "base/context.hpp"
#include "base/settings.hpp"
#include "copula/model/model.hpp"
#include "copula/vine/structure.hpp"
#include "density/option_text.hpp"

namespace causant::copula {

using density::Assignment;
using density::interval_in;
using density::real_in;
using density::reals_of;

Assignment assignment(const Model& model, std::string_view text, std::string_view option);

// Distinct columns.
Variables variables_of(const Model& model, const Settings& settings, std::string_view option);

// structure, order and edges.
OptionSpecs structure_options();
// The edges that those options give, in no more than `trees` trees if they give an order.
std::vector<Link> given_links(const Model& model, const Settings& settings, std::size_t trees);

}  // namespace causant::copula
