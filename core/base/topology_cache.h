#pragma once

#include "core/base/memo.h"

#include <map>
#include <memory>

namespace inbetween {

/// Holds what one owner has worked out, such as a refined topology, for as long as it goes on asking for it. Owners
/// that ask for the same thing share it. One thread uses a TopologyCache at a time.
class TopologyCache {
public:
    /// `inputs` must tell apart all the kinds of result that are kept.
    template <class Make>
    auto get(const Fingerprint& inputs, Make&& make) {
        using Result = const std::invoke_result_t<Make>;
        Entry& entry = entries_[inputs.bytes()];
        entry.used = true;
        entry.result = entry.result ? entry.result : borrow(inputs);
        if (!entry.result) {
            entry.result = std::make_shared<Result>(make());
            lend(inputs, entry.result);
        }
        return std::static_pointer_cast<Result>(entry.result);
    }

    /// Lets go of what has not been asked for since the last sweep.
    void sweep();

private:
    struct Entry {
        std::shared_ptr<const void> result;
        bool used = false;
    };

    static std::shared_ptr<const void> borrow(const Fingerprint& inputs);
    static void lend(const Fingerprint& inputs, const std::shared_ptr<const void>& result);

    std::map<std::string, Entry> entries_;
};

} // namespace inbetween
