#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/row_area.h"

namespace inbetween {

/// The tree of objects.
class Outliner : public RowArea {
public:
    explicit Outliner(Workspace& workspace);

    /// Keeps the objects whose names hold the text, and their ancestors.
    void search(const QString& text);
    std::optional<int> rowOf(ObjectId object) const;
    QRect eyeRect(int row) const;
    QRect lockRect(int row) const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    QString tipAt(const QPointF& at) const override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        ObjectId id;
        int depth;
        std::optional<bool> open; ///< Nothing for an object with no children.
    };

    void rebuild();
    void revealActive();
    void rename(ObjectId object);
    void clickRow(int row, const Pointer& pointer);
    Drag dragToParent(int row);
    ObjectId objectAt(const QPointF& at) const;
    QRect arrowRect(int row) const;
    QRect nameRect(int row) const;
    void paintRow(QPainter& painter, int row, bool selected) const;

    Workspace* workspace_;
    EditorSession* session_;
    std::vector<Row> rows_;
    std::map<ObjectId, bool> opened_;
    QString search_;
    std::optional<ObjectId> dropTarget_; ///< The null id is the world.
};

/// The outliner with its search field and Add button.
QWidget* makeOutlinerPanel(Workspace& workspace);

} // namespace inbetween
