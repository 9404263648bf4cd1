// Calls any C function with arguments that are read, by their types, from a statement's words.
#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>

#include "base/text.hpp"
#include "inspect.hpp"
#include "session.hpp"

namespace fuzz {

template <class T>
concept IsHandle = requires {
  Noun<std::remove_const_t<T>>::kName;
};

// A block of exactly the text's size, so that the sanitizer sees a read past its end.
struct Text {
  const char* data;
  int64_t size;
};

template <class T>
T value_of(const std::string& word, Session& session) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(causant::parse_integer(word).value_or(0));
  } else if constexpr (std::is_same_v<T, double>) {
    return std::strtod(word.c_str(), nullptr);
  } else if constexpr (std::is_same_v<T, Text>) {
    return {session.hold<char>({word.begin(), word.end()}), std::ssize(word)};
  } else if constexpr (std::is_same_v<T, const char*>) {
    if (word == "-") return nullptr;
    return session.hold<char>({word.c_str(), word.c_str() + word.size() + 1});
  } else {
    using Handle = std::remove_pointer_t<T>;
    const char* noun = Noun<std::remove_const_t<Handle>>::kName;
    return static_cast<T>(session.find(word, noun, std::is_const_v<Handle>));
  }
}

template <class T>
const T* next_list(Session& session) {
  const std::string word = session.next_word();
  std::vector<T> items;
  for (const std::string& item : causant::split(word == "-" ? "" : word, ','))
    items.push_back(value_of<T>(item, session));
  if (session.count < 0 || std::ssize(items) < session.count) session.count = std::ssize(items);
  return session.hold(std::move(items));
}

template <class T>
T next_argument(Session& session, causant_error** error) {
  using Pointee = std::remove_pointer_t<T>;
  if constexpr (std::is_same_v<T, causant_error**>) {
    return error;
  } else if constexpr (std::is_same_v<T, const causant_options*>) {
    return session.options();
  } else if constexpr (!std::is_pointer_v<T> || std::is_same_v<T, const char*> ||
                       IsHandle<Pointee>) {
    if constexpr (std::is_same_v<T, int64_t>) {
      if (session.count >= 0) return std::exchange(session.count, -1);
    }
    return value_of<T>(session.next_word(), session);
  } else if constexpr (std::is_const_v<Pointee>) {
    return next_list<std::remove_const_t<Pointee>>(session);
  } else {
    return session.hold(std::vector<Pointee>(1));
  }
}

template <class T>
void take_output(T argument, int32_t status, Session& session) {
  using Handle = std::remove_pointer_t<std::remove_pointer_t<T>>;
  if constexpr (IsHandle<Handle> && std::is_same_v<T, Handle**> &&
                !std::is_same_v<Handle, causant_error>) {
    if (!*argument) return;
    const std::shared_ptr<void> made(*argument, Noun<Handle>::release);
    expect(status == CAUSANT_OK, "a call that failed made a handle");
    inspect(*argument);
    session.keep(Noun<Handle>::kName, made);
  }
}

template <class... Arguments>
class Call {
 public:
  // Braces around its arguments make them be read in order.
  Call(int32_t (*function)(Arguments...), Session& session, Arguments... arguments)
      : status(function(arguments...)) {
    (take_output(arguments, status, session), ...);
  }
  const int32_t status;
};

template <class... Arguments>
int32_t call_with(int32_t (*function)(Arguments...), Session& session, causant_error** error) {
  return Call<Arguments...>{function, session, next_argument<Arguments>(session, error)...}.status;
}

template <auto kFunction>
int32_t call(Session& session, causant_error** error) {
  return call_with(kFunction, session, error);
}

}  // namespace fuzz
