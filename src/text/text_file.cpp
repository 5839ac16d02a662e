#include "text/text_file.hpp"

#include "core/errors.hpp"
#include "text/decoder.hpp"
#include "text/format.hpp"
#include "text/numbers.hpp"
#include "text/text_input.hpp"

namespace nimber {

std::string read_text_file(const std::string& path, std::size_t most_bytes) {
  FileSource file(path);
  Decoder decoder(file);
  TextInput input(decoder);
  std::string text;
  bool after_cr = false;
  for (std::string_view chunk; !(chunk = input.available()).empty(); input.consume(chunk.size())) {
    for (const char byte : chunk) {
      if (byte != '\n' || !after_cr) text += byte == '\r' ? '\n' : byte;
      after_cr = byte == '\r';
    }
    if (text.size() > most_bytes) {
      throw too_large(formatted("'{}' is larger than the limit of {} bytes", path, grouped(most_bytes)));
    }
  }
  return text;
}

}  // namespace nimber
