#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "base/errors.hpp"
#include "data/tables/csv/records.hpp"
#include "data/tables/encode.hpp"

namespace shapcert::tables {
namespace {

using Numbers = std::vector<double>;

Dataset encoded(std::string_view train, std::string_view test,
                const EncodeOptions& options = {{"y"}}, ReadOptions reading = {}) {
  reading.known_column = options.targets[0];
  return encode(Table("train", train, reading), Table("test", test, reading), options);
}

std::string refusal(std::string_view text, const EncodeOptions& options = {{"y"}}) {
  try {
    encoded(text, text, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Tables, EverySpellingGivesTheSameData) {
  const std::string_view clean = "x,kind,y\n1.5,a,0.1\n-2,b,20\n";
  for (const std::string_view text : {
           "x,kind,y\n1.5,a,0.1\n-2,b,20",
           "\xEF\xBB\xBFx,kind,y\r\n1.5,a,0.1\r\n\r\n-2,b,20\r\n,,\r\n",
           "x;kind;y\r1,5;a;0,1\r-2;b;20\r",
           "x\tkind\ty\n1,5\ta\t0,1\n-2\tb\t2e1\n",
           "\"x\" , \"kind\",\"y\"\n\" 1.5\", a ,\"0.1\"\n\u22122 ,b,+20 \n",
           "Sales, 2024\n\nx,kind,y\n1.5,a,0.1\n-2,b,20\n",
           "y,,\nmade by,me,\nx,kind,y\n1.5,a,0.1\n-2,b,20\n",
           "sep=;\nx;kind;y;\n1.5;a;0.1;\n-2;b;20;\n",
           "Y,X,KIND\n.1,1.5,A\n20,-2,B\n",
           ",x,kind,y\n0,1.5,a,0.1\n1,-2,b,20\n",
           "x,kind,y\n\"1,5\",a,\"0,1\"\n-2,b,20\n",
       }) {
    SCOPED_TRACE(text);
    for (const auto& samples : {encoded(text, clean).train, encoded(clean, text).test}) {
      EXPECT_EQ(samples.features.numbers, (std::vector<Numbers>{{1.5, -2}}));
      EXPECT_EQ(samples.features.categories, (std::vector<std::vector<int>>{{0, 1}}));
      EXPECT_EQ(samples.targets[0], (Values{Rational(1, 10), 20}));
    }
  }
}

TEST(Tables, QuotesHoldSeparatorsLinesAndQuotes) {
  const Records records("\"a,\"\"b\"\"\" , \"\nc\n\"\r\n\n\"\"\n\xC3\xA9,", ',');
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records.cell(0, 0), "a,\"b\"");
  EXPECT_EQ(records.cell(0, 1), "c");
  EXPECT_EQ(records.cell(1, 0), "\xC3\xA9");
  EXPECT_EQ(records.width(1), 2);
  EXPECT_EQ(records.line(1), 6);
  EXPECT_EQ(records.broken_line(), 0);
  for (const std::string_view broken : {"a\nb\"c\"\n", "a\n\"b\"c\n", "a\n\"b\" \"\n", "a\n\"b\n"})
    EXPECT_EQ(Records(broken, ',').broken_line(), 2) << broken;
}

TEST(Tables, AFileWithoutAHeaderKeepsItsFirstRow) {
  EXPECT_EQ(encoded("a\t3\t3\nb\t4\t5\n", "a\t1\t2\n", {{"3"}}).train.targets[0], (Values{3, 5}));
  EXPECT_EQ(encoded("x,y\n1,2\n", "3,4\n").test.targets[0], Values{4});
  EXPECT_EQ(encoded("1,5;2,5\n3,5;4,5\n", "1;2\n", {{"2"}}).train.targets[0][0], Rational(5, 2));
}

TEST(Tables, WhatIsAmbiguousIsRefusedByName) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"x,y\n1,2\n\nNA,3\n", "row 2 (line 4), column \"x\": the value is missing"},
      {"x,y\r\nn/a,2\r\nNA,3\r\n1,1\r\n", "row 1 (line 2), column \"x\": the value is missing"},
      {"x,y\n1,2\n1O,3\n2,4\n", "--text \"x\""},
      {"x,y\n5%,2\n7%,3\n", "\"5%\" is not a plain number"},
      {"x,y\n\"1,234\",2\n7,3\n", "--decimal"},
      {"x;y\n1.234;2\n7;3\n", "--decimal"},
      {"x;y\n1.234;2,5\n7;3,5\n", "--decimal"},
      {"x,y\n1e999,2\n7,3\n", "outside the range"},
      {"x,y\n1,inf\n7,3\n", "outside the range"},
      {"ID,x,y\n1,1,2\n2,1,3\n", "--drop \"ID\""},
      {"x,y\n1,2\n3,4,5\n6,7\n", "row 2 (line 3) has 3 cells"},
      {"x,y\n\"a\nb\",1\n\"3,4\n", "line 4: a quote"},
      {"x,Y,y ,y\n1,2,3,4\n", "both named"},
      {"x,z\n1,2\n", "the header has \"x\", \"z\""},
      {"0,1,2\n5,6,7\n", "--header"},
      {"k,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "a row of totals"},
      {"x,y\n,1\n2,2\n?,3\n", "as in row 3; use --missing"},
      {"x,y\n1,1\n2,2\n3,3\n4,1\n5,2\n6,3\n", "--loss squared"},
      {"x,y\n01/02/2024,1\n01/02/2024,2\n", "ISO form"},
      {"x,y\n2024-01-01,1\n2024-02-30,2\n", "row 2 (line 3)"},
      {"x,y\n1,2024-01-01\n2,2024-01-02\n", "the target holds dates"},
      {"x,y\n1,a\nx,y\n2,b\n", "repeats the header"},
      {"x,y\n", "no rows"},
      {" \n", "empty"},
      {std::string_view("x\0,\0y\0", 6), "UTF-8"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_NE(refusal(text).find(message), std::string::npos) << refusal(text);
  }
}

TEST(Tables, OptionsSettleIt) {
  const std::string_view gaps = "x,y\n1,1\n,2\n5,3\n9,\n";
  const auto dropped = encoded(gaps, "x,y\n0,0", {.targets = {"y"}, .missing = Missing::drop});
  EXPECT_EQ(dropped.train.file_rows, (std::vector<std::size_t>{0, 2}));
  const auto filled = encoded(gaps, "x,y\n?,0", {.targets = {"y"}, .missing = Missing::mean});
  EXPECT_EQ(filled.train.features.numbers[0], (Numbers{1, 3, 5}));
  EXPECT_EQ(filled.test.features.numbers[0], Numbers{3});
  const std::string_view grouped = "x;y\n1.234;1.000,5\n";
  EXPECT_EQ(encoded(grouped, grouped, {{"y"}}, {.decimal_mark = ','}).train.targets[0][0],
            Rational(2001, 2));
}

TEST(Tables, ClassesAreSortedAndSpelledOnce) {
  const auto numbered = encoded("x,y\n1,10\n2,2\n", "x,y\n1,2.0\n", {{"y"}, TargetKind::classes});
  EXPECT_EQ(numbered.class_names, (std::vector<std::string>{{"2"}, "10"}));
  EXPECT_EQ(numbered.test.labels, std::vector<games::Label>{0});
  EXPECT_EQ(encoded("x,Цена\n1,Да\n2,нет\n", "x,ЦЕНА\n1,да\n", {{"цена"}}).class_names.size(), 2);
}

TEST(Tables, DamagedTextIsReadOrRefused) {
  std::mt19937 random(1);
  const std::string_view alphabet = ",;\t\"\r\n .-1eNAy\xC2\xA0";
  std::size_t read = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = "t\nx,k,y\n1,a,2\n3,b,4\n";
    for (auto edits = 1 + random() % 6; edits > 0; --edits) {
      text.replace(random() % text.size(), random() % 2, 1, alphabet[random() % alphabet.size()]);
    }
    read += refusal(text, {{round % 2 == 0 ? "y" : "2"}}) == "accepted" ? 1 : 0;
  }
  EXPECT_GT(read, 100);
  EXPECT_LT(read, 2900);
}

TEST(Tables, SpreadsheetsSeeText) {
  EXPECT_EQ(spreadsheet_cell("=1+1"), "'=1+1");
  EXPECT_EQ(spreadsheet_cell("@a,\"b\""), "\"'@a,\"\"b\"\"\"");
  EXPECT_EQ(spreadsheet_cell("Acme"), "Acme");
}

}  // namespace
}  // namespace shapcert::tables
