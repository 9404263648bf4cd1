// The classifiers inside the library, and the direction methods that are classifiers.
#pragma once

#include "causal/direction/learned/classifier.hpp"

namespace causant::direction {

// "evidence", "rcc", "ncc", "time" or "rcc_graph". Each is decoded on first use, and then kept.
ClassifierPtr pretrained(std::string_view name);

// The classifier in the file that the option `model` names, or else the pretrained one.
OptionSpec model_option();
ClassifierPtr chosen_classifier(const Settings& settings, std::string_view pretrained_name);

Finder finder_of(ClassifierPtr classifier);

DirectionMethod evidence_method();
DirectionMethod rcc_method();
DirectionMethod ncc_method();

}  // namespace causant::direction
