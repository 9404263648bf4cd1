#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/conditional.hpp"
#include "jobs/sketch/measures.hpp"
#include "jobs/sketch/models.hpp"
#include "jobs/sketch/reading.hpp"
#include "jobs/sketch/searches.hpp"

namespace causant {

void list_sketch_methods(MethodEntries& entries) {
  entries.add("sketch_measure", sketches::sketch_measures());
  entries.add("sketch_conditional_test", sketches::sketch_tests());
  entries.add("sketch_two_sample_test", sketches::two_sample_methods());
  entries.add("sketch_search", sketches::sketch_searches());
  entries.add("sketch_transform", sketches::transform_methods());
  entries.add("sketch_predictor", sketches::predictor_methods());
  entries.add_call({"sketch", "Plans a sketch, and sums a table's rows under that plan.",
                    sketches::reading_options()});
  entries.add_call({"sketch_screen", "A screen from a sketch.", sketches::screen_options()});
  entries.add_call({"sketch_analyze", "The main job, from a sketch.", sketches::analyze_options()});
}

std::shared_ptr<const void> load_sketch(const SavedModel& saved) {
  return std::make_shared<const sketches::Sketch>(saved);
}

}  // namespace causant
