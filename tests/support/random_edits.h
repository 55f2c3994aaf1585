#pragma once

#include "core/edit/context.h"
#include "tests/support/support.h"

#include <functional>
#include <map>
#include <set>

namespace inbetween {

/// Seeded edits of every kind, on whatever a document holds.
class RandomEdits {
public:
    explicit RandomEdits(unsigned seed) : random_(seed) {}

    /// Makes one edit as the editor would. One that is refused leaves the document as it was, and gives nothing.
    std::optional<std::string> apply(Document& document);
    /// A clip, a layer of it and a time.
    EditContext context(const Document& document);
    /// The types of feature whose values have been changed.
    const std::set<std::string_view>& changedTypes() const { return changedTypes_; }

private:
    using Operations = std::map<std::string, std::function<void()>>;

    template <class List>
    auto among(const List& list);
    bool toss() { return random_.integer(0, 1) == 1; }
    ObjectId any(std::optional<ObjectKind> kind = {});
    Channel anyChannel();
    Vec4 numbersFor(const Property& property);
    void changeValue();
    Operations objectEdits();
    Operations keyEdits();
    Operations shapeEdits();
    Operations rigEdits();
    Operations simulationEdits();

    RandomValues random_;
    Document draft_;
    EditContext at_;
    std::set<std::string_view> changedTypes_;
};

} // namespace inbetween
