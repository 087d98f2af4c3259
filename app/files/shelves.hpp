#pragma once

#include <optional>
#include <vector>

#include <QStringList>

#include "app/files/locations/look_file.hpp"

namespace mandelscope {

// The user's library of looks and palettes. Each is a file that bears its name, so that a file manager can
// do all that we do. Only `builtInItems` is for the GUI thread.

enum class Shelf : std::uint8_t { Looks, Palettes };

inline constexpr int longestShelfName = 60;

struct ShelfItem {
    QString name;
    Look look;     ///< On the shelf of palettes, only its palette counts.
    QString path;  ///< Empty if it is built in.

    bool operator==(const ShelfItem&) const = default;
};

inline void takeFrom(Shelf shelf, const ShelfItem& item, Look& look) {
    if (shelf == Shelf::Looks) look = item.look;
    look.palette = item.look.palette;
}

struct ShelfContents {
    std::vector<ShelfItem> items;  ///< The user's own by name, and then ours.
    QStringList problems;          ///< One for each file that cannot be read. Such files are left alone.
};

std::vector<ShelfItem> builtInItems(Shelf shelf);
ShelfContents readShelf(Shelf shelf);
/// By name, in any case; ours come first. Throws InputError if its file is damaged.
std::optional<Look> findOnShelf(Shelf shelf, const QString& name);
QStringList namesOnShelf(Shelf shelf);

/// Replaces nothing: a name that is taken gets a number. Returns the last one's path.
QString addToShelf(Shelf shelf, const std::vector<ShelfItem>& items);
/// Returns the new path. Throws InputError if the name is taken, empty or too long.
QString renameOnShelf(Shelf shelf, const QString& path, const QString& name);
void removeFromShelf(const QString& path);

/// In our format, or a palette as Fractint's if the path ends in .map.
void writeShelfItem(Shelf shelf, const ShelfItem& item, const QString& path);

}  // namespace mandelscope
