#include "session.hpp"

#include <sys/time.h>

#include <algorithm>
#include <csignal>

#include "base/text.hpp"
#include "scripts.hpp"

namespace fuzz {
namespace {

causant_cancel* token = nullptr;
volatile std::sig_atomic_t ticks = 0;

void tick(int /*signal*/) {
  causant_cancel_set(token);
  ticks = ticks + 1;
  if (ticks == 80) std::abort();
}

void set_timer(int microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

// Options may name files. Without a slash, they can reach only the working folder.
std::string confined(std::string word) {
  std::ranges::replace(word, '/', '_');
  return word;
}

}  // namespace

Deadline::Deadline() {
  if (!token) causant_cancel_create(&token, nullptr);
  std::signal(SIGVTALRM, tick);
  ticks = 0;
  set_timer(250'000);
}

Deadline::~Deadline() {
  set_timer(0);
  causant_cancel_reset(token);
}

const Session& Session::fixtures() {
  static Session made;
  static bool has_begun = false;
  if (!has_begun) {
    has_begun = true;
    for (const std::string& line : causant::split(section("fixtures"), '\n'))
      expect(line.empty() || made.run(line), "a fixture failed: " + line);
  }
  return made;
}

bool Session::run(std::string_view script) {
  std::vector<bool> successes;
  for (const std::string& line : causant::split(script, '\n')) {
    words_ = causant::split(line, ' ');
    std::erase(words_, "");
    if (words_.empty() || line.starts_with('#')) continue;
    std::ranges::reverse(words_);
    try {
      successes.push_back(execute());
    } catch (const Finding& finding) {
      throw Finding(causant::concat(finding.what(), "\n  in: ", line));
    }
  }
  return !successes.empty() && successes.front();
}

bool Session::execute() {
  held_.clear();
  count = -1;
  target_.clear();
  if (words_.size() > 2 && words_.end()[-2] == "=") {
    target_ = next_word();
    words_.pop_back();
  }
  const std::string name = next_word();
  if (name == "free") return slots_.erase(next_word()) > 0;
  if (name == "use") {
    const auto slot = slots_.find(next_word());
    if (slot != slots_.end()) use(slot->second);
    return slot != slots_.end();
  }
  const auto function = functions().find(name);
  if (function == functions().end()) return false;
  Owner<causant_error> error;
  const int32_t status = function->second(*this, error.out());
  const std::string message = causant_error_message(error);
  expect(status != CAUSANT_INTERNAL, "an internal error: " + message);
  expect(status != CAUSANT_OUT_OF_MEMORY, "memory ran out, and memory_limit did not refuse");
  expect(causant_error_status(error) == status && message.empty() == (status == CAUSANT_OK),
         "the error does not match the status");
  return status == CAUSANT_OK;
}

void Session::use(const Slot& slot) const {
  Session user(input_);
  user.slots_["it"] = slot;
  user.run(section(std::string(slot.noun)));
}

std::string Session::next_word() {
  if (words_.empty()) return "-";
  const std::string word = std::move(words_.back());
  words_.pop_back();
  return word == "$" ? std::string(input_) : word;
}

void* Session::find(const std::string& name, std::string_view noun, bool is_read_only) const {
  const auto slot = slots_.find(name);
  if (slot != slots_.end()) return slot->second.noun == noun ? slot->second.handle.get() : nullptr;
  return is_read_only && this != &fixtures() ? fixtures().find(name, noun, true) : nullptr;
}

const causant_options* Session::options() {
  const auto options = std::make_shared<Owner<causant_options>>();
  held_.push_back(options);
  causant_options_create(options->out(), nullptr);
  while (!words_.empty()) {
    const std::string word = confined(next_word());
    const std::size_t at = word.find("=@");
    if (at == std::string::npos) {
      causant_options_parse(*options, word.c_str(), nullptr);
      continue;
    }
    const std::string key = word.substr(0, at);
    const auto set =
        [&]<class T>(int32_t (*setter)(causant_options*, const char*, const T*, causant_error**)) {
          if (const void* handle = find(word.substr(at + 2), Noun<T>::kName, true))
            setter(*options, key.c_str(), static_cast<const T*>(handle), nullptr);
        };
    set(causant_options_set_graph);
    set(causant_options_set_kernel);
    set(causant_options_set_knowledge);
  }
  causant_options_parse(*options, "threads=1 memory_limit=200MB", nullptr);
  causant_options_set_cancel(*options, token, nullptr);
  return *options;
}

void Session::keep(std::string_view noun, std::shared_ptr<void> handle) {
  if (target_.empty()) return;
  if (noun == "buffer") bytes = text_of(static_cast<causant_buffer*>(handle.get()));
  slots_[target_] = {noun, std::move(handle)};
}

}  // namespace fuzz
