#pragma once

#include "ui/state/session.h"

namespace inbetween {

struct ListedTrack {
    const Channel* channel;
    const Track* track;
};

struct ChannelRow {
    enum class Kind : std::uint8_t { Summary, Object, Track, Component };

    Kind kind;
    Component address{};                   ///< As much of it as the kind has.
    std::span<const ListedTrack> tracks{}; ///< All that it sums up.
    std::optional<bool> open{};            ///< Nothing for a row with none under it.

    /// Calls `visit(channel, track, component)`.
    template <class Visit>
    void forEachCurve(Visit&& visit) const {
        for (const auto& [channel, track] : tracks) {
            for (int component = 0; component < track->shownComponents(); ++component) {
                if (kind != Kind::Component || component == address.index) {
                    visit(*channel, *track, component);
                }
            }
        }
    }

    /// Its keys from one time to another.
    KeySelection keysBetween(double from, double to) const;
    KeySelection keys() const { return keysBetween(-HUGE_VAL, HUGE_VAL); }
};

/// The tree of what is animated, for the timeline and the curve editor. It lists the selection with what lies under it
/// and its materials, or everything when nothing is selected. Rows last until `changed` is next sent.
class ChannelList : public QObject {
    Q_OBJECT

public:
    explicit ChannelList(Session& session);

    /// The summary is first, and is always there.
    const std::vector<ChannelRow>& rows() const { return rows_; }
    const ChannelRow& summary() const { return rows_.front(); }
    QString labelOf(const ChannelRow& row) const;
    void toggleOpen(const ChannelRow& row);
    /// Keeps the objects and channels whose names hold the text.
    void search(const QString& text);

signals:
    void changed();

private:
    ObjectIds listedObjects() const;
    void addRows(std::span<const ListedTrack> tracks, bool openAtFirst);
    void rebuild();

    Session* session_;
    Layer layer_; ///< Keeps alive what the rows point to.
    std::vector<ListedTrack> tracks_;
    std::vector<ChannelRow> rows_;
    std::map<Channel, bool> opened_;
    QString search_;
};

} // namespace inbetween
