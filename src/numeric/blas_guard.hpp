// Living with a private OpenBLAS inside someone else's process.
#pragma once

#include <string>

namespace causant {

// Hold one, and only one, around each BLAS or LAPACK call. OpenBLAS maps 128 MB for each concurrent
// caller and retries for ever if it cannot. With no room for another, this waits for its turn; with
// room for none, it throws std::bad_alloc.
class BlasCall {
 public:
  BlasCall();
  BlasCall(const BlasCall&) = delete;
  BlasCall& operator=(const BlasCall&) = delete;
  ~BlasCall();
};

// OpenBLAS's version and the kernels that it chose for this processor.
std::string blas_description();

}  // namespace causant
