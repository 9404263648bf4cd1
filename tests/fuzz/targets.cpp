#include "targets.hpp"

#include "base/text.hpp"
#include "scripts.hpp"
#include "session.hpp"

namespace fuzz {
namespace {

Target::Form form_of(std::string_view name) {
  if (name == "options") return Target::kStatement;
  if (name == "calls") return Target::kScript;
  return name == "models" || name == "sketches" ? Target::kModel : Target::kText;
}

std::vector<std::string> split_at(std::string_view text, std::string_view mark) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; (at = text.find(mark)) != std::string::npos;) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + mark.size());
  }
  parts.emplace_back(text);
  return parts;
}

std::string saved_by(const std::string& line) {
  Session session;
  for (const std::string& statement : split_at(line, " && "))
    expect(session.run(statement), "a seed cannot be made: " + statement);
  return session.bytes;
}

}  // namespace

Target::Target(std::string name) : name(std::move(name)), form(form_of(this->name)) {}

bool Target::run(std::string_view input) const {
  Session::fixtures();  // Outside the deadline.
  const Deadline deadline;
  switch (form) {
    case kStatement:
      return Session().run(causant::concat("it = ", input.substr(0, input.find('\n')), "\nuse it"));
    case kScript:
      return Session().run(input);
    case kModel:
      return Session(input).run(section("models"));
    default:
      return Session(input).run(section(name));
  }
}

std::vector<std::string> Target::seeds() const {
  const std::string text = file_text(FUZZ_FOLDER "/seeds/" + name + ".txt");
  if (form == kText || form == kScript) return split_at(text, "%%\n");
  std::vector<std::string> seeds = expanded_lines(text);
  if (form == kModel) {
    for (std::string& seed : seeds) seed = saved_by(seed);
  }
  return seeds;
}

}  // namespace fuzz
