#pragma once

#include <string>

#include "text/byte_source.hpp"

namespace nimber {

/// UTF-8 without a byte-order mark, from UTF-8, UTF-16 or UTF-32. A broken character becomes U+FFFD, for the
/// reader to report at its place. UTF-8 passes through without a copy.
class Decoder final : public ByteSource {
 public:
  explicit Decoder(ByteSource& source) : source_(source) {}

  std::size_t read(std::span<char> buffer) override;

 private:
  void detect_encoding();
  bool fill_raw();
  void decode_raw();
  char32_t unit_at(std::size_t offset) const;

  ByteSource& source_;
  /// Bytes in a code unit, or 0 before the first read.
  std::size_t unit_size_ = 0;
  bool big_endian_ = false;
  bool ended_ = false;
  std::string raw_;
  std::string decoded_;
  std::size_t delivered_ = 0;
};

}  // namespace nimber
