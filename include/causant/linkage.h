/** @file
 *  How the functions are linked. The headers are C89 plus <stdint.h>.
 */
#ifndef CAUSANT_LINKAGE_H
#define CAUSANT_LINKAGE_H

#include <stdint.h>

#ifdef __GNUC__
#define CAUSANT_API __attribute__((visibility("default")))
#else
#define CAUSANT_API
#endif

#ifdef __cplusplus
#define CAUSANT_BEGIN extern "C" {
#define CAUSANT_END }
#else
#define CAUSANT_BEGIN
#define CAUSANT_END
#endif

#endif
