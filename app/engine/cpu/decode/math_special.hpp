// The functions of CUDA's maths library that C++ lacks, or has with too large an error. Each is good to a few units in
// the last place of a double, and treats zeros, infinities and NaN as CUDA documents.
#pragma once

namespace wb::cpu::math {

double sinpi(double x);
double cospi(double x);
double cube_root(double x);
double erfcx(double x);
double erfinv(double y);
double erfcinv(double y);
double normcdf(double x);
double bessel_i(int order, double x);  // of order 0 or 1

}  // namespace wb::cpu::math
