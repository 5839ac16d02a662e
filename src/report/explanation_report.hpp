#pragma once

#include "analysis/explanation.hpp"
#include "report/phrases.hpp"
#include "text/output.hpp"

namespace nimber::report {

void write_explanation(Output& output, const catalog::PositionSolver& solver,
                       const analysis::Explanation& explanation, const Style& style);

void write_explanation_json(Output& output, const catalog::PositionSolver& solver,
                            const analysis::Explanation& explanation);

}  // namespace nimber::report
