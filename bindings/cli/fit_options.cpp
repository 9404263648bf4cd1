#include "fit_options.hpp"

namespace cli {
namespace {

// "-99" is about every column, and "Insulin=0" about one.
bool is_about(const Data& data, const std::string& entry) {
  std::size_t equals = entry.find('=');
  if (equals == std::string::npos) return true;
  for (; equals != std::string::npos; equals = entry.find('=', equals + 1)) {
    std::string name = entry.substr(0, equals);
    name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
    int64_t column = 0;
    if (causant_data_find(data.get(), name.c_str(), &column, nullptr) == CAUSANT_OK) return true;
  }
  return false;
}

}  // namespace

Options fit_options(const Invocation& invocation, const Data& data) {
  Options options = invocation.options();
  Texts codes = invocation.typed_option("na");
  std::erase_if(codes, [&](const std::string& entry) { return !is_about(data, entry); });
  if (!codes.empty()) set_list(options.get(), "na", codes);
  return options;
}

}  // namespace cli
