#include "causal/sem/effect.hpp"
#include "causal/sem/making.hpp"
#include "causal/sem/simulation.hpp"
#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"

namespace causant {

void list_sem_methods(MethodEntries& entries) {
  entries.add("effect", sem::estimators());
  entries.add("sem", sem::fit_methods());
  entries.add("created_sem", sem::create_methods());
  entries.add_call(
      {"adjustment", "Finds or checks sets to adjust for.", sem::adjustment_options()});
  entries.add_call({"effect", "Estimates the average effect of x on y.", sem::effect_options()});
  entries.add_call({"sem_sample", "Draws rows from a causal model.", sem::sample_options()});
  entries.add_call({"counterfactual", "What rows would have been under an intervention.",
                    sem::counterfactual_options()});
}

std::shared_ptr<const void> load_sem(const SavedModel& saved) {
  return std::make_shared<const sem::Model>(sem::load(saved));
}

}  // namespace causant
