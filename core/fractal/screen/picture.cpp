#include "core/fractal/screen/picture.hpp"

#include <algorithm>
#include <utility>

namespace mandelscope {

Picture Picture::ofPixels(const View& view, PixelGrid pixels) {
    const Size size = pixels.size();
    const auto shared = std::make_shared<const PixelGrid>(std::move(pixels));
    return {.frame = {view, size},
            .tiles = {{.rect = Rect::covering(size), .pixels = shared}},
            .complete = true,
            .joined = shared};
}

PixelGrid Picture::pixels() const {
    PixelGrid all(frame.size, opaquePixel(0, 0, 0));
    for (const Tile& tile : tiles) all.paste(tile.pixels->view(), tile.rect.x, tile.rect.y);
    return all;
}

CountGrid Picture::counts() const {
    FieldTile all = blankField(frame.size, {});
    for (const Tile& tile : tiles) {
        if (tile.field) paste(all, viewOf(*tile.field), tile.rect.x, tile.rect.y);
    }
    return std::move(all.counts);
}

const Tile* Picture::tileAt(Point position) const {
    const auto found =
        std::ranges::find_if(tiles, [&](const Tile& tile) { return tile.rect.contains(position); });
    return found == tiles.end() ? nullptr : &*found;
}

}  // namespace mandelscope
