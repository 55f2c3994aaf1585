#include "core/commands/shots/links.h"

#include "core/commands/subjects.h"
#include "core/edit/links/links.h"
#include "core/edit/shots/replacing.h"
#include "core/io/project/linked_files.h"

namespace inbetween {
namespace {

void tellOfStrays(Draft& draft, ObjectId root) {
    if (const std::size_t count = strayChannels(draft.document, root).size(); count > 0) {
        draft.tell({translateCount("%1 track of %2 has no target now. It is kept, and listed in the Links panel.",
                                   "%1 tracks of %2 have no target now. They are kept, and listed in the Links panel.",
                                   count, inQuotes(draft.document.object(root).name))});
    }
}

/// All links to one file go to the other together, so that they go on sharing it.
void relinkAll(Draft& draft, const std::filesystem::path& from, const Shared<LinkSource>& source) {
    for (const auto& [root, link] : std::map(draft.document.links)) {
        if (link.source->file == from && link.source != source) {
            relink(draft.document, root, source);
            tellOfStrays(draft, root);
        }
    }
}

void reloadChanged(Draft& draft) {
    LinkReader reader(draft.file, draft.document);
    for (const auto& [root, link] : std::map(draft.document.links)) {
        // One that cannot be read now stays as it was last read.
        if (const Shared<LinkSource> source = reader.read(link.source->file); source->document) {
            relinkAll(draft, link.source->file, source);
        } else if (draft.notice.find(source->problem) == std::string::npos) {
            draft.tell({source->problem});
        }
    }
}

void revertSelection(Draft& draft) {
    for (const auto& [root, link] : std::map(draft.document.links)) {
        ObjectIds own = draft.focus.objects;
        std::erase_if(own, [&, holder = root](ObjectId id) { return draft.document.linkOf(id) != holder; });
        if (!own.empty()) {
            revertObjects(draft.document, root, own);
        }
    }
}

} // namespace

void AddLink::run(Draft& draft) const {
    const Shared<LinkSource> source = LinkReader(draft.file, draft.document).require(file);
    draft.focus.objects = {addLink(draft.document, source, name.empty() ? source->file.stem().string() : name)};
}

void ChangeLink::run(Draft& draft) const {
    Document& document = draft.document;
    const ObjectId given = object || draft.active() || document.links.size() != 1 ? givenOrActive(draft, object)
                                                                                  : document.links.begin()->first;
    const ObjectId root = linkAround(document, given);
    if (!root && action != Action::Replace) {
        throw Error("%1 is not linked.", inQuotes(document.object(given).name));
    }
    LinkReader reader(draft.file, document);
    const std::filesystem::path own = root ? document.links.at(root).source->file : "";
    Warnings warnings;
    switch (action) {
    case Action::Reload:
    case Action::Find:
        relinkAll(draft, own, reader.require(action == Action::Find ? std::filesystem::path(file) : own));
        return;
    case Action::Replace:
        draft.focus.objects = {replaceByLink(document, given, reader.require(file), draft.context.progress, warnings)};
        draft.tell(warnings);
        tellOfStrays(draft, draft.active());
        return;
    case Action::RevertAll:
        revertObjects(document, root, {});
        return;
    case Action::DeleteStrays:
        deleteStrays(document, root);
        return;
    case Action::MakeLocal:
        makeLocal(document, root);
        return;
    }
}

void RevertValue::run(Draft& draft) const {
    propertyAt(draft, address);
    revertValue(draft.document, address.channel);
}

void addLinkCommands(TableBuilder& table) {
    table.add(
        {"link.add", "Link a project", "Brings in a character, prop or set that stays in its own file.", {}, "link"},
        AddLink(), {fileProperty<&AddLink::file>(), nameProperty<&AddLink::name>()});
    const Requirement any{translatable("The project has no links."),
                          [](const Draft& draft, const SceneIndex&) { return !draft.document.links.empty(); }};
    const Requirement linked{translatable("Select a linked object first."), [](const Draft& draft, const SceneIndex&) {
                                 return bool(draft.document.linkOf(draft.active()));
                             }};
    const Property object = anyObjectProperty<&ChangeLink::object>();
    const Property file = fileProperty<&ChangeLink::file>();
    using enum ChangeLink::Action;
    table.add({"link.reload", "Reload the link", "Reads the link's source again. Keys and overrides stay.", any},
              ChangeLink{Reload}, {object});
    table.add({"link.reloadAll", "Reload changed links", "Reads again each source that has changed.", any, "reload"},
              reloadChanged);
    table.add({"link.find", "Find the source", "Points the link, and all others to that file, at where it is now.", any,
               "folder"},
              ChangeLink{Find}, {object, file});
    table.add({"link.replace",
               "Replace by another",
               "Links another project in place of a link or a character, and keeps the animation by role.",
               {},
               "swap"},
              ChangeLink{Replace}, {object, file});
    table.add({"link.revert", "Revert to the source", "Drops the overrides of the selected objects. Their keys stay.",
               linked},
              revertSelection);
    table.add({"link.revertAll", "Revert the whole link",
               "Drops all its overrides, and brings back what was deleted. Keys stay.", any},
              ChangeLink{RevertAll}, {object});
    table.addTool({"link.revertValue", "Revert value", "Gives one value what the link's source has."}, RevertValue(),
                  {addressProperty<&RevertValue::address>("property", "Such as Hero/Body.visible")});
    table.add({"link.deleteStrays", "Delete keys that have no target",
               "Removes the keys on what the source no longer has.", any},
              ChangeLink{DeleteStrays}, {object});
    table.add({"link.makeLocal", "Make local", "Turns the link into objects and clips of this project.", any},
              ChangeLink{MakeLocal}, {object});
    table.addTool({"link.pack", "Pack", "Makes every link local, so that the project needs no other file."},
                  [](Draft& draft) { draft.document = withLinksMadeLocal(draft.document); });
}

} // namespace inbetween
