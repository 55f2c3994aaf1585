#pragma once

#include "ui/viewport/drawing/drawing.h"
#include "ui/viewport/drawing/instances.h"
#include "ui/viewport/drawing/textures.h"

namespace inbetween {

/// A rectangle of the view that one stage's shader fills. At first it is all of it.
class Sheet : public Instances {
public:
    Sheet(Stages& stages, Stage stage);
};

/// What is drawn from the whole view and not mesh by mesh: the sky, a plate, contact shadows, depth of field and the
/// toon look's outline. Each costs nothing while the drawing has no use for it.
class ScreenEffects {
public:
    explicit ScreenEffects(Stages& stages) : stages_(&stages) {}

    /// What a drawing's materials ask of it.
    struct Needs {
        bool ink = false;
        bool echo = false;
    };
    /// Whether it is smooth enough to reflect what is in the view.
    static bool mirrors(const Material& material);
    static Needs needsOf(const Drawing& drawing);

    /// `plate` is null if the drawing has none.
    void show(const Drawing& drawing, const Needs& needs, const Textures::Handle& plate);

private:
    void keep(Stage stage, bool isShown);
    void loadPanorama(const std::shared_ptr<const Panorama>& panorama);

    Stages* stages_;
    std::map<Stage, Sheet> sheets_;
    std::shared_ptr<const Panorama> panorama_; ///< Holding it keeps it decoded for the next drawing.
    std::array<Textures::Handle, 2> panoramaMaps_;
};

} // namespace inbetween
