#include "audit/protocol/process.hpp"

#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <list>
#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

constexpr std::size_t log_bytes = 2000;
/// For the rest of its output once it has ended, and for its end once its input has.
constexpr double grace_seconds = 1;

void check_uv(int status) {
  if (status < 0) throw std::runtime_error(fmt::format("libuv: {}", uv_strerror(status)));
}

template <class Handle>
uv_handle_t* as_handle(Handle& handle) {
  return reinterpret_cast<uv_handle_t*>(&handle);
}

uv_stream_t* as_stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

}  // namespace

/// Closes every handle in it when it goes, so it must go before they do.
class EventLoop {
 public:
  explicit EventLoop(void* owner) {
    check_uv(uv_loop_init(&loop_));
    loop_.data = owner;
  }
  ~EventLoop() {
    const auto close = [](uv_handle_t* handle, void* /*unused*/) {
      if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    };
    uv_walk(&loop_, close, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  operator uv_loop_t*() { return &loop_; }

 private:
  uv_loop_t loop_{};
};

class ProcessValuator::Child {
 public:
  Child(std::vector<std::string> command, const OrphanGuard& guard) : guard_(guard) {
    check_uv(uv_timer_init(loop_, &timer_));
    spawn(command);
    guard_.watch(process_.pid);
    uv_read_start(as_stream(pipes_[STDOUT_FILENO]), lend_buffer, on_output);
    uv_read_start(as_stream(pipes_[STDERR_FILENO]), lend_buffer, on_log);
  }
  ~Child() {
    kill_group();
    run_until(grace_seconds, [&] { return ending_.has_value(); });
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  Answer exchange(const std::string& request, const Patience& patience) {
    log_.clear();
    send(request + '\n');
    sent_ += request.size() + 1;
    std::size_t searched = 0;
    const auto has_line = [&] {
      searched = std::min(output_.find('\n', searched), output_.size());
      return searched < output_.size();
    };
    run_until(patience.seconds, [&] {
      return has_line() || output_.size() > patience.bytes || output_ended_ || ending_;
    });
    if (!has_line() && (output_ended_ || ending_)) {
      run_until(grace_seconds, [&] {
        return output_.size() > patience.bytes || (output_ended_ && log_ended_ && ending_);
      });
    }
    if (!has_line()) return silence(patience);
    Answer answer{Answer::Kind::line, output_.substr(0, searched), log_};
    output_.erase(0, searched + 1);
    answered_ = true;
    return answer;
  }

  void finish() {
    uv_close(as_handle(pipes_[STDIN_FILENO]), nullptr);
    run_until(grace_seconds, [&] {
      output_.clear();
      return ending_.has_value();
    });
  }

 private:
  struct Write {
    uv_write_t request;
    std::string text;
  };

  template <class Handle>
  static Child& owner(Handle* handle) {
    return *static_cast<Child*>(handle->loop->data);
  }
  static void lend_buffer(uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
    *buffer = uv_buf_init(owner(handle).block_.data(), owner(handle).block_.size());
  }
  static void on_output(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
    if (count < 0) owner(stream).output_ended_ = true;
    if (count > 0) owner(stream).output_.append(buffer->base, count);
  }
  static void on_log(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
    std::string& log = owner(stream).log_;
    if (count < 0) owner(stream).log_ended_ = true;
    if (count > 0) log.append(buffer->base, count);
    if (log.size() > log_bytes) log.erase(0, log.size() - log_bytes);
  }
  static void on_exit(uv_process_t* process, std::int64_t status, int signal) {
    owner(process).ending_ =
        signal != 0 ? fmt::format("it was ended by signal {} ({})", signal, strsignal(signal))
                    : fmt::format("it exited with status {}", status);
    owner(process).kill_group();  // Its children would keep the pipes open.
  }

  /// libuv's own pipes are sockets, which a valuator could not open as /dev/stdin.
  uv_file connect(int stream) {
    std::array<uv_file, 2> ends{};
    check_uv(uv_pipe(ends.data(), 0, 0));
    const std::size_t ours = stream == STDIN_FILENO ? 1 : 0;
    check_uv(uv_pipe_init(loop_, &pipes_[stream], 0));
    check_uv(uv_pipe_open(&pipes_[stream], ends[ours]));
    return ends[1 - ours];
  }

  void spawn(std::vector<std::string>& command) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    std::array<uv_stdio_container_t, 3> streams{};
    for (int stream = 0; stream < 3; ++stream) {
      streams[stream].flags = UV_INHERIT_FD;
      streams[stream].data.fd = connect(stream);
    }
    uv_process_options_t options{};
    options.exit_cb = on_exit;
    options.file = arguments[0];
    options.args = arguments.data();
    options.flags = UV_PROCESS_DETACHED;
    options.stdio_count = streams.size();
    options.stdio = streams.data();
    const int status = uv_spawn(loop_, &process_, &options);
    for (const auto& stream : streams) close(stream.data.fd);
    if (status == 0) return;
    throw InputError(
        fmt::format("cannot start {}: {}; no shell reads the command, so give each "
                    "word as an argument after --",
                    quote(command[0]), uv_strerror(status)));
  }

  /// A write that fails shows as the child's end or its silence.
  void send(std::string text) {
    Write& write = writes_.emplace_back(Write{{}, std::move(text)});
    const uv_buf_t buffer = uv_buf_init(write.text.data(), write.text.size());
    const auto done = [](uv_write_t* request, int status) {
      Child& child = owner(request->handle);
      child.writes_.pop_front();
      if (status < 0) child.refused_ = true;
    };
    if (uv_write(&write.request, as_stream(pipes_[STDIN_FILENO]), &buffer, 1, done) < 0) {
      writes_.pop_back();
    }
  }

  template <class Condition>
  void run_until(double seconds, const Condition& condition) {
    late_ = false;
    uv_update_time(loop_);
    const auto ring = [](uv_timer_t* timer) {
      owner(timer).late_ = true;
      uv_stop(timer->loop);
    };
    uv_timer_start(&timer_, ring, static_cast<std::uint64_t>(std::ceil(1000 * seconds)), 0);
    while (!condition() && !late_) uv_run(loop_, UV_RUN_ONCE);
    uv_timer_stop(&timer_);
  }

  void kill_group() {
    if (std::exchange(killed_, true)) return;
    uv_kill(-process_.pid, SIGKILL);
    guard_.watch(0);
  }

  /// A short first request went into the pipe at once, so either that failed or it is still there.
  [[nodiscard]] bool has_read_nothing() {
    uv_os_fd_t input = -1;
    int waiting = 0;
    uv_fileno(as_handle(pipes_[STDIN_FILENO]), &input);
    if (ioctl(input, FIONREAD, &waiting) != 0) return false;
    return static_cast<std::size_t>(waiting) == sent_ ||
           (refused_ && !answered_ && sent_ <= PIPE_BUF);
  }

  [[nodiscard]] Answer silence(const Patience& patience) {
    const std::string unfinished =
        output_.empty() ? "" : fmt::format(", after {} with no line feed", quote(output_));
    if (output_.size() > patience.bytes) {
      return {Answer::Kind::endless,
              fmt::format("its reply went on past {} MiB{}", patience.bytes >> 20U, unfinished),
              log_};
    }
    if (ending_ || output_ended_) {
      return {Answer::Kind::crash, ending_.value_or("it closed its standard output") + unfinished,
              log_, has_read_nothing()};
    }
    return {Answer::Kind::timeout,
            fmt::format("no reply came within {:g} s{}", patience.seconds, unfinished), log_};
  }

  const OrphanGuard& guard_;
  uv_process_t process_{};
  uv_timer_t timer_{};
  std::array<uv_pipe_t, 3> pipes_{};
  std::array<char, 65536> block_{};
  std::list<Write> writes_;
  std::string output_;
  std::string log_;
  std::optional<std::string> ending_;
  std::size_t sent_ = 0;
  bool refused_ = false;
  bool answered_ = false;
  bool output_ended_ = false;
  bool log_ended_ = false;
  bool late_ = false;
  bool killed_ = false;
  EventLoop loop_{this};
};

ProcessValuator::ProcessValuator(std::vector<std::string> command)
    : command_(std::move(command)), outer_sigpipe_(std::signal(SIGPIPE, SIG_IGN)) {}

ProcessValuator::~ProcessValuator() {
  if (child_) child_->finish();
  child_.reset();
  std::signal(SIGPIPE, outer_sigpipe_);
}

Answer ProcessValuator::ask(const std::string& request, const Patience& patience) {
  if (!child_) child_ = std::make_unique<Child>(command_, guard_);
  return child_->exchange(request, patience);
}

void ProcessValuator::restart() { child_.reset(); }

}  // namespace shapcert::audit
