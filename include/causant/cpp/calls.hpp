// The calls on tables (analyze.h, dependence.h, samples.h, direction.h, series.h and more).
#pragma once

#include "causant/cpp/graph.hpp"

namespace causant {
inline namespace cpp17 {

// The main job. Graph::from_result gives its graph.
inline Result analyze(const Data& data, const Options& options = {}) {
  return detail::make<Result>(causant_data_analyze, data, options);
}

inline Result measure(const Data& x, const Data& y, const std::string& method = {},
                      const Options& options = {}) {
  return detail::make<Result>(causant_dependence_measure, x, y, nullptr, detail::or_null(method),
                              options);
}
inline Result measure(const Data& x, const Data& y, const Data& given,
                      const std::string& method = {}, const Options& options = {}) {
  return detail::make<Result>(causant_dependence_measure, x, y, given, detail::or_null(method),
                              options);
}
inline Result test(const Data& x, const Data& y, const std::string& method = {},
                   const Options& options = {}) {
  return detail::make<Result>(causant_dependence_test, x, y, nullptr, detail::or_null(method),
                              options);
}
inline Result test(const Data& x, const Data& y, const Data& given, const std::string& method = {},
                   const Options& options = {}) {
  return detail::make<Result>(causant_dependence_test, x, y, given, detail::or_null(method),
                              options);
}
inline Result interval(const Data& x, const Data& y, const std::string& method = {},
                       const Options& options = {}) {
  return detail::make<Result>(causant_dependence_interval, x, y, nullptr, detail::or_null(method),
                              options);
}
inline Result interval(const Data& x, const Data& y, const Data& given,
                       const std::string& method = {}, const Options& options = {}) {
  return detail::make<Result>(causant_dependence_interval, x, y, given, detail::or_null(method),
                              options);
}
inline Result screen(const Data& data, const std::string& method = {},
                     const Options& options = {}) {
  return detail::make<Result>(causant_dependence_screen, data, detail::or_null(method), options);
}
inline Result select(const Data& data, const std::string& method = {},
                     const Options& options = {}) {
  return detail::make<Result>(causant_dependence_select, data, detail::or_null(method), options);
}
inline Result joint(const Tables& variables, const std::string& method = {},
                    const Options& options = {}) {
  return detail::make<Result>(causant_dependence_joint, variables.data(), variables.size(),
                              detail::or_null(method), options);
}

// Of two samples or more.
inline Result two_sample(const Tables& samples, const std::string& method = {},
                         const Options& options = {}) {
  return detail::make<Result>(causant_samples_test, samples.data(), samples.size(),
                              detail::or_null(method), options);
}
inline Result witness(const Tables& samples, const Data* at = nullptr,
                      const std::string& method = {}, const Options& options = {}) {
  return detail::make<Result>(causant_samples_witness, samples.data(), samples.size(),
                              detail::or_null(at), detail::or_null(method), options);
}

inline Result direction(const Data& x, const Data& y, const std::string& method = {},
                        const Options& options = {}) {
  return detail::make<Result>(causant_direction_pair, x, y, detail::or_null(method), options);
}
inline Result direction_pairs(const Tables& pairs, const std::string& method = {},
                              const Options& options = {}) {
  return detail::make<Result>(causant_direction_pairs, pairs.data(), pairs.size(),
                              detail::or_null(method), options);
}
inline Result direction_table(const Data& data, const std::string& method = {},
                              const Options& options = {}) {
  return detail::make<Result>(causant_direction_table, data, detail::or_null(method), options);
}
inline Result direction_time(const Data& series, const std::string& method = {},
                             const Options& options = {}) {
  return detail::make<Result>(causant_direction_time, series, detail::or_null(method), options);
}
inline Data generate_pair(const std::string& recipe = {}, const Options& options = {}) {
  return detail::make<Data>(causant_direction_generate, detail::or_null(recipe), options);
}

inline Graph discover(const Data& data, const std::string& method = {},
                      const Options& options = {}) {
  return detail::make<Graph>(causant_graph_discover, data, detail::or_null(method), options);
}
inline Result bootstrap(const Data& data, const std::string& method = {},
                        const Options& options = {}) {
  return detail::make<Result>(causant_graph_bootstrap, data, detail::or_null(method), options);
}
inline Result effect(const Data& data, const std::string& x, const std::string& y,
                     const std::string& method = {}, const Options& options = {}) {
  return detail::make<Result>(causant_effect_estimate, data, x, y, detail::or_null(method),
                              options);
}

inline Result granger(const Data& cause, const Data& effect, const Data* given = nullptr,
                      const Data* index = nullptr, const std::string& method = {},
                      const Options& options = {}) {
  return detail::make<Result>(causant_series_granger, cause, effect, detail::or_null(given),
                              detail::or_null(index), detail::or_null(method), options);
}
inline Result series_test(const Data& x, const Data& y, const Data* index = nullptr,
                          const std::string& method = {}, const Options& options = {}) {
  return detail::make<Result>(causant_series_test, x, y, detail::or_null(index),
                              detail::or_null(method), options);
}

}  // namespace cpp17
}  // namespace causant
