__constant char greeting[] = "Hello, OpenCL!";

__kernel void greet(__global char* text) {
  size_t i = get_global_id(0);
  text[i] = greeting[i];
}
