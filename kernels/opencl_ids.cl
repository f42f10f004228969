__kernel void ids(__global int* data, int n) {
  int id = get_global_id(0);
  if (id < n)
    data[id] = id;
}
