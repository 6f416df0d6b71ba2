#include "cli/value/running.hpp"

#include <iostream>

#include "base/text.hpp"
#include "cli/common/progress.hpp"

namespace shapcert::cli {

valuation::Result run_with_progress(const valuation::Job& job, bool offers_checkpoint) {
  std::optional<Countdown> countdown;
  const auto begin = [&](const valuation::Stage& stage) {
    countdown.reset();
    if (stage.done != 0)
      std::cerr << fmt::format("resumed:    {} of {} {} were done\n", stage.done, stage.total,
                               stage.what);
    if (const auto& expected = stage.expected; expected && expected->is_long()) {
      const bool advises = offers_checkpoint && expected->seconds() > 600;
      std::cerr << fmt::format("expected:   {}{}\n", expected->text(),
                               advises ? "; with --checkpoint FILE a stopped run can resume" : "");
    }
    countdown.emplace(stage.what, stage.total, stage.done);
  };
  return valuation::run_job(job, {begin, [&](std::size_t more) { countdown.value().count(more); }});
}

}  // namespace shapcert::cli
