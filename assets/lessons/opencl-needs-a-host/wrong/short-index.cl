__kernel void twice(__global const int* in,
                    __global int* out,
                    int n) {
  short i = get_global_id(0);
  if (i < n) out[i] = 2 * in[i];
}
