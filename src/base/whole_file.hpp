// Writing a file in one piece. Errors name the path.
#pragma once

#include <string>
#include <string_view>

namespace causant {

// Writes beside the file and then renames, so that a failure leaves the old file whole. It keeps
// the old file's permissions and follows a symbolic link. A pipe or device is written directly.
void replace_whole_file(const std::string& path, std::string_view bytes);

}  // namespace causant
