#pragma once

#include <QWidget>

#include "app/workspace/workspace.hpp"
#include "core/lessons/conclusion.hpp"

namespace mandelscope {

/// One form's values against those that it should have given; for `Drawing::Errors`, how far off they are.
QWidget* valuesChart(Workspace& workspace, const Lesson& lesson, const TrialResult& result);

/// Every timed form together: bars, or a line each if the lesson sweeps a size.
QWidget* timingChart(Workspace& workspace, const Lesson& lesson, const FormResults& results);

}  // namespace mandelscope
