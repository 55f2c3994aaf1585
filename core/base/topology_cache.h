#pragma once

#include "core/base/memo.h"
#include "core/base/revision_cache.h"

#include <memory>

namespace inbetween {

/// A `RevisionCache` for results of any type, such as a refined topology. Owners that ask for the same thing share it.
/// One thread uses a TopologyCache at a time.
class TopologyCache {
public:
    /// `inputs` must tell apart all the kinds of result that are kept.
    template <class Make>
    auto get(const Fingerprint& inputs, Make&& make) {
        using Result = const std::invoke_result_t<Make>;
        return std::static_pointer_cast<Result>(entries_.get(inputs.bytes(), [&] {
            std::shared_ptr<const void> result = borrow(inputs);
            if (!result) {
                result = std::make_shared<Result>(make());
                lend(inputs, result);
            }
            return result;
        }));
    }

    /// Lets go of what has not been asked for since the last sweep.
    void sweep() { entries_.sweep(); }

private:
    static std::shared_ptr<const void> borrow(const Fingerprint& inputs);
    static void lend(const Fingerprint& inputs, const std::shared_ptr<const void>& result);

    RevisionCache<std::shared_ptr<const void>, std::string> entries_;
};

} // namespace inbetween
