#include "cli/common.hpp"
#include "report/solution_report.hpp"
#include "text/format.hpp"

namespace nimber::cli {
namespace {

Exit run_solve(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Int moves = arguments.text("moves") == "all" ? kMaxInt : arguments.number("moves", 0).value_or(1);
  const Problem problem(context);
  const auto want = arguments.has("no-value") ? catalog::Want::winner : catalog::Want::value_in_reach;
  const auto solution =
      analysis::solve(*problem.solver, problem.position, want, static_cast<std::size_t>(moves));
  const Meter& steps = context.budget.solver_progress;
  if (arguments.has("json")) {
    report::Json json(context.output);
    report::write_solution_keys(json.begin_object(), *problem.solver, solution);
    if (arguments.has("stats")) json.key("steps").number(steps.done());
    json.end_object();
  } else {
    report::write_solution(context.output, *problem.solver, solution, context.style);
    if (solution.winning.more && std::ssize(solution.winning.moves) < moves) {
      context.output << "There may be other winning moves, which are out of reach.\n";
    }
    if (arguments.has("stats")) {
      context.output << formatted("Method {}, {} {}.\n", problem.solver->method_name(solution.verdict),
                                  grouped(steps.done()), steps.unit() != nullptr ? steps.unit() : "steps");
    }
  }
  return Exit::answered;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "GAME PART...",
          "Who wins, the nim value, a winning move",
          {{"moves", "N|all", "List this many winning moves (default 1)"},
           {"no-value", "", "Find the winner alone, which can be far cheaper"},
           {"plus", "GAME POSITION", "Add parts of another game", true},
           {"stats", "", "Also say how many steps the solver took"},
           kJsonOption},
          "nimber solve nim 3 4 5",
          run_solve};
}

}  // namespace nimber::cli
