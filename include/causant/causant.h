/** @file
 *  The whole C interface.
 *
 *  @mainpage Causant's C interface
 *  Include <causant/causant.h>, and link with -lcausant. Make a table (data.h, reader.h), pass it
 *  with its options (options.h) to a call (dependence.h, direction.h, graph.h, analyze.h), and read
 *  the result (result.h). error.h says how calls fail, and arrays.h has forms that need no handles.
 */
#ifndef CAUSANT_CAUSANT_H
#define CAUSANT_CAUSANT_H

#include "causant/analyze.h"
#include "causant/arrays.h"
#include "causant/buffer.h"
#include "causant/cancel.h"
#include "causant/classifier.h"
#include "causant/data.h"
#include "causant/density.h"
#include "causant/dependence.h"
#include "causant/direction.h"
#include "causant/effect.h"
#include "causant/error.h"
#include "causant/graph.h"
#include "causant/graph_tools.h"
#include "causant/graph_trust.h"
#include "causant/kernel.h"
#include "causant/knowledge.h"
#include "causant/library.h"
#include "causant/model.h"
#include "causant/monitor.h"
#include "causant/options.h"
#include "causant/predictor.h"
#include "causant/reader.h"
#include "causant/result.h"
#include "causant/samples.h"
#include "causant/sem.h"
#include "causant/series.h"
#include "causant/sketch.h"
#include "causant/transform.h"

#endif
