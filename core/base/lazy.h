#pragma once

#include <memory>
#include <mutex>

namespace inbetween {

/// A result that is worked out when it is first needed, by any thread. Copies share it. It has no key and is never
/// evicted: it lives inside the value that it is derived from, so reading it takes no lock or lookup.
template <class T>
class Lazy {
public:
    Lazy() = default;
    // A move would leave nothing to share.
    Lazy(const Lazy&) = default;
    Lazy& operator=(const Lazy&) = default;

    /// `make` must not start parallel work, which could come back to wait here for itself.
    template <class Make>
    const T& get(Make&& make) const {
        std::call_once(state_->once, [&] { state_->result = std::make_shared<const T>(make()); });
        return *state_->result;
    }

private:
    struct State {
        std::once_flag once;
        std::shared_ptr<const T> result;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

} // namespace inbetween
