#include <cstdio>
__global__ void add(float* sum) {}
int main() {}
