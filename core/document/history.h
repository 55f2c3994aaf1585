#pragma once

#include "core/document/document.h"

#include <any>
#include <deque>

namespace inbetween {

/// The documents that undo and redo move between. They share what did not change, and the oldest are dropped when
/// what they do not share outgrows a budget.
class History {
public:
    struct Step {
        std::string name;
        Document document;
        std::any view{};       ///< What the editor wants back with this document, such as the selection.
        std::size_t bytes = 0; ///< What it does not share with the step before.
    };

    explicit History(Document first, std::size_t budget = std::size_t{192} << 20U);

    const Document& document() const { return steps_[position_].document; }
    const std::deque<Step>& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    bool canUndo() const { return position_ > 0; }
    bool canRedo() const { return position_ + 1 < steps_.size(); }

    /// Adds a step after the current one, in place of any that were undone. An unchanged document adds none.
    void record(std::string name, Document changed);
    void goTo(std::size_t position);
    void keepView(std::any view) { steps_[position_].view = std::move(view); }

private:
    std::deque<Step> steps_;
    std::size_t position_ = 0;
    std::size_t budget_;
    std::size_t bytes_ = 0;   ///< Of all steps but the first.
    std::size_t dropped_ = 0; ///< Bytes, since memory was last returned to the system.
};

} // namespace inbetween
