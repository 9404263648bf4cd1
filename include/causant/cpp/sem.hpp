// Structural equation models (sem.h).
#pragma once

#include "causant/cpp/graph.hpp"
#include "causant/cpp/model.hpp"

namespace causant {
inline namespace cpp17 {

class Sem : public detail::Saveable<Sem, causant_sem, causant_sem_free, causant_sem_describe,
                                    causant_sem_save, causant_sem_to_bytes, causant_model_sem> {
 public:
  using Saveable::Saveable;
  static Sem parse(const std::string& equations) {
    return detail::make<Sem>(causant_sem_parse, equations);
  }
  static Sem create(const std::string& method = {}, const Options& options = {}) {
    return detail::make<Sem>(causant_sem_create, detail::or_null(method), options);
  }
  static Sem fit(const Data& data, const std::string& method = {}, const Options& options = {}) {
    return detail::make<Sem>(causant_sem_fit, data, detail::or_null(method), options);
  }

  Sem intervene(const std::string& equations) const {
    return detail::make<Sem>(causant_sem_intervene, *this, equations);
  }
  Data sample(std::int64_t rows, const Options& options = {}) const {
    return detail::make<Data>(causant_sem_sample, *this, rows, options);
  }
  Data counterfactual(const Data& data, const Options& options) const {
    return detail::make<Data>(causant_sem_counterfactual, *this, data, options);
  }
  Graph graph() const { return detail::make<Graph>(causant_sem_graph, *this); }
  std::string summary() const { return detail::buffer_of(causant_sem_summary, *this); }
};

}  // namespace cpp17
}  // namespace causant
