#include "invocation.hpp"

namespace cli {

Commands series_commands() { return {}; }

}  // namespace cli
