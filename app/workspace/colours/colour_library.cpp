#include "app/workspace/colours/colour_library.hpp"

#include "app/workspace/workspace.hpp"

namespace mandelscope {

ColourLibrary::ColourLibrary(Workspace& workspace)
    : workspace_(workspace), shelves_{{{builtInItems(Shelf::Looks)}, {builtInItems(Shelf::Palettes)}}} {
    reload(Shelf::Palettes);
}

void ColourLibrary::reload(Shelf shelf) {
    change(shelf, [] { return QString(); }, {});
}

void ColourLibrary::change(Shelf shelf, const std::function<QString()>& work,
                           const std::function<void(const QString&)>& then) {
    workspace_.files().enqueue(
        this,
        [shelf, work] {
            const QString path = work();
            return std::pair(path, readShelf(shelf));
        },
        [this, shelf, then](const std::pair<QString, ShelfContents>& result) {
            shelves_.at(static_cast<std::size_t>(shelf)) = result.second;
            emit changed(shelf);
            if (then) then(result.first);
        },
        [this, shelf](const QString& message) {
            workspace_.notify({message, true, "library"});
            reload(shelf);
        });
}

void ColourLibrary::add(Shelf shelf, const std::vector<ShelfItem>& items,
                        const std::function<void(const QString&)>& then) {
    change(shelf, [=] { return addToShelf(shelf, items); }, then);
}

void ColourLibrary::rename(Shelf shelf, const QString& path, const QString& name,
                           const std::function<void(const QString&)>& then) {
    change(shelf, [=] { return renameOnShelf(shelf, path, name); }, then);
}

void ColourLibrary::remove(Shelf shelf, const ShelfItem& item) {
    const auto work = [item] {
        removeFromShelf(item.path);
        return item.path;
    };
    change(shelf, work, [=, this](const QString&) {
        offerUndo(tr("Removed '%1'.").arg(item.name), shelf, [=] { return addToShelf(shelf, {item}); });
    });
}

void ColourLibrary::replace(Shelf shelf, const ShelfItem& item, const Look& look) {
    const auto writer = [shelf](const ShelfItem& written) {
        return [=] {
            writeShelfItem(shelf, written, written.path);
            return written.path;
        };
    };
    change(shelf, writer({item.name, look, item.path}), [=, this](const QString&) {
        offerUndo(tr("Saved over '%1'.").arg(item.name), shelf, writer(item));
    });
}

void ColourLibrary::exportTo(const QString& path, Shelf shelf, const ShelfItem& item) {
    const auto work = [=] {
        writeShelfItem(shelf, item, path);
        return path;
    };
    change(shelf, work, [this](const QString& written) {
        workspace_.notify({.text = tr("Saved '%1'.").arg(written), .topic = "library"});
    });
}

void ColourLibrary::offerUndo(const QString& text, Shelf shelf, const std::function<QString()>& undo) {
    workspace_.notify({.text = text, .topic = text, .actionLabel = tr("Undo"), .action = [this, shelf, undo] {
                           change(shelf, undo, {});
                       }});
}

}  // namespace mandelscope
