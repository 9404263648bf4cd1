// The C++17 interface: headers alone, over the C ABI. Handles own what they hold and can only be
// moved; failures are causant::Error. The C header of each name documents the calls and their keys.
// An empty `method` or `operation` is the default one.
#pragma once

#include "causant/cpp/calls.hpp"
#include "causant/cpp/classifier.hpp"
#include "causant/cpp/density.hpp"
#include "causant/cpp/kernel.hpp"
#include "causant/cpp/knowledge.hpp"
#include "causant/cpp/monitor.hpp"
#include "causant/cpp/sem.hpp"
#include "causant/cpp/sketch.hpp"
