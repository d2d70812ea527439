// The two functions that Highway's dynamic dispatch needs from libhwy; the rest is in its headers.
// Debian ships libhwy only as a shared library, which would be a run-time dependency and spends 5
// ms of each startup calibrating a timer.
#include <hwy/targets.h>

namespace hwy {

int64_t SupportedTargets() {
  int64_t targets = HWY_ENABLED_BASELINE;
#if HWY_ARCH_X86
  // Each target requires the features of the previous ones.
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("ssse3"))
    return targets;
  targets |= HWY_SSSE3;
  if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
        __builtin_cpu_supports("pclmul")))
    return targets;
  targets |= HWY_SSE4;
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")))
    return targets;
  targets |= HWY_AVX2;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
    targets |= HWY_AVX3;
#endif
  return targets;
}

ChosenTarget &GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

} // namespace hwy
