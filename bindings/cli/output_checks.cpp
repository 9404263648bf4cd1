#include "output_checks.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "terminal.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

Texts input_paths(const Arguments& arguments, const Catalog& catalog) {
  Texts paths;
  for (const auto& [key, values] : arguments.options) {
    if (catalog.type_of(key, arguments.command->name) == "handle") paths.push_back(values.front());
  }
  for (const Parameter& parameter : arguments.command->parameters) {
    if (parameter.shape != Parameter::kInput && parameter.shape != Parameter::kInputs) continue;
    if (const auto given = arguments.parameters.find(parameter.key());
        given != arguments.parameters.end())
      paths.insert(paths.end(), given->second.begin(), given->second.end());
  }
  return paths;
}

// Whether or not it exists yet. Any number of outputs may go to a device.
bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code ignored;
  if (fs::exists(first, ignored))
    return fs::is_regular_file(first, ignored) && fs::equivalent(first, second, ignored);
  return fs::absolute(first).lexically_normal() == fs::absolute(second).lexically_normal();
}

void check_writable(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail_to_write(path, EISDIR);
  const fs::path nearest = fs::exists(path, ignored) ? path : fs::absolute(path).parent_path();
  if (access(nearest.c_str(), W_OK) == 0) return;
  if (errno != ENOENT) fail_to_write(path, errno);
  throw Failure(kBadData, "cannot write '" + path.string() + "': its folder does not exist");
}

}  // namespace

void check_output_paths(const Arguments& arguments, const Catalog& catalog) {
  Texts taken = input_paths(arguments, catalog);
  std::string printer = arguments.parameters.contains("json") ? "--json" : "";
  for (const Parameter& parameter : arguments.command->parameters) {
    const bool is_output =
        parameter.shape == Parameter::kOutput || parameter.shape == Parameter::kSaved;
    if (!is_output || !arguments.parameters.contains(parameter.key())) continue;
    const std::string& path = arguments.parameters.at(parameter.key()).front();
    if (path == "-") {
      if (parameter.shape == Parameter::kSaved)
        throw Failure(kBadUsage, parameter.name + " must name a file");
      if (!printer.empty())
        throw Failure(kBadUsage,
                      printer + " and " + parameter.name + " - cannot share standard output");
      printer = parameter.name + " -";
      continue;
    }
    for (const std::string& other : taken) {
      if (is_same_file(other, path))
        throw Failure(kBadUsage, parameter.name + " would overwrite '" + other + "'");
    }
    check_writable(path);
    taken.push_back(path);
  }
}

}  // namespace cli
