#include "causal/direction/automatic.hpp"
namespace causant::direction {
DirectionMethod automatic_method() { return {{"auto", "", {}}, nullptr}; }
}  // namespace causant::direction
