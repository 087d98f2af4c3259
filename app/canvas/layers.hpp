#pragma once

#include <vector>

#include <QPainter>

#include "app/workspace/workspace.hpp"

namespace mandelscope {

class LaneHeat;

/// The recent pictures that are still worth drawing. Each is moved and scaled into the present view,
/// so the canvas answers a gesture at once and never shows a blank.
class Layers {
public:
    void add(const PicturePtr& picture);

    struct Dress {
        Overlay overlay = Overlay::None;
        bool numbers = true;        ///< On the slices, if the overlay outlines them.
        LaneHeat* lanes = nullptr;  ///< For that overlay.
    };
    /// Paints `area` of a screen that shows `view` in `size` pixels.
    void paint(QPainter& painter, const View& view, Size size, const Rect& area, const Dress& dress) const;

    /// The picture that was added last and has tiles; null before the first.
    [[nodiscard]] PicturePtr newest() const { return layers_.empty() ? nullptr : layers_.back(); }
    /// The newest complete picture, sharp or not; null before the first.
    [[nodiscard]] PicturePtr base() const { return layers_.empty() ? nullptr : layers_.front(); }

private:
    std::vector<PicturePtr> layers_;  ///< From the bottom up. The first is complete.
};

}  // namespace mandelscope
