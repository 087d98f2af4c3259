#pragma once

#include <map>
#include <string>

#include "core/lessons/trial.hpp"

namespace mandelscope {

/// The latest result of each form that has run, by the form's name.
using FormResults = std::map<std::string, TrialResult>;

/// What a lesson's question asks about: "right", "wrong" or "error" for the first broken form; in a speed
/// lesson, whether the fixed form was "faster", the "same" or "slower". Empty until that has been seen.
std::string observation(const Lesson& lesson, const FormResults& results);

/// What happened to one form, and why. The lesson's reasons are left out for code that is not its own.
std::string conclusionOn(const Lesson& lesson, const Form& form, const TrialResult& result, bool edited);

/// What a speed lesson's timings say; empty until there is an observation.
std::string conclusionOnSpeed(const Lesson& lesson, const FormResults& results, bool edited);

}  // namespace mandelscope
