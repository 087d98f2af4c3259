#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>

namespace mandelscope {

/// A position in a picture, in pixels from its top left corner. Pixel centres lie at halves.
struct Point {
    double x = 0;
    double y = 0;
};

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    [[nodiscard]] Point centre() const { return {width / 2.0, height / 2.0}; }
    [[nodiscard]] Size times(int factor) const { return {width * factor, height * factor}; }
    bool operator==(const Size&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static Rect covering(Size size) { return {0, 0, size.width, size.height}; }

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] std::size_t area() const { return size().area(); }
    [[nodiscard]] Point centre() const { return {x + width / 2.0, y + height / 2.0}; }
    [[nodiscard]] Rect movedBy(int dx, int dy) const { return {x + dx, y + dy, width, height}; }
    [[nodiscard]] Rect grownBy(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    [[nodiscard]] Rect times(int factor) const {
        return {x * factor, y * factor, width * factor, height * factor};
    }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    [[nodiscard]] Rect intersected(const Rect& other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::max(0, std::min(right(), other.right()) - left),
                std::max(0, std::min(bottom(), other.bottom()) - top)};
    }
    bool operator==(const Rect&) const = default;
};

template <std::integral T>
constexpr T divideRoundingUp(T value, T divisor) {
    return (value + divisor - 1) / divisor;
}

template <std::integral T>
constexpr T roundUp(T value, T multiple) {
    return divideRoundingUp(value, multiple) * multiple;
}

}  // namespace mandelscope
