#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace nimber::support {

struct Outcome {
  int exit = 0;
  std::string out;
  std::string err;
};

inline std::string read_whole_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

inline std::string shell_quoted(const std::string& word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return text + "'";
}

/// An empty folder in which to run the built program as a user would.
class Sandbox {
 public:
  Sandbox() {
    std::string name = std::filesystem::temp_directory_path() / "nimber-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a folder for the test");
    folder_ = name;
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, const std::string& content) const {
    std::ofstream(path(name), std::ios::binary) << content;
  }
  std::string read(const std::string& name) const { return read_whole_file(path(name)); }

  /// Runs sh, with `nimber` on its PATH.
  Outcome shell(const std::string& script, const std::string& input = "") const {
    write(".in", input);
    const std::string command = "cd " + shell_quoted(folder_) +
                                " && PATH=" + shell_quoted(NIMBER_PROGRAM_DIR) + ":$PATH && { " + script +
                                "\n} <.in >.out 2>.err";
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
  }

  Outcome nimber(const std::vector<std::string>& arguments, const std::string& input = "") const {
    std::string script = "nimber";
    for (const std::string& argument : arguments) script += ' ' + shell_quoted(argument);
    return shell(script, input);
  }

 private:
  std::filesystem::path folder_;
};

inline Outcome run_nimber(const std::vector<std::string>& arguments, const std::string& input = "") {
  return Sandbox().nimber(arguments, input);
}

}  // namespace nimber::support
