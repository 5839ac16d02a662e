#include <gtest/gtest.h>

#include "support/expectations.hpp"

namespace nimber::support {
namespace {

constexpr const char* kSampleAnswers = "Chef\nAleksa\nAleksa\n";

TEST(Judge, EveryMethodAndTheSubmissionAgreeOnEveryShortRowAndOnLongOnes) {
  std::vector<std::pair<int, int>> sides{{4999, 4999}, {5000, 4999}, {0, 9999}, {9999, 0}};
  for (int index = 0; index < 1600; ++index) sides.emplace_back(index / 40, index % 40);
  std::string input = std::to_string(sides.size()) + "\n";
  for (const auto& [left, right] : sides)
    input += std::string(left, 'B') + 'W' + std::string(right, 'B') + '\n';
  const std::string normal = printed("bwcell_submission", input);
  const std::string misere = printed("nimber judge bwcell --misere --method dp", input);
  ASSERT_EQ(std::ranges::count(normal, 'C'), 41);
  ASSERT_NE(misere, normal);
  for (const std::string method : {"auto", "dp", "mirror", "xor"}) {
    EXPECT_EQ(printed("nimber judge bwcell --method " + method, input), normal);
    EXPECT_EQ(printed("NIMBER_VECTORS=portable nimber judge bwcell --misere --method " + method, input),
              misere);
  }
}

TEST(Judge, ReadsFilesAsPeopleSaveThem) {
  for (const char* input : {"3\nw\nbw\nbwbb\n", "3\r\nW\r\nBW\r\nBWBB", "3\rW\rBW\rBWBB\r",
                            "\uFEFF\n 3 \n\n\tW\nBW \n\nBWBB\n\n", "W\nBW\nBWBB\n"}) {
    EXPECT_EQ(printed("nimber judge bwcell", input), kSampleAnswers) << input;
    EXPECT_EQ(printed("iconv -f utf-8 -t utf-16le > 'my rows'; nimber judge bwcell 'my rows'", input),
              kSampleAnswers);
  }
}

TEST(Judge, GivesTheAnswersSoFarAndThenThePlace) {
  const std::string judge = "nimber judge bwcell";
  EXPECT_EQ(expect_failure(2, "line 3, column 4: the row has no W", judge, "2\nBWB\nBBB\n"), "Chef\n");
  EXPECT_EQ(expect_failure(2, "line 2, column 4: a second W", judge, "1\n BWWB\n"), "");
  EXPECT_EQ(expect_failure(2, "line 3, column 2: expected B or W, found 'X'", judge, "2\nW\nBXWB\n"),
            "Chef\n");
  EXPECT_EQ(expect_failure(2, "5 rows, but the input ends after 2", judge, "5\nW\nBW\n"), "Chef\nAleksa\n");
  EXPECT_EQ(
      expect_failure(2, "line 3: the count promises 1 row, but the input has 3", judge, "1\nW\nBW\nW\n"),
      "Chef\n");
  expect_failure(2, "empty", judge, " \n");
  expect_failure(2, "line 1", judge, "-1\nW\n");
  expect_failure(2, "absent.txt", judge + " absent.txt");
  EXPECT_EQ(expect_failure(2, "line 3: 'x'", "nimber judge nim", "2\n1 1\n2 x\n"), "Second\n");
  expect_failure(2, "1 case, but the input has 2", "nimber judge nim --sized", "1\n1 4\n2\n5 6\n");
  expect_failure(2, "ends before all 3 parts", "nimber judge nim --sized", "1\n3\n5 6\n");
}

TEST(Judge, StrictAcceptsOnlyWhatTheContestAllows) {
  const std::string judge = "nimber judge bwcell --strict";
  EXPECT_EQ(printed(judge, "3\nW\nBW\nBWBB\n"), kSampleAnswers);
  EXPECT_EQ(printed(judge, "1\nW" + std::string(9999, 'B') + "\n"), "Aleksa\n");
  expect_failure(2, "line 2", judge, "1\nW" + std::string(10'000, 'B') + "\n");
  for (const char* input : {"1\nw\n", "1\r\nW\r\n", "1\nW", "1\nW\n\n", "1\n\nW\n", "0\n", "11\n", "01\nW\n",
                            "W\n", "\uFEFF1\nW\n", "1\nW \n", "1\nWW\n", "1\nB\n"}) {
    expect_failure(2, "line ", judge, input);
  }
  expect_failure(2, "bwcell only", "nimber judge nim --strict", "1\n1\n");
}

TEST(Judge, ReadsOtherContestLayouts) {
  EXPECT_EQ(printed("nimber judge nim --sized --names 'Alice wins,Bob'", "2 3 1\n2\n3 2\n4 1"),
            "Bob\nAlice wins\n");
  EXPECT_EQ(printed("nimber judge wythoff --no-count", "3 5\n3, 4\n1 2 3,5\n"), "Second\nFirst\nSecond\n");
  EXPECT_EQ(printed("nimber judge staircase-nim --sized", "2\n3\n0 2 1\n4\n1 1 1 1\n"), "First\nSecond\n");
  EXPECT_EQ(
      printed("nimber judge 'param k; h(n) -> h(n - t) for t in 1..k' --params k", "3\n2 3\n3\n3\n2 4\n"),
      "Second\nFirst\nFirst\n");
  EXPECT_EQ(printed("nimber judge bwcell --names TheFirstPlayer,TheSecond", "W\nW\nW\nW\nWB\n"),
            "TheSecond\nTheSecond\nTheSecond\nTheSecond\nTheFirstPlayer\n");
}

TEST(Judge, AnswersEachLineBeforeTheNextArrives) {
  // The writer waits for an answer before it sends more, so holding one back would end in the time limit.
  for (const char* exchange : {"game=bwcell one=W two=BW", "game=nim one=0 two=1"}) {
    EXPECT_EQ(
        printed(std::string(exchange) +
                "; mkfifo replies; { { echo 2; echo $one; read -r a; echo $two; read -r b; echo $a $b >&3; } "
                "<replies | nimber judge $game --names A,B --timeout 60 >replies; } 3>&1"),
        "B A\n");
  }
}

}  // namespace
}  // namespace nimber::support
