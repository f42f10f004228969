__constant char greeting[] =
    "Hello, work-items!";

__kernel void greet(__global char* text, int n) {
  if (get_global_id(0) > 0) return;
  for (int i = 0; i < n; i++)
    text[i] = greeting[i];
}
