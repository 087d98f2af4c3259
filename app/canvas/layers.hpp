#pragma once

#include <optional>
#include <vector>

#include "app/workspace/workspace.hpp"

namespace mandelscope {

/// The recent pictures that are still worth drawing. Each is moved and scaled into the present view,
/// so the canvas answers a gesture at once and never shows a blank.
class Layers {
public:
    struct Showing {
        View view;
        Size size;
        Overlay overlay = Overlay::None;
        PicturePtr standIn;  ///< Shown in place of the layers.

        bool operator==(const Showing&) const = default;
    };

    void add(const PicturePtr& picture);
    /// Composed anew only when something has changed.
    const PixelGrid& screenFor(const Showing& showing);

    /// The picture that was added last and has tiles; null before the first.
    [[nodiscard]] PicturePtr newest() const { return layers_.empty() ? nullptr : layers_.back(); }
    /// The newest complete picture, sharp or not; null before the first.
    [[nodiscard]] PicturePtr base() const { return layers_.empty() ? nullptr : layers_.front(); }

private:
    std::vector<PicturePtr> layers_;  ///< From the bottom up. The first is complete.
    std::optional<Showing> shown_;
    std::vector<PicturePtr> shownLayers_;
    PixelGrid screen_;
};

}  // namespace mandelscope
