// Small clusters of rows that are close in Z, to permute within.
#pragma once

#include "base/table.hpp"

namespace causant {

// One column of cluster numbers; none if Z has no columns. Rows with different labels are always
// apart, and equal rows together. A cluster is halved along its widest ranks while it has twice
// `size` rows.
Table clusters_of(const Table& z, std::size_t size);

}  // namespace causant
