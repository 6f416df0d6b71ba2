// Weighted regression with squared loss, by enumerating every coalition.
//
//   g++ -std=c++17 -O2 examples/valuators/enumerate.cpp -o enumerate
//   shapcert audit --game regression -- ./enumerate
#include <bitset>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace {

using nlohmann::json;

constexpr std::size_t most_rows = 16;
using Coalition = std::bitset<most_rows>;

double utility(const json& request, std::size_t query, Coalition coalition) {
  double weighted = 0;
  double total = 0;
  std::size_t room = request["k"];
  for (const std::size_t row : request["order"][query]) {
    if (!coalition[row] || room == 0) continue;
    const double weight = request["weights"][query][row];
    weighted += weight * request["y_train"][row].get<double>();
    total += weight;
    --room;
  }
  const double prediction = coalition.none() ? request["default"].get<double>() : weighted / total;
  const double miss = prediction - request["y_test"][query].get<double>();
  return -miss * miss;
}

std::vector<double> shapley_values(const json& request) {
  const std::size_t rows = request["y_train"].size();
  const std::size_t queries = request["y_test"].size();
  std::vector<double> chance{1.0 / rows};  // That a row comes just after a given set, by its size.
  for (std::size_t size = 1; size < rows; ++size) {
    chance.push_back(chance.back() * size / (rows - size));
  }
  std::vector<double> values(rows);
  for (std::size_t query = 0; query < queries; ++query) {
    for (unsigned long bits = 0; bits < 1UL << rows; ++bits) {
      const Coalition coalition(bits);
      const double share = utility(request, query, coalition) / queries;
      const std::size_t size = coalition.count();
      for (std::size_t row = 0; row < rows; ++row) {
        values[row] += share * (coalition[row] ? chance[size - 1] : -chance[size]);
      }
    }
  }
  return values;
}

}  // namespace

int main() try {
  for (std::string line; std::getline(std::cin, line);) {
    const json request = json::parse(line);
    json reply{{"id", request["id"]}};
    if (request["y_train"].size() > most_rows) {
      reply["skip"] = "too many rows to enumerate";
    } else {
      reply["values"] = shapley_values(request);
    }
    std::cout << reply << std::endl;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
