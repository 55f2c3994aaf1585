#include "ui/morph/morph_panel.h"

#include "core/evaluate/values.h"
#include "ui/editing/edit_slider.h"
#include "ui/inspector/editors.h"
#include "ui/inspector/key_button.h"
#include "ui/morph/morph_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>

namespace inbetween {
namespace {

class MorphPanel : public QWidget {
public:
    explicit MorphPanel(EditorSession& session) : session_(&session) {
        state_.repaint = [this] { std::ranges::for_each(views_, [](MorphView* view) { view->update(); }); };
        for (int side = 0; side < 3; ++side) {
            views_.at(side) = new MorphView(session, state_, side);
        }
        inColumn({bar_, inRow({views_[0], views_[MorphView::between], views_[1]}, theme::gap)}, this);
        session.watch(this, sceneChanges | Change::Objects, [this] { refresh(); });
    }

    QSize sizeHint() const override { return {900, 340}; }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh() {
        if (!isVisible()) {
            return;
        }
        const std::optional<MorphPlace> place = imageMorphOf(session_->document(), session_->active());
        if (std::exchange(state_.place, place) != place) {
            rebuildBar();
        }
        state_.morph = place ? *settingsAt(session_->document(), session_->request(), place->material, place->feature)
                                    .as<ImageMorph>()
                             : ImageMorph();
        views_[0]->show(state_.morph.first.picture);
        views_[1]->show(state_.morph.second.picture);
        views_[MorphView::between]->show(state_.morph.pictureAt(keep_));
        keep_.sweep();
        std::ranges::for_each(editors_, [](const Editor& editor) { editor.refresh(); });
    }

    void rebuildBar() {
        editors_.clear();
        QWidget* bar = inRow({});
        if (const std::optional<MorphPlace> place = state_.place) {
            const auto linkTo = [&](const char* key) {
                return PropertyLink{session_, place->channel(key), schemaOf<ImageMorph>().find(key), 0};
            };
            auto* slider = new EditSlider(*session_, [link = linkTo("amount")](double value) {
                return link.setting(Numbers<float>::read(static_cast<float>(value), 0));
            });
            slider->setObjectName("morph amount");
            slider->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
            editors_ = {
                makeEditor(linkTo("method")),
                makeKeyButton(linkTo("amount")),
                {slider, [this, slider] { slider->setLook({.value = state_.morph.amount, .marks = {0, 0.5, 1}}); }},
                makeEditor(linkTo("amount"))};
            editors_[3].widget->setFixedWidth(64);
            editors_[0].widget->setObjectName("morph method");
            editors_[0].widget->setMinimumWidth(80);
            delete std::exchange(bar,
                                 inRow({plainLabel(uiText("Marked by")), editors_[0].widget,
                                        plainLabel(uiText("Amount")), editors_[1].widget, editors_[3].widget, slider},
                                       theme::gap));
        }
        delete layout()->replaceWidget(bar_, bar);
        bar_->hide();
        std::exchange(bar_, bar)->deleteLater();
    }

    EditorSession* session_;
    MorphState state_;
    TopologyCache keep_;
    std::array<MorphView*, 3> views_{};
    QWidget* bar_ = new QWidget;
    std::vector<Editor> editors_;
};

} // namespace

QWidget* makeMorphPanel(EditorSession& session) {
    return new MorphPanel(session);
}

} // namespace inbetween
