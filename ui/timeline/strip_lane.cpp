#include "ui/timeline/strip_lane.h"

#include "core/edit/shots/performer.h"
#include "core/evaluate/strip_blending.h"
#include "ui/editing/edit_drag.h"
#include "ui/timeline/clip_menus.h"
#include "ui/timeline/strip_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

using StripAction = ChangeStrip::Action;

constexpr std::size_t mostLines = 5;

} // namespace

StripLane::StripLane(Workspace& workspace) : TimeLane(workspace, "strip lane", theme::rowHeight) {
    session().watch(this, Change::History | Change::Clip | Change::Objects, [this] { listLines(); });
}

void StripLane::listLines() {
    std::set<Line> all;
    std::ranges::for_each(session().clip().strips,
                          [&](const Strip& strip) { all.insert({strip.performer, strip.mask != 0}); });
    lines_.assign(all.begin(), all.end());
    if (lines_.size() > mostLines) {
        const ObjectId chosen = performerOf(session().document(), session().active());
        std::ranges::stable_partition(lines_, [chosen](const Line& line) { return line.performer == chosen; });
        lines_.resize(mostLines);
    }
    hidden_ = all.size() - lines_.size();
    setFixedHeight(theme::rowHeight * std::max(static_cast<int>(lines_.size()), 1));
    view().invalidate();
}

QWidget* StripLane::makeHeader() {
    QWidget* column = inColumn({});
    for (std::size_t place = 0; place < mostLines; ++place) {
        QToolButton* name = iconButton("clip", {}, [this, place] {
            session().select(lines_[place].performer ? ObjectIds{lines_[place].performer} : ObjectIds());
        });
        name->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        name->setFixedHeight(theme::rowHeight);
        column->layout()->addWidget(name);
        session().watch(name, Change::History | Change::Clip | Change::Objects, [this, name, place] {
            name->setVisible(place < lines_.size());
            if (place >= lines_.size()) {
                return;
            }
            const auto [performer, isMasked] = lines_[place];
            QString text = performer ? toQt(performerName(session().document(), performer)) : uiText("Whole scene");
            text = isMasked ? uiText("%1, in part", text) : text;
            text = hidden_ > 0 && place + 1 == mostLines ? uiText("%1, and %2 more", text, hidden_) : text;
            name->setText(plainCaption(fontMetrics().elidedText(text, Qt::ElideMiddle, 180)));
            name->setIcon(theme::icon(isCharacter(session().document(), performer) ? "character" : "clip"));
            name->setToolTip(hidden_ > 0 ? uiText("Select a character to see its track") : QString());
        });
    }
    return column;
}

QRectF StripLane::rectOf(std::size_t index) const {
    const Strip& strip = session().clip().strips[index];
    const auto line = std::ranges::find(lines_, Line{strip.performer, strip.mask != 0});
    if (line == lines_.end()) {
        return {};
    }
    return {QPointF(xOf(strip.start), static_cast<double>(line - lines_.begin()) * theme::rowHeight + 2),
            QSizeF(std::max(4.0, xOf(strip.end) - xOf(strip.start)), theme::rowHeight - 4)};
}

std::optional<StripLane::Grip> StripLane::gripAt(const QPointF& at) const {
    std::optional<Grip> grip;
    double nearest = HUGE_VAL;
    for (std::size_t index = 0; index < session().clip().strips.size(); ++index) {
        const QRectF place = rectOf(index);
        const double reach = std::min(7.0, place.width() / 3);
        // Where two ends meet, the side that the mouse is on chooses.
        for (const auto& [distance, action] : {std::pair(std::abs(at.x() - place.left() - 1), StripAction::Trim),
                                               {std::abs(at.x() - place.right() + 1), StripAction::Stretch}}) {
            if (distance < std::min(reach, nearest) && at.y() >= place.top() && at.y() <= place.bottom()) {
                nearest = distance;
                grip = {index, action};
            }
        }
        grip = std::isinf(nearest) && place.contains(at) ? Grip{index, StripAction::Move} : grip;
    }
    return grip;
}

std::optional<Drag> StripLane::grab(const Pointer& pointer) {
    const std::optional<Grip> found = gripAt(pointer.at);
    if (!found) {
        return scrub(pointer);
    }
    return editDrag(
        session(),
        [this, grip = *found, before = session().clip().strips[found->index]](const Pointer& now) -> Invocation {
            const int index = static_cast<int>(grip.index);
            const double length = before.end - before.start;
            const double stretched = std::max(length + shiftOf(now), session().document().rate.timeOf(1));
            if (grip.action == StripAction::Stretch && now.control()) {
                const double speed = std::abs(before.speed) * length / stretched;
                showHint(uiText("Plays at %1 times its speed", shortNumber(speed, 2)));
                return ChangeStrip{StripAction::Speed, index, static_cast<float>(speed)};
            }
            const double loops = (grip.action == StripAction::Stretch ? stretched : length) * std::abs(before.speed) /
                                 loopDuration(session().document(), before);
            showHint(uiText("Plays %1 times · Where strips overlap, they cross-fade", shortNumber(loops, 2)));
            return ChangeStrip{grip.action, index, static_cast<float>(session().document().rate.frameAt(shiftOf(now)))};
        });
}

bool StripLane::doubleClick(const Pointer& pointer) {
    const std::optional<Grip> grip = gripAt(pointer.at);
    if (grip) {
        openStripEditor(*this, session(), grip->index);
    }
    return grip.has_value();
}

QString StripLane::hover(const Pointer& pointer) {
    const std::optional<Grip> grip = gripAt(pointer.at);
    setCursor(grip && grip->action != StripAction::Move ? Qt::SizeHorCursor : Qt::ArrowCursor);
    if (!grip) {
        return uiText("Drag: scrub · Right-click: place another clip");
    }
    if (grip->action == StripAction::Move) {
        return uiText(
            "Drag: move · Overlap two strips to cross-fade · Double-click: speed and time warp · Right-click: more");
    }
    return grip->action == StripAction::Trim
               ? uiText("Drag: trim the start")
               : uiText("Drag: loop the clip, or cut it short · Ctrl+drag: change its speed");
}

void StripLane::fillStripMenu(QMenu& menu, std::size_t index) {
    const Strip strip = session().clip().strips[index];
    const int place = static_cast<int>(index);
    const auto edit = [this, place](StripAction action) {
        return [=, this] { session().run(ChangeStrip{action, place}); };
    };
    menu.addAction(uiText("Loop once more"), edit(StripAction::Loop));
    menu.addAction(uiText("Split at the playhead"), edit(StripAction::Split))
        ->setEnabled(session().time() > strip.start && session().time() < strip.end);
    addChoice(menu, uiText("Reverse"), strip.speed < 0, edit(StripAction::Reverse));
    menu.addAction(uiText("Speed and time warp…"), [this, index] { openStripEditor(*this, session(), index); });
    addChoice(menu, uiText("Keep travelling"), strip.travels, edit(StripAction::ToggleTravel));
    if (isCharacter(session().document(), strip.performer)) {
        menu.addAction(uiText("Match feet with the strip before"), edit(StripAction::Match));
        QMenu& parts = *menu.addMenu(uiText("Moves"));
        const std::vector<Choice>& choices = findCommand("strip.mask")->schema.find("part")->choices;
        for (std::size_t own = choices.size(); own-- > 0;) {
            const auto part = static_cast<MaskStrip::Part>(own);
            const bool isOn = part == MaskStrip::Part::Whole ? strip.mask == 0 : (strip.mask >> own) % 2 == 1;
            addChoice(parts, uiText(choices[own].label), isOn,
                      [this, place, part] { session().perform(MaskStrip{place, part}); });
            if (part == MaskStrip::Part::UpperBody) {
                parts.addSeparator();
            }
        }
    }
    menu.addSeparator();
    menu.addAction(uiText("Edit the clip"), [this, strip] { session().setClip(strip.clip); });
    menu.addAction(uiText("Turn this track into keys"), [this, place] { session().run(BakeStrips{place}); });
    menu.addAction(uiText("Remove"), edit(StripAction::Remove));
    menu.addSeparator();
}

void StripLane::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (const std::optional<Grip> grip = gripAt(pointer.at)) {
        fillStripMenu(menu, grip->index);
    }
    const auto line = static_cast<std::size_t>(std::max(pointer.at.y(), 0.0) / theme::rowHeight);
    addPlaceMenu(menu, session(), line < lines_.size() ? lines_[line].performer : ObjectId());
}

QString StripLane::captionOf(const Strip& strip) const {
    const Document& document = session().document();
    const ObjectId link = document.linkOf(strip.clip);
    QStringList parts{
        toQt(link ? document.links.at(link).record->clips.at(strip.clip).sourceName : document.clip(strip.clip).name)};
    if (std::abs(strip.speed) != 1) {
        parts << shortNumber(std::abs(strip.speed), 2) + "×";
    }
    if (strip.speed < 0) {
        parts << uiText("reversed");
    }
    if (strip.warp) {
        parts << uiText("warped");
    }
    return parts.join(" · ");
}

void StripLane::paintStrip(QPainter& painter, std::size_t index) {
    const std::vector<Strip>& strips = session().clip().strips;
    const Strip& strip = strips[index];
    const QRectF place = rectOf(index).adjusted(0.5, 0.5, -0.5, -0.5);
    // Its height shows its share of the motion.
    double risen = strip.mask == 0 ? strip.start : strip.start + std::min(strip.fade, (strip.end - strip.start) / 2);
    double falling = strip.end - (risen - strip.start);
    for (std::size_t other = 0; other < strips.size() && strip.mask == 0; ++other) {
        if (strips[other].performer == strip.performer && strips[other].mask == 0 && other != index) {
            risen = other < index ? std::clamp(strips[other].end, strip.start, strip.end) : risen;
            falling = other > index ? std::clamp(strips[other].start, std::min(risen, falling), falling) : falling;
        }
    }
    const QColor colour = strip.mask == 0 ? theme::focus : theme::driven;
    painter.setPen(colour.darker(130));
    painter.setBrush(theme::faded(colour.darker(150), 0.6F));
    painter.drawPolygon(QPolygonF({place.bottomLeft(),
                                   {std::max(xOf(risen), place.left()), place.top()},
                                   {std::min(xOf(falling), place.right()), place.top()},
                                   place.bottomRight()}));
    const double loop = loopDuration(session().document(), strip);
    const QRect seen = (place & rect()).toRect();
    const auto loopAt = [&](int x) { return strip.placeAt(view().scale().timeAt(x), loop).loops; };
    for (int x = seen.left() + 1; x < seen.right() && loop * view().scale().pixelsPerSecond > 4 * std::abs(strip.speed);
         ++x) {
        if (loopAt(x) != loopAt(x + 1)) {
            painter.fillRect(QRectF(x, place.top() + 1, 1, place.height() - 2), theme::well);
        }
    }
    painter.setPen(theme::text);
    paintName(painter,
              (QRectF(QPointF(xOf(risen), place.top()), QPointF(xOf(falling), place.bottom())) & rect())
                  .toRect()
                  .adjusted(6, 0, -2, 0),
              captionOf(strip));
}

void StripLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < session().clip().strips.size(); ++index) {
        if (!rectOf(index).isEmpty()) {
            paintStrip(painter, index);
        }
    }
}

} // namespace inbetween
