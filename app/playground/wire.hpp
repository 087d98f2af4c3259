#pragma once

#include <optional>

#include <QByteArray>

#include "core/lessons/trial.hpp"

namespace mandelscope {

// What passes between the program and its child. Both are one executable, so this is no stored format.

QByteArray encoded(Trial trial);
QByteArray encoded(TrialResult result);
/// Empty if the bytes are cut short.
std::optional<Trial> decodedTrial(const QByteArray& bytes);
std::optional<TrialResult> decodedResult(const QByteArray& bytes);

}  // namespace mandelscope
