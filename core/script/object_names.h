#pragma once

#include "core/document/document.h"
#include "core/io/project/json.h"

#include <unordered_map>

namespace inbetween {

/// How a script names things: by what an artist would read, wherever that is sure to find them again, and else by id.
class ObjectNames {
public:
    /// Gives whether any name has changed. It costs only what has changed since the last document.
    bool follow(const Document& document);

    /// Null for the null id.
    Json referenceTo(ObjectId id) const;
    /// "Cube.position.y", or else the object's id and the rest in a list. The first component is named only if asked.
    Json addressOf(const Component& address, bool namesFirst = false) const;

private:
    struct Bearers {
        int all = 0;
        int spatial = 0;
    };

    bool isTaken(const std::string& name) const;

    IdMap<ObjectId, Object> objects_;
    std::unordered_map<std::string, Bearers> bearers_;
};

} // namespace inbetween
