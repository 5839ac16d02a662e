#pragma once

#include "analysis/summary.hpp"
#include "text/output.hpp"

namespace nimber::report {

void write_summary(Output& output, const analysis::Study& study, const analysis::Summary& summary);
void write_summary_json(Output& output, const analysis::Study& study, const analysis::Summary& summary);

}  // namespace nimber::report
