// The vector types of a kernel with `kLanes` lanes.

using Words = std::uint32_t __attribute__((vector_size(4 * kLanes)));
using Ints = std::int32_t __attribute__((vector_size(4 * kLanes)));
using Floats = float __attribute__((vector_size(4 * kLanes)));

// Copying bytes, unlike a pointer cast, is safe from aliasing rules and from misalignment.
template <typename Vector>
SWARMOMICS_INLINE Vector load(const void* source) {
  Vector vector;
  __builtin_memcpy(&vector, source, sizeof vector);
  return vector;
}

SWARMOMICS_INLINE void store(Words vector, void* target) {
  __builtin_memcpy(target, &vector, sizeof vector);
}

SWARMOMICS_INLINE Floats broadcast(float value) { return value - Floats{}; }
