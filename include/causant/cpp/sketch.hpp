// Sums over rows, for data past memory (sketch.h).
#pragma once

#include "causant/cpp/graph.hpp"
#include "causant/cpp/predictor.hpp"
#include "causant/cpp/transform.hpp"

namespace causant {
inline namespace cpp17 {

class Sketch
    : public detail::Saveable<Sketch, causant_sketch, causant_sketch_free, causant_sketch_describe,
                              causant_sketch_save, causant_sketch_to_bytes, causant_model_sketch> {
 public:
  using Saveable::Saveable;
  static Sketch plan(const Data& pilot, const Options& options = {}) {
    return detail::make<Sketch>(causant_sketch_plan, pilot, options);
  }
  static Sketch read(Reader& reader, const Sketch* plan = nullptr, const Options& options = {}) {
    return detail::make<Sketch>(causant_sketch_read, reader.get(), detail::or_null(plan), options);
  }
  // One of no rows, with the same plan.
  [[nodiscard]] Sketch empty() const { return detail::make<Sketch>(causant_sketch_empty, *this); }
  Sketch copy() const { return detail::make<Sketch>(causant_sketch_copy, *this); }

  Sketch& add(const Data& batch, const Options& options = {}) {
    detail::call(causant_sketch_add, get(), batch, options);
    return *this;
  }
  Sketch& merge(const Sketch& other) {
    detail::call(causant_sketch_merge, get(), other);
    return *this;
  }

  std::int64_t row_count() const noexcept { return causant_sketch_row_count(get()); }
  Result moments() const { return detail::make<Result>(causant_sketch_moments, *this); }
  Result measure(const Texts& x, const Texts& y, const Texts& given = {},
                 const std::string& method = {}, const Options& options = {}) const {
    return relate(causant_sketch_measure, x, y, given, method, options);
  }
  Result test(const Texts& x, const Texts& y, const Texts& given = {},
              const std::string& method = {}, const Options& options = {}) const {
    return relate(causant_sketch_test, x, y, given, method, options);
  }
  Result screen(const std::string& method = {}, const Options& options = {}) const {
    return detail::make<Result>(causant_sketch_screen, *this, detail::or_null(method), options);
  }
  Result two_sample(const Sketch& other, const std::string& method = {},
                    const Options& options = {}) const {
    return detail::make<Result>(causant_sketch_two_sample, *this, other, detail::or_null(method),
                                options);
  }
  Graph discover(const std::string& method = {}, const Options& options = {}) const {
    return detail::make<Graph>(causant_sketch_discover, *this, detail::or_null(method), options);
  }
  Result analyze(const Options& options = {}) const {
    return detail::make<Result>(causant_sketch_analyze, *this, options);
  }
  Transform transform(const std::string& method = {}, const Options& options = {}) const {
    return detail::make<Transform>(causant_sketch_transform, *this, detail::or_null(method),
                                   options);
  }
  Predictor predictor(const std::string& method = {}, const Options& options = {}) const {
    return detail::make<Predictor>(causant_sketch_predictor, *this, detail::or_null(method),
                                   options);
  }

 private:
  Result relate(decltype(&causant_sketch_test) function, const Texts& x, const Texts& y,
                const Texts& given, const std::string& method, const Options& options) const {
    return detail::make<Result>(function, *this, detail::c_texts(x).data(), x.size(),
                                detail::c_texts(y).data(), y.size(), detail::c_texts(given).data(),
                                given.size(), detail::or_null(method), options);
  }
};

}  // namespace cpp17
}  // namespace causant
