#include "report/check_report.hpp"

#include <array>

#include "report/count_report.hpp"
#include "report/json.hpp"
#include "report/solution_report.hpp"
#include "text/format.hpp"
#include "text/strings.hpp"

namespace nimber::report {
namespace {

using contest::Failure;

std::string what_program_did(const Failure& failure) {
  switch (failure.kind) {
    case Failure::Kind::wrong_answer:
      if (failure.answer)
        return formatted("says {}", failure.answer == Winner::draw
                                        ? "that it is a draw"
                                        : formatted("that the {} player wins", winner_key(*failure.answer)));
      return formatted("printed {}, which names no winner; --names sets the words to expect",
                       in_quotes(failure.detail));
    case Failure::Kind::no_answer:
      return "printed no answer";
    case Failure::Kind::extra_output:
      return failure.detail.empty()
                 ? "printed without end"
                 : formatted("printed {} after its last answer", in_quotes(failure.detail));
    case Failure::Kind::crash:
      return formatted("crashed ({})", failure.detail);
    default:
      return formatted("did not end within {}; --program-timeout allows more", failure.detail);
  }
}

void write_failure(Output& output, const Failure& failure) {
  output << "Your program " << what_program_did(failure) << ".\n";
  if (!trim(failure.errors).empty()) {
    output << "Its standard error ends:\n";
    for (const std::string_view line : split(trim(failure.errors), '\n')) output << "  " << line << '\n';
  }
  if (failure.cases > 1)
    output << "It is right on this position alone: is something kept from case to case?\n";
  output << "Input:\n" << failure.input;
}

void write_failure_keys(Json& json, const Failure& failure) {
  constexpr std::array kKinds{"wrong_answer", "no_answer", "extra_output", "crash", "hang"};
  if (failure.answer) {
    json.text(winner_key(*failure.answer));
  } else {
    failure.kind == Failure::Kind::wrong_answer ? json.text(failure.detail) : json.null();
  }
  json.key("failure").text(kKinds[static_cast<std::size_t>(failure.kind)]);
  json.key("message")
      .text(what_program_did(failure))
      .key("input")
      .text(failure.input)
      .key("stderr")
      .text(failure.errors);
}

void write_counterexample_json(Json& json, const analysis::Study& study,
                               const analysis::Counterexample& found) {
  const analysis::Solution& solution = found.solution;
  json.begin_object().key("position").texts(found.solver->format(solution.position));
  json.key("params").named_numbers(study.swept_names, found.swept).key("solver");
  if (const Int* value = std::get_if<Int>(&found.claimed)) {
    json.number_or_null(solution.verdict.value).key("yours").number(*value);
  } else {
    json.text(winner_key(solution.verdict.winner)).key("yours");
  }
  if (const Winner* winner = std::get_if<Winner>(&found.claimed)) json.text(winner_key(*winner));
  if (const Failure* failure = std::get_if<Failure>(&found.claimed)) write_failure_keys(json, *failure);
  json.key("winning_moves").begin_array();
  for (const catalog::Move& move : solution.winning.moves) {
    json.begin_object()
        .key("part")
        .number(move.pile)
        .key("to")
        .texts(found.solver->format(move.to))
        .end_object();
  }
  json.end_array().end_object();
}

}  // namespace

void write_check(Output& output, const analysis::Study& study, const analysis::CheckResult& result,
                 const Style& style) {
  if (!result.counterexample) {
    output << style.strong(formatted("No counterexample in {}.", positions_in_words(result.checked)))
           << "  That is evidence, not a proof.\n";
    return;
  }
  const analysis::Counterexample& found = *result.counterexample;
  std::string place = position_text(*found.solver, found.solution.position);
  for (std::size_t at = 0; at < found.swept.size(); ++at) {
    place += formatted("{} {} = {}", at == 0 ? " with" : ",", study.swept_names[at], found.swept[at]);
  }
  output << style.lost("Smallest counterexample: " + place) << '\n';
  write_solution(output, *found.solver, found.solution, {});
  if (const Int* value = std::get_if<Int>(&found.claimed))
    output << formatted("Your formula gives {}.\n", *value);
  if (const Winner* winner = std::get_if<Winner>(&found.claimed)) {
    output << formatted("Your formula says that the {} player wins.\n", winner_key(*winner));
  }
  if (const Failure* failure = std::get_if<Failure>(&found.claimed)) write_failure(output, *failure);
}

void write_check_json(Output& output, const analysis::Study& study, const analysis::CheckResult& result) {
  Json json(output);
  json.begin_object().key("holds").boolean(!result.counterexample).key("checked").number(result.checked);
  if (result.counterexample)
    write_counterexample_json(json.key("counterexample"), study, *result.counterexample);
  json.end_object();
}

}  // namespace nimber::report
