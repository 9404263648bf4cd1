#include "causant/buffer.h"

#include "handles.hpp"

const char* causant_buffer_data(const causant_buffer* buffer) {
  return buffer ? buffer->bytes.c_str() : "";
}

int64_t causant_buffer_size(const causant_buffer* buffer) {
  return buffer ? buffer->bytes.size() : 0;
}

void causant_buffer_free(causant_buffer* buffer) { delete buffer; }
