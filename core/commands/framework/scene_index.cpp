#include "core/commands/framework/scene_index.h"

#include <algorithm>
#include <tuple>

namespace inbetween {

bool SceneIndex::follow(const Document& document) {
    bool hierarchy = false;
    bool features = false;
    document.objects.forEachChangeSince(document_.objects, [&](ObjectId, const Object* then, const Object* now) {
        hierarchy = hierarchy || !then || !now ||
                    std::tie(then->parent, then->kind, then->name) != std::tie(now->parent, now->kind, now->name);
        features = features || hierarchy ||
                   !std::ranges::equal(then->features, now->features, [](const Feature& a, const Feature& b) {
                       return a.id == b.id && (a.settings == b.settings || a.settings.as<Transform>());
                   });
    });
    document_ = document;
    if (hierarchy) {
        children_ = childrenByParent(document);
        kinds_ = {};
        for (const auto& [id, object] : document.objects) {
            kinds_.at(static_cast<std::size_t>(object.kind)).push_back(id);
        }
    }
    if (features) {
        rootJoints_.clear();
        chains_.clear();
    }
    return hierarchy;
}

ObjectId SceneIndex::rootJoint(ObjectId object) const {
    return rootJoints_.contains(object) ? rootJoints_[object] : rootJoints_[object] = rootJointOf(document_, object);
}

const std::vector<IkChain>& SceneIndex::chains(ObjectId object) const {
    return chains_.contains(object) ? chains_[object] : chains_[object] = chainsAmong(document_, {&object, 1});
}

} // namespace inbetween
