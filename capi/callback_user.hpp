// The `user` pointer of a callback, shared by everything that holds the callback.
#pragma once

#include "causant/options.h"

namespace causant::capi {

class CallbackUser {
 public:
  explicit CallbackUser(void* user) : user_(user) {}
  CallbackUser(const CallbackUser&) = delete;
  CallbackUser& operator=(const CallbackUser&) = delete;
  ~CallbackUser() {
    if (release_) release_(user_);
  }

  void* get() const { return user_; }
  // Last in the call that hands it over, so that after a failure it is still the caller's.
  void own(causant_release release) { release_ = release; }

 private:
  void* user_;
  causant_release release_ = nullptr;
};

}  // namespace causant::capi
