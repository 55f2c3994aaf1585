#pragma once

#include "core/commands/framework/draft.h"
#include "core/image/footage.h"

namespace inbetween {

struct AddCamera {
    Vec3 position{0, 1.5F, 6};
    Quat rotation = Quat::Identity();

    void run(Draft& draft) const;
};

struct AddImagePlane {
    std::string file{};
    Shared<Footage> footage{}; ///< If it has been read already.

    void run(Draft& draft) const;
};

struct ImportScene {
    std::string file{};
    float unit = 1; ///< These two are as a `SourceSpace` has them.
    int up = 1;
    std::optional<Document> scene{}; ///< If it has been read and converted already.

    void run(Draft& draft) const;
};

struct RenameObject {
    ObjectId object{};
    std::string name{};

    void run(Draft& draft) const;
};

struct SetParent {
    ObjectList children{};
    ObjectId parent{};

    void run(Draft& draft) const;
};

struct SetVisible {
    ObjectList targets{};
    bool visible = true;

    void run(Draft& draft) const;
};

struct SetLocked {
    ObjectList targets{};
    bool locked = true;

    void run(Draft& draft) const;
};

} // namespace inbetween
