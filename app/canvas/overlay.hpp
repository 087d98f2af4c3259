#pragma once

#include <QPainter>

#include "app/workspace/workspace.hpp"
#include "core/fractal/screen/composite.hpp"

namespace mandelscope {

/// None for an overlay that leaves the tiles their colours.
std::vector<Dye> dyesFor(const Picture& picture, Overlay overlay);

/// For a level of the heat scale, from 0 to 1.
Dye heatDye(double level);

void paintSelection(QPainter& painter, const Picture& picture, LeaseId lease);

/// Veils the tiles that were not finished at `time`, and marks those that devices were working on.
void paintReplay(QPainter& painter, const Picture& picture, Instant time);

/// What the two ends of the heat scale mean for this picture.
struct HeatScale {
    HeatScale(const Picture& picture, Overlay overlay);

    [[nodiscard]] double levelOf(const Tile& tile) const;
    [[nodiscard]] QString lowText() const;
    [[nodiscard]] QString highText() const;

private:
    [[nodiscard]] double valueOf(const Tile& tile) const;

    bool byCost_;
    Instant start_;
    double low_ = 0;
    double high_ = 0;
};

}  // namespace mandelscope
