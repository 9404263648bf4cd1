/** @file
 *  What is known of a graph beforehand. Every search obeys it, or refuses it by name.
 *
 *  It speaks of columns by name, so it is checked when a search meets a table: an unknown name or a
 *  contradiction is then CAUSANT_INVALID_ARGUMENT.
 */
#ifndef CAUSANT_KNOWLEDGE_H
#define CAUSANT_KNOWLEDGE_H

#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** Required edges, forbidden edges and tiers. One thread at a time may change it. */
typedef struct causant_knowledge causant_knowledge;

/** Makes knowledge that says nothing.
 *  @gives{knowledge} @any_thread */
CAUSANT_API int32_t causant_knowledge_create(causant_knowledge** knowledge, causant_error** error);
/** Reads a knowledge file in Tetrad's format.
 *  @gives{knowledge} @any_thread */
CAUSANT_API int32_t causant_knowledge_read(const char* path, causant_knowledge** knowledge,
                                           causant_error** error);
/** The same from the file's text.
 *  @gives{knowledge} @any_thread */
CAUSANT_API int32_t causant_knowledge_parse(const char* text, int64_t size,
                                            causant_knowledge** knowledge, causant_error** error);

/** Says that `cause` is a direct cause of `effect`.
 *  @keeps_nothing @changes{knowledge} */
CAUSANT_API int32_t causant_knowledge_require(causant_knowledge* knowledge, const char* cause,
                                              const char* effect, causant_error** error);
/** Says that it is not. Forbid both directions to forbid the edge.
 *  @keeps_nothing @changes{knowledge} */
CAUSANT_API int32_t causant_knowledge_forbid(causant_knowledge* knowledge, const char* cause,
                                             const char* effect, causant_error** error);
/** Adds a tier after the others: none of its columns causes one of an earlier tier. If `sealed` is
 *  not 0, there are also no edges inside it.
 *  @keeps_nothing @changes{knowledge} */
CAUSANT_API int32_t causant_knowledge_add_tier(causant_knowledge* knowledge,
                                               const char* const* names, int64_t count,
                                               int32_t sealed, causant_error** error);

/** Gives the tables `required` and `forbidden` (`from`, `to`) and `tiers` (`name`, `tier` from 0,
 *  and the flags `sealed` and `causes_next_only`).
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_knowledge_describe(const causant_knowledge* knowledge,
                                               causant_result** result, causant_error** error);
/** Sets an option, usually "knowledge", to a copy of the knowledge as it is now.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_knowledge(causant_options* options, const char* key,
                                                  const causant_knowledge* knowledge,
                                                  causant_error** error);
/** Frees knowledge.
 *  @frees */
CAUSANT_API void causant_knowledge_free(causant_knowledge* knowledge);

CAUSANT_END

#endif
