#include "cli/common.hpp"
#include "report/check_report.hpp"
#include "text/format.hpp"
#include "text/strings.hpp"

namespace nimber::cli {
namespace {

analysis::ProgramOptions read_program_options(const Arguments& arguments) {
  analysis::ProgramOptions options{*arguments.text("program"), arguments.text("names"),
                                   arguments.has("sized")};
  options.seconds = arguments.seconds("program-timeout").value_or(options.seconds);
  return options;
}

analysis::CheckResult check_claim(const Context& context, const analysis::Study& study) {
  const Arguments& arguments = context.arguments;
  if (arguments.has("value") + arguments.has("loses") + arguments.has("program") != 1) {
    throw InputError("give exactly one of --value FORMULA, --loses FORMULA and --program COMMAND");
  }
  if (arguments.has("program"))
    return analysis::check_program(study, read_program_options(arguments), context.budget);
  for (const char* option : {"names", "sized", "program-timeout"}) {
    if (arguments.has(option)) throw InputError(formatted("--{} goes with --program", option));
  }
  if (const auto formula = arguments.text("value"))
    return analysis::check_formula(study, analysis::Subject::value, *formula, context.budget);
  return analysis::check_formula(study, analysis::Subject::winner, *arguments.text("loses"), context.budget);
}

Exit run_check(const Context& context) {
  const analysis::Study study = read_study(context.arguments);
  const analysis::CheckResult result = check_claim(context, study);
  if (context.arguments.has("json")) {
    report::write_check_json(context.output, study, result);
  } else {
    report::write_check(context.output, study, result, context.style);
  }
  return result.counterexample ? Exit::counterexample : Exit::answered;
}

}  // namespace

Command check_command() {
  return {"check",
          "GAME RANGE...",
          "Is my formula or program right? If not, the smallest counterexample",
          {{"value", "FORMULA", "It should give the nim value"},
           {"loses", "FORMULA", "It should be true where the player to move loses"},
           {"program", "COMMAND", "It should answer judge input; no shell runs"},
           {"program-timeout", "SECONDS", "The program's time for one position (default 3)"},
           kNamesOption,
           kSizedOption,
           kLengthOption,
           kLettersOption,
           kSortedOption,
           kSweepOption,
           kJsonOption},
          "nimber check bwcell 0..200 0..200 --loses 'left == right'",
          run_check};
}

}  // namespace nimber::cli
