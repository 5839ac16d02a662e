#include "text/decoder.hpp"

#include <array>
#include <string_view>

namespace nimber {
namespace {

constexpr char32_t kBrokenCharacter = 0xFFFD;

bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xE000; }

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  if (code > 0x10FFFF || is_surrogate(code)) code = kBrokenCharacter;
  const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>((0xFF80 >> tail) | (code >> (6 * tail))));
  for (int byte = tail - 1; byte >= 0; --byte)
    text.push_back(static_cast<char>(0x80 | ((code >> (6 * byte)) & 0x3F)));
}

}  // namespace

std::size_t Decoder::read(std::span<char> buffer) {
  if (unit_size_ == 0) detect_encoding();
  while (delivered_ == decoded_.size()) {
    if (ended_) return 0;
    if (unit_size_ == 1) return source_.read(buffer);
    decoded_.clear();
    delivered_ = 0;
    fill_raw();
    decode_raw();
  }
  const std::size_t count = decoded_.copy(buffer.data(), buffer.size(), delivered_);
  delivered_ += count;
  return count;
}

void Decoder::detect_encoding() {
  using namespace std::string_view_literals;
  struct Signature {
    std::string_view mark;
    std::size_t unit_size;
    bool big_endian;
  };
  constexpr std::array kSignatures{Signature{"\xEF\xBB\xBF"sv, 1, false},
                                   Signature{"\xFF\xFE\0\0"sv, 4, false},
                                   Signature{"\0\0\xFE\xFF"sv, 4, true}, Signature{"\xFF\xFE"sv, 2, false},
                                   Signature{"\xFE\xFF"sv, 2, true}};
  // Plain text is known by two bytes, so that a first line from a terminal is never held back.
  const auto undecided = [this] {
    return raw_.size() < 2 || (raw_.size() < 4 && (raw_[0] == '\0' || (raw_[0] & 0x80) != 0));
  };
  while (undecided() && fill_raw()) {
  }
  for (const Signature& signature : kSignatures) {
    if (unit_size_ != 0 || !raw_.starts_with(signature.mark)) continue;
    unit_size_ = signature.unit_size;
    big_endian_ = signature.big_endian;
    raw_.erase(0, signature.mark.size());
  }
  if (unit_size_ == 0) {
    // Without a mark, UTF-16 shows by the zero half of its first character.
    unit_size_ = raw_.size() >= 2 && (raw_[0] == '\0') != (raw_[1] == '\0') ? 2 : 1;
    big_endian_ = unit_size_ == 2 && raw_[0] == '\0';
  }
  unit_size_ == 1 ? decoded_.swap(raw_) : decode_raw();
}

bool Decoder::fill_raw() {
  std::array<char, 1 << 16> chunk;
  const std::size_t count = source_.read(std::span(chunk).first(unit_size_ == 0 ? 256 : chunk.size()));
  raw_.append(chunk.data(), count);
  ended_ = count == 0;
  return !ended_;
}

char32_t Decoder::unit_at(std::size_t offset) const {
  char32_t unit = 0;
  for (std::size_t byte = 0; byte < unit_size_; ++byte) {
    unit =
        unit << 8 | static_cast<unsigned char>(raw_[offset + (big_endian_ ? byte : unit_size_ - 1 - byte)]);
  }
  return unit;
}

void Decoder::decode_raw() {
  std::size_t at = 0;
  for (; at + unit_size_ <= raw_.size(); at += unit_size_) {
    char32_t code = unit_at(at);
    if (unit_size_ == 2 && code >> 10 == 0xD800 >> 10) {
      if (at + 4 > raw_.size()) break;
      if (const char32_t low = unit_at(at + 2); low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        at += 2;
      }
    }
    append_utf8(decoded_, code);
  }
  raw_.erase(0, at);
  if (ended_ && !raw_.empty()) append_utf8(decoded_, kBrokenCharacter);
}

}  // namespace nimber
