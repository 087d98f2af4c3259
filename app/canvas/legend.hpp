#pragma once

#include <QPainter>

#include "app/workspace/workspace.hpp"

namespace mandelscope {

/// The key to the overlay, in the bottom right corner of `area`: each device's share, or the heat scale.
void paintLegend(QPainter& painter, const QRect& area, const Workspace& workspace, const Picture& picture);

/// One line of text on a dark plate, in the top left corner.
void paintCaption(QPainter& painter, const QRect& area, const QString& text);

QString describeTile(const Workspace& workspace, const Tile& tile);

}  // namespace mandelscope
