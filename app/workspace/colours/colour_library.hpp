#pragma once

#include <array>

#include <QObject>

#include "app/files/shelves.hpp"

namespace mandelscope {

class Workspace;

/// The shelves of looks and palettes as the window knows them. Their files are handled in the background,
/// and what goes wrong becomes a notice.
class ColourLibrary : public QObject {
    Q_OBJECT

public:
    explicit ColourLibrary(Workspace& workspace);

    [[nodiscard]] const ShelfContents& contents(Shelf shelf) const {
        return shelves_.at(static_cast<std::size_t>(shelf));
    }
    /// Another running copy, or the user, may have changed the files.
    void reload(Shelf shelf);

    /// `then` gets the last one's path, once the contents have it.
    void add(Shelf shelf, const std::vector<ShelfItem>& items,
             const std::function<void(const QString&)>& then = {});
    void rename(Shelf shelf, const QString& path, const QString& name,
                const std::function<void(const QString&)>& then);
    /// These two offer to undo it.
    void remove(Shelf shelf, const ShelfItem& item);
    void replace(Shelf shelf, const ShelfItem& item, const Look& look);
    void exportTo(const QString& path, Shelf shelf, const ShelfItem& item);

signals:
    void changed(mandelscope::Shelf shelf);

private:
    /// Runs `work`, which returns a path, and reads the shelf again, also if it fails.
    void change(Shelf shelf, const std::function<QString()>& work,
                const std::function<void(const QString&)>& then);
    void offerUndo(const QString& text, Shelf shelf, const std::function<QString()>& undo);

    Workspace& workspace_;
    std::array<ShelfContents, 2> shelves_;
};

}  // namespace mandelscope
