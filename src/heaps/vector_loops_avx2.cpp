#include "heaps/vector_loops.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

#include <algorithm>
#include <bit>

#define NIMBER_HEAPS_AVX2 __attribute__((target("avx2,bmi2")))

namespace nimber::heaps {
namespace {

NIMBER_HEAPS_AVX2 inline __m256i load_256(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

NIMBER_HEAPS_AVX2 inline void store_256(void* to, __m256i bits) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), bits);
}

/// The values of the 16 splits from `part` on, each xor `wanted`.
NIMBER_HEAPS_AVX2 inline __m256i split_values_avx2(const std::uint16_t* values, Int rest, Int part,
                                                   __m256i wanted) {
  const __m256i mirror =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1));
  const __m256i partners = _mm256_permute4x64_epi64(load_256(values + rest - part - 15), 0x4e);
  return load_256(values + part) ^ _mm256_shuffle_epi8(partners, mirror) ^ wanted;
}

NIMBER_HEAPS_AVX2 Int find_split_avx2(const std::uint16_t* values, Int rest, Int first, Int last,
                                      std::uint16_t target) {
  const __m256i wanted = _mm256_set1_epi16(static_cast<short>(target));
  for (Int step = 64; step >= 16; step /= 4) {
    for (; first + step - 1 <= last; first += step) {
      __m256i hits = _mm256_setzero_si256();
      for (Int part = first; part < first + step; part += 16) {
        hits |= _mm256_cmpeq_epi16(split_values_avx2(values, rest, part, wanted), _mm256_setzero_si256());
      }
      if (_mm256_testz_si256(hits, hits) == 0) break;
    }
  }
  return find_split_one_by_one(values, rest, first, last, target);
}

/// Each split looks up its own bit of the page, sixteen bytes of the page at a time.
NIMBER_HEAPS_AVX2 void sieve_avx2(const Splits& splits, Int first, Int last, unsigned base, Page& missing) {
  constexpr Int kStretch = 512;
  const __m256i page = _mm256_set1_epi8(static_cast<char>(base / kPageValues * 8));
  const __m256i bit_of = _mm256_setr_epi64x(kBitOfByte, 0, kBitOfByte, 0);
  // Added to the bit of another page, this gives an index that the shuffle turns into 0.
  const __m256i off_page = _mm256_set1_epi8(0x70);
  while (first + 31 <= last && !is_clear(missing)) {
    // A look-up below its sixteenth gives 0, so the differences between sixteenths add up to the right one.
    __m256i steps[8];
    __m256i before = _mm256_setzero_si256();
    for (int index = 0; index < 8; ++index) {
      const __m256i bytes =
          _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&missing[2 * index])));
      steps[index] = bytes ^ before;
      before = bytes;
    }
    for (const Int end = std::min(first + kStretch, last - 30); first < end; first += 32) {
      const __m256i places = load_256(splits.part_bytes + first) ^ load_256(splits.partner_bytes + first);
      const __m256i bit = load_256(splits.part_bits + first) ^ load_256(splits.partner_bits + first) ^ page;
      __m256i bytes = _mm256_setzero_si256();
      for (int index = 0; index < 8; ++index) {
        bytes ^= _mm256_shuffle_epi8(
            steps[index], _mm256_sub_epi8(places, _mm256_set1_epi8(static_cast<char>(16 * index))));
      }
      const __m256i found = bytes & _mm256_shuffle_epi8(bit_of, _mm256_adds_epu8(bit, off_page));
      for (unsigned hits = ~_mm256_movemask_epi8(_mm256_cmpeq_epi8(found, _mm256_setzero_si256())); hits != 0;
           hits &= hits - 1) {
        strike(missing, splits.value(first + std::countr_zero(hits)) ^ base);
      }
    }
  }
  if (!is_clear(missing)) sieve_one_by_one(splits, first, last, base, missing);
}

NIMBER_HEAPS_AVX2 void cover_avx2(const std::uint64_t* rows, std::span<const Probe> probes, Lanes& open) {
  __m256i low = load_256(&open.words[0]);
  __m256i high = load_256(&open.words[4]);
  for (; !probes.empty() && _mm256_testz_si256(low | high, low | high) == 0;
       probes = probes.subspan(kCoverBatch)) {
    for (const Probe bit : probes.first<kCoverBatch>()) {
      const std::uint64_t* const words = rows + bit / 64;
      const __m256i down = _mm256_set1_epi64x(bit % 64);
      const __m256i up = _mm256_set1_epi64x(64) - down;
      low &= ~(_mm256_srlv_epi64(load_256(words), down) | _mm256_sllv_epi64(load_256(words + 1), up));
      high &= ~(_mm256_srlv_epi64(load_256(words + 4), down) | _mm256_sllv_epi64(load_256(words + 5), up));
    }
  }
  store_256(&open.words[0], low);
  store_256(&open.words[4], high);
}

/// A shift by 64 or more gives 0, which takes care of `kNoRank`.
NIMBER_HEAPS_AVX2 void mark_8_heaps_avx2(const std::uint8_t* rings, RingPlace place,
                                         std::span<const RankSource> sources, std::uint64_t* marks) {
  const __m256i one = _mm256_set1_epi64x(1);
  const __m256i first_four = _mm256_setr_epi64x(~0xff | 0, ~0xff | 1, ~0xff | 2, ~0xff | 3);
  const __m256i last_four = first_four + _mm256_set1_epi64x(4);
  __m256i low = _mm256_setzero_si256();
  __m256i high = low;
  for (const RankSource& source : sources) {
    const __m256i ranks =
        _mm256_broadcastq_epi64(_mm_loadu_si64(rings + source.ring_offset + place.back(source.distance))) ^
        _mm256_set1_epi32(static_cast<int>(source.pattern));
    low |= _mm256_sllv_epi64(one, _mm256_shuffle_epi8(ranks, first_four));
    high |= _mm256_sllv_epi64(one, _mm256_shuffle_epi8(ranks, last_four));
  }
  store_256(marks, load_256(marks) | low);
  store_256(marks + 4, load_256(marks + 4) | high);
}

/// Byte `lane` of `slices[k]` collects the ranks 8k to 8k + 7. The low four bits of a rank pick its bit among
/// two slices, and the high two pick the pair.
template <int kPairs>
NIMBER_HEAPS_AVX2 void mark_32_heaps_avx2(const std::uint8_t* rings, RingPlace place,
                                          std::span<const RankSource> sources, std::uint64_t* marks) {
  const __m256i even_bits = _mm256_setr_epi64x(kBitOfByte, 0, kBitOfByte, 0);
  const __m256i odd_bits = _mm256_setr_epi64x(0, kBitOfByte, 0, kBitOfByte);
  __m256i slices[8] = {};
  for (const RankSource& source : sources) {
    const __m256i ranks = load_256(rings + source.ring_offset + place.back(source.distance)) ^
                          _mm256_set1_epi32(static_cast<int>(source.pattern));
    const __m256i even = _mm256_shuffle_epi8(even_bits, ranks);
    const __m256i odd = _mm256_shuffle_epi8(odd_bits, ranks);
    const __m256i high = ranks & _mm256_set1_epi8(0x30);
    for (int pair = 0; pair < kPairs; ++pair) {
      const __m256i chosen = _mm256_cmpeq_epi8(high, _mm256_set1_epi8(static_cast<char>(16 * pair)));
      slices[2 * pair] |= even & chosen;
      slices[2 * pair + 1] |= odd & chosen;
    }
  }
  // Three interleavings bring each heap's eight bytes together, within the halves of the vectors.
  for (int pass = 0; pass < 3; ++pass) {
    __m256i mixed[8];
    for (int index = 0; index < 4; ++index) {
      mixed[2 * index] = _mm256_unpacklo_epi8(slices[index], slices[index + 4]);
      mixed[2 * index + 1] = _mm256_unpackhi_epi8(slices[index], slices[index + 4]);
    }
    for (int index = 0; index < 8; ++index) slices[index] = mixed[index];
  }
  for (int index = 0; index < 8; index += 2) {
    std::uint64_t* const to = marks + 2 * index;
    store_256(to, load_256(to) | _mm256_permute2x128_si256(slices[index], slices[index + 1], 0x20));
    store_256(to + 16, load_256(to + 16) | _mm256_permute2x128_si256(slices[index], slices[index + 1], 0x31));
  }
}

template <int kPairs>
NIMBER_HEAPS_AVX2 void mark_64_heaps_avx2(const std::uint8_t* rings, RingPlace place,
                                          std::span<const RankSource> sources, std::uint64_t* marks) {
  mark_32_heaps_avx2<kPairs>(rings, place, sources, marks);
  mark_32_heaps_avx2<kPairs>(rings, {place.heap + 32, place.mask}, sources, marks + 32);
}

}  // namespace

const VectorLoops kAvx2Loops{
    find_split_avx2,
    sieve_avx2,
    cover_avx2,
    mark_8_heaps_avx2,
    {mark_64_heaps_avx2<1>, mark_64_heaps_avx2<2>, mark_64_heaps_avx2<3>, mark_64_heaps_avx2<4>},
    0.35,
    0.22};

}  // namespace nimber::heaps
#endif
