#include "causant/error.h"

#include <array>

#include "guard.hpp"

using causant::Status;

namespace {

// Short enough for the string's own storage, so that it needs no allocation.
causant_error* out_of_memory() {
  static causant_error error{Status::out_of_memory, "out of memory"};
  return &error;
}

std::int32_t report(Status status, const char* message, causant_error** error) noexcept {
  if (!error) return static_cast<std::int32_t>(status);
  try {
    *error = status == Status::out_of_memory ? out_of_memory() : new causant_error{status, message};
  } catch (const std::bad_alloc&) {
    *error = out_of_memory();
  }
  return causant_error_status(*error);
}

}  // namespace

std::int32_t causant::capi::report_current_exception(causant_error** error) noexcept {
  try {
    throw;
  } catch (const Error& failure) {
    return report(failure.status(), failure.what(), error);
  } catch (const std::bad_alloc&) {
    return report(Status::out_of_memory, "", error);
  } catch (const std::length_error&) {
    return report(Status::out_of_memory, "", error);
  } catch (const std::exception& failure) {
    return report(Status::internal, failure.what(), error);
  } catch (...) {
    return report(Status::internal, "an exception of unknown type", error);
  }
}

int32_t causant_error_status(const causant_error* error) {
  return error ? static_cast<int32_t>(error->status) : CAUSANT_OK;
}

const char* causant_error_message(const causant_error* error) {
  return error ? error->message.c_str() : "";
}

void causant_error_free(causant_error* error) {
  if (error && error->status != Status::out_of_memory) delete error;
}

const char* causant_status_name(int32_t status) {
  constexpr std::array kNames = {"ok",           "invalid_argument", "bad_data", "out_of_memory",
                                 "memory_limit", "cancelled",        "io",       "numerical",
                                 "internal"};
  return causant::capi::is_index(status, kNames.size()) ? kNames[status] : "unknown";
}
