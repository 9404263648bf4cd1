// Factors of a centred Gram matrix G, and of R = G (G + nε)⁻¹.
#pragma once

#include "base/context.hpp"
#include "base/result.hpp"
#include "kernel/gram.hpp"

namespace causant {

// Exact, unless that takes more than `most` columns or than memory holds. Then `notes` gets a
// warning, and under trace_left the share of the trace that is missing.
Matrix centred_factor(const Gram& gram, std::size_t most, Result& notes, const Context& context);

// Ψ with ΨΨᵀ = R.
Matrix regularised_factor(Matrix centred, double epsilon, const Context& context);

// Ψ with ΨΨᵀ = R².
Matrix regularised_root(ConstView centred, double epsilon, const Context& context);

}  // namespace causant
