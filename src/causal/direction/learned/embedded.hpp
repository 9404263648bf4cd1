// The files of models/, as the build put them in the library.
#pragma once

#include <string_view>

namespace causant::direction {

bool has_embedded_models();
// Fails on an unknown name, or if the library was built without them.
std::string_view embedded_model(std::string_view name);

}  // namespace causant::direction
