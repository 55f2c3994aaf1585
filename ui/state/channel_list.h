#pragma once

#include "ui/session/editor_session.h"

namespace inbetween {

struct ListedTrack {
    const Channel* channel;
    const Track* track;
    const Property* property;
    Revision revision;
    ObjectId row; ///< The object that it is listed under. An IK blend is listed under its control.
};

struct ChannelRow {
    enum class Kind : std::uint8_t { Summary, Character, Region, Object, Track, Component };

    Kind kind;
    Component address{};                   ///< As much of it as the kind has. A character's is its root joint.
    std::span<const ListedTrack> tracks{}; ///< All that it sums up.
    std::optional<bool> open{};            ///< Nothing for a row with none under it.

    int depth = 0;

    /// Calls `visit(channel, track, component)`.
    template <class Visit>
    void forEachCurve(Visit&& visit) const {
        for (const ListedTrack& listed : tracks) {
            for (int component = 0; component < listed.track->shownComponents(); ++component) {
                if (kind != Kind::Component || component == address.index) {
                    visit(*listed.channel, *listed.track, component);
                }
            }
        }
    }

    std::vector<Channel> channels() const;
    /// Its keys from one time to another.
    KeySelection keysBetween(double from, double to) const;
    KeySelection keys() const { return keysBetween(-HUGE_VAL, HUGE_VAL); }
    /// The time of its nearest key after a time, or before it.
    std::optional<double> keyBeside(double time, bool after) const;
};

/// The tree of what is animated, for the timeline and the curve editor. It lists the selection and its materials,
/// or everything when nothing is selected. A rigged character's mesh stands for all its parts, and many of those are
/// one row, which opens by body part. Rows last until `changed` is next sent.
class ChannelList : public QObject {
    Q_OBJECT

public:
    explicit ChannelList(EditorSession& session);

    /// The summary is first, and is always there.
    const std::vector<ChannelRow>& rows() const { return rows_; }
    const ChannelRow& summary() const { return rows_.front(); }
    QString labelOf(const ChannelRow& row) const;
    void toggleOpen(const ChannelRow& row);
    /// Keeps the objects and channels whose names hold the text.
    void search(const QString& text);

    /// Whether what lies under the selection is listed too, and the skeleton of a skinned mesh.
    void listChildren(bool lists);
    bool listsChildren() const { return listsChildren_; }
    /// What to do when there are no rows, if that is not simply to set a key.
    QString advice() const;
    /// Picked rows narrow what the curve editor shows. Picking the summary picks nothing.
    void pick(const ChannelRow& row, bool toggle);
    bool isPicked(const ChannelRow& row) const;
    /// Whether a curve lies under a picked row, or none is picked.
    bool showsCurve(const Channel& channel, int component) const;
    /// The first key of each such curve, which stands for it.
    KeySelection shownCurves() const;
    /// Selects every key that is listed, or those of such curves alone.
    void selectKeys(bool shownOnly) const;

signals:
    void picked();
    void changed();

private:
    ObjectIds listedObjects(bool withChildren) const;
    void addRiggedParts(ObjectIds& objects) const;
    /// The IK blends of the controls among these, with the control that lists each.
    std::map<Channel, ObjectId> blendsOfControls(const ObjectIds& objects) const;
    /// Gathers the parts of each character that has many of them listed, by region.
    void groupCharacters(ObjectIds& objects);
    bool isOpen(const Channel& address, bool standard) const;
    void addCharacterRows(std::span<const ListedTrack> tracks);
    void addRows(std::span<const ListedTrack> tracks, bool openAtFirst, int depth = 0);
    void rebuild();

    EditorSession* session_;
    Layer layer_; ///< Keeps alive what the rows point to.
    IdMap<ObjectId, Object> objects_;
    std::set<ObjectId> chainTops_; ///< Those of `objects_` that have IK.
    std::vector<ListedTrack> tracks_;
    std::vector<ChannelRow> rows_;
    std::map<Channel, bool> opened_;
    std::set<std::pair<ChannelRow::Kind, Component>> picked_;
    std::map<Channel, ObjectId> blends_;
    std::map<ObjectId, Channel> regions_; ///< The address of the region that an object is listed in.
    QString search_;
    bool listsChildren_ = false;
};

} // namespace inbetween
