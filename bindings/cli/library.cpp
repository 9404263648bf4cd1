#include "library.hpp"

namespace cli {
namespace {

template <class Number, class Function>
std::vector<double> numbers(Function read, const causant_result* result, const std::string& key) {
  const Number* values = nullptr;
  int64_t count = 0;
  call(read, result, key.c_str(), &values, &count);
  return {values, values + count};
}

}  // namespace

Texts Result::keys() const {
  Texts keys;
  while (const char* key = causant_result_key(handle(), keys.size())) keys.emplace_back(key);
  return keys;
}

bool Result::has(const std::string& key) const {
  int32_t type = 0;
  return causant_result_type(handle(), key.c_str(), &type, nullptr) == CAUSANT_OK;
}

int32_t Result::type(const std::string& key) const {
  return get<int32_t>(causant_result_type, handle(), key.c_str());
}

std::size_t Result::rows(const std::string& key) const {
  int64_t rows = 0;
  call(causant_result_shape, handle(), key.c_str(), &rows, nullptr);
  return rows;
}

int64_t Result::integer(const std::string& key) const {
  return get<int64_t>(causant_result_integer, handle(), key.c_str());
}

double Result::real(const std::string& key) const {
  return get<double>(causant_result_real, handle(), key.c_str());
}

std::string Result::text(const std::string& key) const {
  return get<const char*>(causant_result_text, handle(), key.c_str());
}

std::vector<double> Result::reals(const std::string& key) const {
  return type(key) == CAUSANT_TYPE_INTEGERS
             ? numbers<int64_t>(causant_result_integers, handle(), key)
             : numbers<double>(causant_result_reals, handle(), key);
}

Texts Result::texts(const std::string& key) const {
  Texts texts(rows(key));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i] = get<const char*>(causant_result_text_at, handle(), key.c_str(), i);
  }
  return texts;
}

Result Result::inner(const std::string& key) const {
  return of(causant_result_inner, handle(), key.c_str());
}

Texts Result::warnings() const {
  Texts warnings;
  while (const char* warning = causant_result_warning(handle(), warnings.size())) {
    warnings.emplace_back(warning);
  }
  return warnings;
}

std::string Result::json() const { return buffer_text(causant_result_to_json, handle()) + "\n"; }

}  // namespace cli
