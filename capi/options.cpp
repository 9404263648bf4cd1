#include "causant/options.h"

#include "callback_user.hpp"
#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

template <class Make>
int32_t set(causant_options* options, const char* key, causant_error** error, const Make& make) {
  return guard(error, [&] {
    non_null(options, "options")->options.values.insert_or_assign(non_null(key, "key"), make());
  });
}

template <class T>
std::vector<T> copied(const T* values, int64_t count) {
  const std::span<const T> list = checked_list(values, count, "values");
  return {list.begin(), list.end()};
}

}  // namespace

int32_t causant_options_create(causant_options** options, causant_error** error) {
  return guard_new(options, error, [] { return Options(); });
}

int32_t causant_options_set_integer(causant_options* options, const char* key, int64_t value,
                                    causant_error** error) {
  return set(options, key, error, [&] { return value; });
}

int32_t causant_options_set_real(causant_options* options, const char* key, double value,
                                 causant_error** error) {
  return set(options, key, error, [&] { return value; });
}

int32_t causant_options_set_text(causant_options* options, const char* key, const char* value,
                                 causant_error** error) {
  return set(options, key, error, [&] { return std::string(non_null(value, "value")); });
}

int32_t causant_options_set_integers(causant_options* options, const char* key,
                                     const int64_t* values, int64_t count, causant_error** error) {
  return set(options, key, error, [&] { return copied(values, count); });
}

int32_t causant_options_set_reals(causant_options* options, const char* key, const double* values,
                                  int64_t count, causant_error** error) {
  return set(options, key, error, [&] { return copied(values, count); });
}

int32_t causant_options_set_texts(causant_options* options, const char* key,
                                  const char* const* values, int64_t count, causant_error** error) {
  return set(options, key, error, [&] { return checked_texts(values, count, "values"); });
}

int32_t causant_options_parse(causant_options* options, const char* text, causant_error** error) {
  return guard(error,
               [&] { non_null(options, "options")->options.add_text(non_null(text, "text")); });
}

int32_t causant_options_set_cancel(causant_options* options, const causant_cancel* cancel,
                                   causant_error** error) {
  return guard(error, [&] {
    non_null(options, "options")->options.cancel = cancel ? cancel->token : nullptr;
  });
}

int32_t causant_options_set_progress(causant_options* options, causant_progress callback,
                                     void* user, causant_release release, causant_error** error) {
  return guard(error, [&] {
    const auto shared = std::make_shared<CallbackUser>(user);
    Progress progress;
    if (callback) {
      progress = [callback, shared](const char* stage, double fraction) {
        const DefaultFloatingPoint restored_afterwards;
        return callback(shared->get(), stage, fraction) == 0;
      };
    }
    non_null(options, "options")->options.progress = std::move(progress);
    shared->own(release);
  });
}

void causant_options_free(causant_options* options) { delete options; }
