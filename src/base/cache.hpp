// Values computed once and shared between threads, the least recently used evicted by bytes.
#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace causant {

// A Value has `bytes()`. The newest value is kept even when it alone exceeds the budget, and an
// evicted one lives for as long as a caller holds it.
template <class Key, class Value>
class Cache {
 public:
  explicit Cache(double budget_bytes) : budget_(budget_bytes) {}

  // The value for `key`, from make() if it is not held. Other threads that want it meanwhile wait.
  // make() runs with no lock held and may ask for other keys; if it throws, nothing is kept.
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) const {
    if (auto held = find_or_reserve(key)) return held;
    Reservation reservation{*this, key, nullptr};
    reservation.value = std::make_shared<const Value>(make());
    return reservation.value;
  }

 private:
  struct Entry {
    std::shared_ptr<const Value> value;  // Null while it is being made.
    double bytes = 0;
    typename std::list<Key>::iterator use;
  };

  // Ends a reservation however make() ends.
  struct Reservation {
    const Cache& cache;
    const Key& key;
    std::shared_ptr<const Value> value;
    ~Reservation() { cache.settle(key, value); }
  };

  std::shared_ptr<const Value> find_or_reserve(const Key& key) const {
    std::unique_lock lock(mutex_);
    for (auto found = entries_.find(key); found != entries_.end(); found = entries_.find(key)) {
      if (found->second.value) {
        by_use_.splice(by_use_.end(), by_use_, found->second.use);
        return found->second.value;
      }
      settled_.wait(lock);
    }
    // Everything is allocated here, so that settle() cannot throw.
    std::list<Key> use{key};
    entries_[key].use = use.begin();
    reserved_.splice(reserved_.end(), use);
    return nullptr;
  }

  void settle(const Key& key, const std::shared_ptr<const Value>& value) const noexcept {
    const std::lock_guard lock(mutex_);
    const auto entry = entries_.find(key);
    if (value) {
      entry->second.value = value;
      entry->second.bytes = value->bytes();
      held_bytes_ += entry->second.bytes;
      by_use_.splice(by_use_.end(), reserved_, entry->second.use);
    } else {
      reserved_.erase(entry->second.use);
      entries_.erase(entry);
    }
    while (held_bytes_ > budget_ && by_use_.size() > 1) {
      const auto oldest = entries_.find(by_use_.front());
      held_bytes_ -= oldest->second.bytes;
      entries_.erase(oldest);
      by_use_.pop_front();
    }
    settled_.notify_all();
  }

  double budget_;
  mutable std::mutex mutex_;
  mutable std::condition_variable settled_;
  mutable std::map<Key, Entry> entries_;
  mutable std::list<Key> by_use_;  // Oldest first.
  mutable std::list<Key> reserved_;
  mutable double held_bytes_ = 0;
};

}  // namespace causant
