// Living with a private OpenBLAS inside someone else's process.
#pragma once

#include <string>

namespace causant {

// Hold one around each BLAS or LAPACK call. OpenBLAS maps 128 MB for each concurrent caller and
// retries for ever if it cannot, so this throws std::bad_alloc first when there is no room.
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
