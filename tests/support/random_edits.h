#pragma once

#include "core/commands/framework/command.h"
#include "tests/support/support.h"

#include <set>

namespace inbetween {

/// Seeded commands of the table, with arguments made from their schemas, on whatever a document holds.
class RandomEdits {
public:
    explicit RandomEdits(unsigned seed) : random_(seed) {}

    /// Makes one edit as the editor would. One that is refused leaves the document as it was, and gives nothing.
    std::optional<std::string> apply(Document& document);
    /// The same for one command, which is given several selections and arguments in turn until it takes one.
    std::optional<std::string> apply(Document& document, const Command& command, int tries);
    /// A clip, a layer of it and a time.
    EditContext context(const Document& document);
    /// The types of feature whose values have been changed.
    const std::set<std::string_view>& changedTypes() const { return changedTypes_; }

private:
    template <class List>
    auto among(const List& list);
    bool toss() { return random_.integer(0, 1) == 1; }
    ObjectId any(std::span<const ObjectKind> kinds = {});
    Component anyAddress();
    Vec4 numbersFor(const Property& property);
    Value valueFor(const Property& property);
    Invocation anyChangeOfValue();
    void selectAnything();
    void startAnyMeshWork();
    std::optional<std::string> attempt(Document& document, const std::function<Invocation()>& choose);

    RandomValues random_;
    Draft draft_;
    SceneIndex index_;
    std::set<std::string_view> changedTypes_;
};

} // namespace inbetween
