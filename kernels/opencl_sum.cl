__kernel void sum(__global const int* in, __global int* total,
                  __local int* part) {
  int t = get_local_id(0);
  int n = get_local_size(0);
  part[t] = in[get_global_id(0)];
  for (int s = 1; s < n; s *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = 2 * s * t;
    if (i + s < n)
      part[i] += part[i + s];
  }
  if (t == 0)
    atomic_add(total, part[0]);
}
