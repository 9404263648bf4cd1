// What is known of a graph beforehand (knowledge.h).
#pragma once

#include "causant/cpp/result.hpp"

namespace causant {
inline namespace cpp17 {

class Knowledge : public detail::Handle<causant_knowledge, causant_knowledge_free> {
 public:
  using Handle::Handle;
  Knowledge() : Handle(detail::value_of<causant_knowledge*>(causant_knowledge_create)) {}
  static Knowledge read(const std::string& path) {
    return detail::make<Knowledge>(causant_knowledge_read, path);
  }
  static Knowledge parse(std::string_view text) {
    return detail::make<Knowledge>(causant_knowledge_parse, text.data(), text.size());
  }

  Knowledge& require(const std::string& cause, const std::string& effect) {
    detail::call(causant_knowledge_require, get(), cause, effect);
    return *this;
  }
  Knowledge& forbid(const std::string& cause, const std::string& effect) {
    detail::call(causant_knowledge_forbid, get(), cause, effect);
    return *this;
  }
  Knowledge& add_tier(const Texts& names, bool sealed = false) {
    detail::call(causant_knowledge_add_tier, get(), detail::c_texts(names).data(), names.size(),
                 sealed);
    return *this;
  }
  Result describe() const { return detail::make<Result>(causant_knowledge_describe, *this); }
};

}  // namespace cpp17
}  // namespace causant
