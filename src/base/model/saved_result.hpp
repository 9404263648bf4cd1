// A fit's description inside its model file.
#pragma once

#include "base/model/fields.hpp"
#include "base/result.hpp"

namespace causant {

// Keeps numbers, texts, their lists and matrices, inner results, tables and warnings; not handles.
Fields save_result(const Result& result);
Result load_result(const Fields& saved);

}  // namespace causant
