#pragma once

#include "ui/inspector/material_list.h"
#include "ui/inspector/property_link.h"
#include "ui/state/workspace.h"

#include <QScrollArea>
#include <QTimer>

#include <deque>
#include <set>

class QGridLayout;

namespace inbetween {

/// The properties of the active object and its materials, or of the scene, laid out from their schemas.
class Inspector : public QScrollArea {
public:
    explicit Inspector(Workspace& workspace);
    QSize sizeHint() const override { return {320, 400}; }

private:
    struct Section {
        QString title;
        ObjectId object;
        FeatureId feature;
        std::optional<std::size_t> slot{};                   ///< For a material.
        std::vector<std::pair<const Property*, int>> rows{}; ///< With their elements.
        bool removable = false;
        bool mayFail = false;
        /// The first three are the FeatureCategories.
        enum class Rank : std::uint8_t { Placing, Making, Stack, Other };
        Rank rank = Rank::Making; ///< Sections come in this order.
        bool traces = false;
        QString panel{};        ///< The command that opens its own editor.
        QStringList labels{};   ///< Of the rows that the artist names.
        ObjectList materials{}; ///< Of a mesh that has several, for the section that lists them.

        bool operator==(const Section&) const = default;
    };

    ObjectId subject() const;
    Section sectionOf(ObjectId object, const Feature& feature) const;
    void addMaterialSections(std::vector<Section>& sections, const ObjectList& materials) const;
    std::vector<Section> sections() const;
    void refresh();
    void rebuild();
    /// Builds this many more of the sections and rows that wait.
    void buildMore(std::size_t count);
    QWidget* makeHeader();
    QWidget* makeSection(const Section& section);
    void addRow(QGridLayout& grid, const PropertyLink& link);
    QWidget* keep(Editor editor);

    Workspace* workspace_;
    EditorSession* session_;
    ObjectId subject_;
    std::vector<Section> sections_;
    std::vector<std::function<void()>> refreshers_;
    std::deque<std::function<void()>> unbuilt_; ///< What lies far below is built as it is scrolled to.
    MaterialListState materialList_;
    std::set<QString> folded_;
    QTimer pace_; ///< Numbers that change during playback can be read only so fast.
};

} // namespace inbetween
