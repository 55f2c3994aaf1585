#include "core/document/link.h"

#include <algorithm>

namespace inbetween {

bool ObjectEdit::overridesAnything() const {
    return isRemoved || name || parent || locked || offset || isReordered ||
           std::ranges::any_of(features, [](const FeatureEdit& own) {
               return own.origin != FeatureEdit::Origin::Linked || !own.overridden.empty();
           });
}

} // namespace inbetween
