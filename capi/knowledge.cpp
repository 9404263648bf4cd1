#include "causant/knowledge.h"

#include "graph/knowledge.hpp"
#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

struct causant_knowledge {
  Knowledge knowledge;
};

int32_t causant_knowledge_create(causant_knowledge** knowledge, causant_error** error) {
  return guard_new(knowledge, error, [] { return Knowledge(); });
}

int32_t causant_knowledge_read(const char* path, causant_knowledge** knowledge,
                               causant_error** error) {
  return guard_new(knowledge, error, [&] { return read_knowledge(non_null(path, "path")); });
}

int32_t causant_knowledge_parse(const char* text, int64_t size, causant_knowledge** knowledge,
                                causant_error** error) {
  return guard_new(knowledge, error, [&] {
    const std::span<const char> checked = checked_list(text, size, "text");
    return parse_knowledge({checked.data(), checked.size()});
  });
}

int32_t causant_knowledge_require(causant_knowledge* knowledge, const char* cause,
                                  const char* effect, causant_error** error) {
  return guard(error, [&] {
    non_null(knowledge, "knowledge")
        ->knowledge.required.emplace(non_null(cause, "cause"), non_null(effect, "effect"));
  });
}

int32_t causant_knowledge_forbid(causant_knowledge* knowledge, const char* cause,
                                 const char* effect, causant_error** error) {
  return guard(error, [&] {
    non_null(knowledge, "knowledge")
        ->knowledge.forbidden.emplace(non_null(cause, "cause"), non_null(effect, "effect"));
  });
}

int32_t causant_knowledge_add_tier(causant_knowledge* knowledge, const char* const* names,
                                   int64_t count, int32_t sealed, causant_error** error) {
  return guard(error, [&] {
    non_null(knowledge, "knowledge")
        ->knowledge.tiers.push_back({checked_texts(names, count, "names"), sealed != 0});
  });
}

int32_t causant_knowledge_describe(const causant_knowledge* knowledge, causant_result** result,
                                   causant_error** error) {
  return guard_result(result, error,
                      [&] { return non_null(knowledge, "knowledge")->knowledge.describe(); });
}

int32_t causant_options_set_knowledge(causant_options* options, const char* key,
                                      const causant_knowledge* knowledge, causant_error** error) {
  return guard(error, [&] {
    non_null(options, "options")
        ->options.values.insert_or_assign(non_null(key, "key"),
                                          non_null(knowledge, "knowledge")->knowledge.as_option());
  });
}

void causant_knowledge_free(causant_knowledge* knowledge) { delete knowledge; }
