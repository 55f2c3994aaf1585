#pragma once

#include "core/base/revision_cache.h"
#include "ui/curves/plot.h"
#include "ui/state/workspace.h"

namespace inbetween {

/// The curves that the editor shows: those under the picked rows, and any that has a selected key.
class PlottedCurves : public QObject {
public:
    explicit PlottedCurves(Workspace& workspace);

    /// They last until the session or the channel list next changes.
    std::span<const PlottedCurve> all();
    /// Around the chosen keys.
    const PlotBox& chosenBounds();
    /// The same curves as another layer has them, where they differ.
    std::vector<PlottedCurve> differingIn(const Layer& other);

    /// Each curve is then stretched to run from -1 to 1, as it was before any drag.
    bool normalised() const { return normalised_; }
    void setNormalised(bool normalised);

private:
    const Track& readableOf(const Track& track, Revision revision);
    Fit fitOf(const ListedTrack& listed, int component);
    void rebuild();

    Workspace* workspace_;
    bool normalised_ = false;
    bool stale_ = true;
    std::vector<PlottedCurve> curves_;
    std::optional<PlotBox> chosenBounds_;
    RevisionCache<Track> angles_;
};

} // namespace inbetween
