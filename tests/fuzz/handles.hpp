// Owners of C handles, and the one exception of the fuzz targets.
#pragma once

#include <causant/causant.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace fuzz {

// The library broke a promise.
struct Finding : std::logic_error {
  using std::logic_error::logic_error;
};

inline void expect(bool holds, const std::string& otherwise) {
  if (!holds) throw Finding(otherwise);
}

template <class Handle>
struct Noun {};

#define FUZZ_NOUN(noun)                                                            \
  template <>                                                                      \
  struct Noun<causant_##noun> {                                                    \
    static constexpr const char* kName = #noun;                                    \
    static void release(causant_##noun* handle) { causant_##noun##_free(handle); } \
  }
FUZZ_NOUN(buffer);
FUZZ_NOUN(cancel);
FUZZ_NOUN(classifier);
FUZZ_NOUN(data);
FUZZ_NOUN(density);
FUZZ_NOUN(error);
FUZZ_NOUN(graph);
FUZZ_NOUN(kernel);
FUZZ_NOUN(knowledge);
FUZZ_NOUN(model);
FUZZ_NOUN(monitor);
FUZZ_NOUN(options);
FUZZ_NOUN(predictor);
FUZZ_NOUN(reader);
FUZZ_NOUN(result);
FUZZ_NOUN(sem);
FUZZ_NOUN(sketch);
FUZZ_NOUN(transform);
#undef FUZZ_NOUN

// A call writes its handle to out().
template <class Handle>
class Owner {
 public:
  Owner() = default;
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner() { Noun<Handle>::release(handle_); }

  Handle** out() { return &handle_; }
  operator Handle*() const { return handle_; }

 private:
  Handle* handle_ = nullptr;
};

inline std::string text_of(const causant_buffer* buffer) {
  return {causant_buffer_data(buffer), static_cast<std::size_t>(causant_buffer_size(buffer))};
}

}  // namespace fuzz
